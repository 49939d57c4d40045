import type { Node, NodeSelectorTerm, PodSpec, Taint, Toleration } from './generated/types.js';
import { matchesSelector, meetsRequirement } from './selector.js';

export const ZONE_LABEL = 'topology.kubernetes.io/zone';
export const HOSTNAME_LABEL = 'kubernetes.io/hostname';

export const UNSCHEDULABLE_TAINT: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
export const UNREACHABLE = 'node.kubernetes.io/unreachable';
export const NOT_READY = 'node.kubernetes.io/not-ready';

export function zoneOf({ metadata: { labels } }: Node): string | undefined {
  return labels?.[ZONE_LABEL] ?? labels?.['failure-domain.beta.kubernetes.io/zone'];
}

/** Whether the node meets the pod's `nodeSelector` and its required node affinity. */
export function wantsNode({ nodeSelector, affinity }: PodSpec, node: Node): boolean {
  if (nodeSelector && !matchesSelector({ matchLabels: nodeSelector }, node.metadata.labels)) return false;
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return !required || (required.nodeSelectorTerms ?? []).some((term) => matchesNodeTerm(term, node));
}

/** An empty term matches no node. */
export function matchesNodeTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm, node: Node): boolean {
  const { labels, name = '' } = node.metadata;
  return (
    matchExpressions.length + matchFields.length > 0 &&
    matchExpressions.every((requirement) => meetsRequirement(requirement, labels)) &&
    matchFields.every((requirement) => meetsRequirement(requirement, { 'metadata.name': name }))
  );
}

/** The first of the pod's tolerations that covers the taint. */
export function tolerationFor(taint: Taint, { tolerations }: PodSpec): Toleration | undefined {
  return tolerations?.find(
    ({ key, effect, operator, value = '' }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || value === (taint.value ?? '')),
  );
}

/** Whether no taint forbids placing the pod. */
export function toleratesTaints(spec: PodSpec, taints: readonly Taint[]): boolean {
  for (const taint of taints) if (taint.effect !== 'PreferNoSchedule' && !tolerationFor(taint, spec)) return false;
  return true;
}
