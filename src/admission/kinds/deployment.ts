import type { Deployment, DeploymentStrategy } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { countOrPercentage, countOrShare, isZero, notNegative } from '../formats/numbers.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { prepareTemplate, validateTemplate } from '../pod/template.js';
import { ensureSpec, validateWorkload } from '../workload.js';

export const deployment: KindRules<Deployment> = {
  prepare(object) {
    const { value: spec } = ensureSpec(object);
    spec.replicas ??= 1;
    spec.revisionHistoryLimit ??= 10;
    spec.progressDeadlineSeconds ??= 600;
    spec.strategy ??= {};
    spec.strategy.type ||= 'RollingUpdate';
    if (spec.strategy.type === 'RollingUpdate') {
      spec.strategy.rollingUpdate = { maxSurge: '25%', maxUnavailable: '25%', ...spec.strategy.rollingUpdate };
    }
    prepareTemplate(ensureSpec(object));
  },

  validate(object) {
    const spec = object.or('spec', {});
    validateWorkload(spec, 'Deployment');
    validateTemplate(spec.or('template', {}));
    validateStrategy(spec.or('strategy', {}));
    spec.given('revisionHistoryLimit')?.check(notNegative);
    const { minReadySeconds = 0, progressDeadlineSeconds = 0 } = spec.value;
    if (progressDeadlineSeconds <= Math.max(minReadySeconds, -1)) {
      spec.at('progressDeadlineSeconds').invalid(`must be greater than minReadySeconds, which is ${minReadySeconds}`);
    }
  },

  validateUpdate: (object, stored) =>
    keepFields(object.or('spec', {}), stored.spec ?? {}, 'apps.v1.DeploymentSpec', ['selector']),
};

function validateStrategy(strategy: Field<DeploymentStrategy>): void {
  strategy.at('type').spelled('').oneOf(['RollingUpdate', 'Recreate']);
  const rolling = strategy.given('rollingUpdate');
  if (strategy.value.type === 'Recreate') rolling?.forbidden('when the type is Recreate');
  if (strategy.value.type !== 'RollingUpdate') return;
  const surge = rolling?.given('maxSurge')?.check(countOrPercentage);
  const unavailable = rolling?.given('maxUnavailable')?.check(countOrShare);
  if (isZero(surge?.value) && isZero(unavailable?.value)) {
    unavailable?.invalid('leaves no way to replace a pod, since maxSurge is 0 too', 'Raise one of them.');
  }
}
