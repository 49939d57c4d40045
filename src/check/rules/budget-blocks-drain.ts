import { counted } from '../../findings/wording.js';
import type { PodDisruptionBudgetSpec } from '../../kube/generated/types.js';
import { shareOf } from '../../kube/int-or-percent.js';
import { isKind, nameOf } from '../../kube/object.js';
import { fewestReplicas } from '../autoscalers.js';
import { budget, deployment } from '../example-objects.js';
import { type PodGroup, singlesOut } from '../pods/pod-group.js';
import type { Rule } from '../rule.js';

export const budgetBlocksDrain: Rule = {
  name: 'budget-blocks-drain',
  severity: 'warning',
  summary: 'A disruption budget allows no eviction, even when every pod is ready.',
  details: `A drain of any node that holds such a pod waits for ever, and so do upgrades of the cluster. Percentages \
round up. A workload under an autoscaler counts at its \`minReplicas\`. DaemonSets are left alone, as a drain skips them.`,
  example: `${deployment({ spec: '\n    replicas: 2' })}${budget(`
<   minAvailable: 2
>   maxUnavailable: 1
    selector: {matchLabels: {app: web}}`)}`,
  *check(objects) {
    const replicasOf = fewestReplicas(objects);
    const censuses = new Map<readonly PodGroup[], Census>();
    for (const object of objects.ofKind('PodDisruptionBudget')) {
      const { spec = {} } = object;
      if (!spec.selector) continue;
      const groups = objects.pods.selectedBy(spec.selector, objects.namespaceOf(object));
      const census =
        censuses.get(groups) ??
        censusOf(
          groups.filter(({ owner }) => !objects.successorOf(owner)),
          spec,
          replicasOf,
        );
      censuses.set(groups, census);
      const reason = census.hasNothingToEvict ? undefined : whyBlocked(spec, census);
      if (!reason) continue;
      const field = (['maxUnavailable', 'minAvailable'] as const).find((name) => spec[name] !== undefined);
      yield {
        object,
        path: field ? ['spec', field] : ['spec'],
        message: `${reason}, so no pod can be evicted and a drain never ends`,
        help: census.unscalable
          ? 'Leave those pods out of the selector.'
          : 'Set "maxUnavailable: 1" instead, or run more replicas.',
      };
    }
  },
};

interface Census {
  /** Absent where the objects do not tell. */
  pods?: number;
  isScaled: boolean;
  hasNothingToEvict: boolean;
  /** A workload that has no size for the budget's controller to ask for. */
  unscalable?: string;
}

function censusOf(
  groups: readonly PodGroup[],
  { selector = {} }: PodDisruptionBudgetSpec,
  replicasOf: ReturnType<typeof fewestReplicas>,
): Census {
  const sizes = groups.map(({ owner }) => replicasOf(owner));
  const sizeless = groups.find(
    ({ owner }) => isKind(owner, 'DaemonSet') || isKind(owner, 'Job') || isKind(owner, 'CronJob'),
  );
  const isCountable =
    groups.length > 0 && !sizeless && groups.every((group) => group.spec && !singlesOut(selector, group));
  return {
    pods: isCountable ? sizes.reduce((sum, { count }) => sum + count, 0) : undefined,
    isScaled: sizes.some(({ isScaled }) => isScaled),
    hasNothingToEvict:
      groups.length > 0 && groups.every(({ owner }, i) => isKind(owner, 'DaemonSet') || sizes[i]?.count === 0),
    unscalable: sizeless && nameOf(sizeless.owner),
  };
}

function whyBlocked({ minAvailable, maxUnavailable }: PodDisruptionBudgetSpec, census: Census): string | undefined {
  if (maxUnavailable === 0 || maxUnavailable === '0%') return `maxUnavailable is ${maxUnavailable}`;
  if (minAvailable === '100%') return 'minAvailable is 100%';
  if (minAvailable === undefined && maxUnavailable === undefined)
    return 'the budget has neither minAvailable nor maxUnavailable';
  if (census.unscalable && typeof minAvailable !== 'number') {
    return `this kind of budget needs to know how many pods there should be, which ${census.unscalable} does not say`;
  }
  if (census.pods === undefined || minAvailable === undefined) return undefined;
  const needed = shareOf(census.pods, minAvailable, 'up');
  if (needed < census.pods) return undefined;
  return `the budget needs ${counted(needed, 'pod')} available out of ${census.pods}${census.isScaled ? " at the autoscaler's minimum" : ''}`;
}
