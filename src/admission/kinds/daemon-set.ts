import type { DaemonSet, DaemonSetUpdateStrategy } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { countOrShare, isZero, notNegative } from '../formats/numbers.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { prepareTemplate, validateTemplate } from '../pod/template.js';
import { ensureSpec, validateWorkload } from '../workload.js';

export const daemonSet: KindRules<DaemonSet> = {
  prepare(object) {
    const { value: spec } = ensureSpec(object);
    spec.revisionHistoryLimit ??= 10;
    spec.updateStrategy ??= {};
    spec.updateStrategy.type ||= 'RollingUpdate';
    if (spec.updateStrategy.type === 'RollingUpdate') {
      spec.updateStrategy.rollingUpdate = { maxSurge: 0, maxUnavailable: 1, ...spec.updateStrategy.rollingUpdate };
    }
    prepareTemplate(ensureSpec(object));
  },

  validate(object) {
    const spec = object.or('spec', {});
    validateWorkload(spec, 'DaemonSet');
    validateTemplate(spec.or('template', {}));
    validateStrategy(spec.or('updateStrategy', {}));
    spec.given('revisionHistoryLimit')?.check(notNegative);
  },

  validateUpdate: (object, stored) =>
    keepFields(object.or('spec', {}), stored.spec ?? {}, 'apps.v1.DaemonSetSpec', ['selector']),
};

function validateStrategy(strategy: Field<DaemonSetUpdateStrategy>): void {
  strategy.at('type').spelled('').oneOf(['RollingUpdate', 'OnDelete']);
  if (strategy.value.type !== 'RollingUpdate') return;
  const rolling = strategy.or('rollingUpdate', {});
  const [surge, unavailable] = [rolling.or('maxSurge', 0), rolling.or('maxUnavailable', 0)];
  const areValid = [surge, unavailable].map((limit) => limit.passes(() => limit.check(countOrShare))).every(Boolean);
  if (!areValid || isZero(surge.value) !== isZero(unavailable.value)) return;
  if (isZero(surge.value))
    unavailable.invalid('leaves no way to replace a pod, since maxSurge is 0 too', 'Raise one of them.');
  else surge.invalid(`needs a maxUnavailable of 0, but that is ${unavailable.value}`, 'Set maxUnavailable: 0.');
}
