import type { PodDisruptionBudget } from '../../kube/generated/types.js';
import { countOrShare } from '../formats/numbers.js';
import { pathSegment } from '../formats/text.js';
import { dropGatedFields, gatedFields } from '../gated-fields.js';
import type { KindRules } from '../kind-rules.js';
import { validateSelector } from '../labels.js';
import { ensureSpec } from '../workload.js';

const GATED = gatedFields({ PDBUnhealthyPodEvictionPolicy: 'unhealthyPodEvictionPolicy' });

export const disruptionBudget: KindRules<PodDisruptionBudget> = {
  nameFormat: () => pathSegment,

  prepare: (object) => dropGatedFields(ensureSpec(object), GATED),

  validate(object) {
    const spec = object.or('spec', {});
    const least = spec.given('minAvailable')?.check(countOrShare);
    const most = spec.given('maxUnavailable')?.check(countOrShare);
    if (least) most?.spelled('').forbidden('together with minAvailable', 'Keep one of them.');
    validateSelector(spec.given('selector'));
    spec.given('unhealthyPodEvictionPolicy')?.oneOf(['IfHealthyBudget', 'AlwaysAllow']);
  },
};
