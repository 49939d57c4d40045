import type { ReplicaSet, ReplicationController } from '../../kube/generated/types.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { prepareTemplate, validateTemplate } from '../pod/template.js';
import { ensureSpec, inheritLabels, requireMatch, validateReplication, validateWorkload } from '../workload.js';

export const replicaSet: KindRules<ReplicaSet> = {
  prepare(object) {
    const spec = ensureSpec(object);
    spec.value.replicas ??= 1;
    prepareTemplate(spec);
  },

  validate(object) {
    const spec = object.or('spec', {});
    validateWorkload(spec, 'ReplicaSet');
    validateTemplate(spec.or('template', {}));
  },

  validateUpdate: (object, stored) =>
    keepFields(object.or('spec', {}), stored.spec ?? {}, 'apps.v1.ReplicaSetSpec', ['selector']),
};

export const replicationController: KindRules<ReplicationController> = {
  prepare(object) {
    const spec = ensureSpec(object);
    const { selector = {}, template } = spec.value;
    spec.value.replicas ??= 1;
    if (!template) return;
    if (!Object.keys(selector).length) spec.value.selector = { ...template.metadata?.labels };
    inheritLabels(object.value.metadata, template);
    prepareTemplate(spec);
  },

  validate(object) {
    const spec = object.or('spec', {});
    const template = spec.required('template');
    if (!template) return;
    validateReplication(spec, 'ReplicationController');
    const { selector: matchLabels = {} } = spec.value;
    if (Object.keys(matchLabels).length) requireMatch({ matchLabels }, template);
    else spec.at('selector').missing('when the template has no labels');
    validateTemplate(template);
  },
};
