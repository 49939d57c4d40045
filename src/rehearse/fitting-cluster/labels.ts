import type { NodeSelectorRequirement, PodSpec } from '../../kube/generated/types.js';
import { setOwn } from '../../kube/json.js';
import { HOSTNAME_LABEL, ZONE_LABEL } from '../../kube/node-matching.js';
import { type Labels, meetsRequirement } from '../../kube/selector.js';
import type { Member } from './members.js';

export const OLD_ZONE_LABEL = 'failure-domain.beta.kubernetes.io/zone';
const ZONE_KEYS = [ZONE_LABEL, OLD_ZONE_LABEL];
const NAME_KEYS = [HOSTNAME_LABEL, 'metadata.name'];

export const USUAL_LABELS: Labels = {
  'kubernetes.io/os': 'linux',
  'kubernetes.io/arch': 'amd64',
  'topology.kubernetes.io/region': 'region-1',
};

/** The labels of each kind of node that the members need: one kind, unless their demands contradict each other. */
export function poolsFor(members: readonly Member[]): Labels[] {
  const pools: { labels: Labels; promises: NodeSelectorRequirement[] }[] = [{ labels: USUAL_LABELS, promises: [] }];
  for (const { spec, isDaemon } of members) {
    const demands = demandsOf(spec).filter(({ key = '' }) => !ZONE_KEYS.includes(key) && !NAME_KEYS.includes(key));
    const suits = (labels: Labels, promises: readonly NodeSelectorRequirement[]): boolean =>
      [...demands, ...promises].every((demand) => meetsRequirement(demand, labels));
    const pool = pools.find(({ labels, promises }) => suits(extended(labels, demands), promises));
    if (pool) {
      pool.labels = extended(pool.labels, demands);
      pool.promises.push(...demands);
    } else if (!isDaemon) {
      // A daemon for Windows, say, is no reason to have such nodes.
      const labels = { ...USUAL_LABELS, ...extended({}, demands) };
      if (suits(labels, [])) pools.push({ labels, promises: demands });
    }
  }
  return pools.map(({ labels }) => labels);
}

export const zonesNamedBy = (members: readonly Member[]): string[] => valuesDemanded(members, ZONE_KEYS);

export function nodesNamedBy(members: readonly Member[]): string[] {
  return [...new Set([...members.flatMap(({ spec }) => spec.nodeName || []), ...valuesDemanded(members, NAME_KEYS)])];
}

/** The keys by which members must be spread, kept together or kept apart. */
export function topologyKeysOf(members: readonly Member[]): Set<string> {
  const terms = members.flatMap(({ spec: { topologySpreadConstraints = [], affinity } }) => [
    ...topologySpreadConstraints,
    ...(affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
    ...(affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
  ]);
  return new Set(terms.flatMap(({ topologyKey }) => topologyKey ?? []));
}

/** Terms are alternatives, so meeting the first is enough. */
function demandsOf({ nodeSelector = {}, affinity }: PodSpec): NodeSelectorRequirement[] {
  const [term] = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return [
    ...Object.entries(nodeSelector).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...(term?.matchExpressions ?? []),
    ...(term?.matchFields ?? []),
  ];
}

function valuesDemanded(members: readonly Member[], keys: readonly string[]): string[] {
  const demands = members.flatMap(({ spec }) => demandsOf(spec));
  return [
    ...new Set(
      demands.flatMap(({ key = '', operator, values = [] }) => (operator === 'In' && keys.includes(key) ? values : [])),
    ),
  ];
}

/** Adds the labels that are demanded and missing. Changes none. */
function extended(labels: Labels, demands: readonly NodeSelectorRequirement[]): Labels {
  const all = { ...labels };
  for (const { key = '', operator, values: [first = ''] = [] } of demands) {
    if (Object.hasOwn(all, key) || operator === 'NotIn' || operator === 'DoesNotExist') continue;
    const step = operator === 'Gt' ? 1 : operator === 'Lt' ? -1 : 0;
    setOwn(all, key, step ? String(Number(first) + step) : first);
  }
  return all;
}
