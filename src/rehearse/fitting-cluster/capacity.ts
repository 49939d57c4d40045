import { addTo } from '../../kube/maps.js';
import { HOSTNAME_LABEL } from '../../kube/node-matching.js';
import { type Amounts, podDemand } from '../../kube/pod-demand.js';
import { matchesSelector } from '../../kube/selector.js';
import type { Member } from './members.js';

const GIBIBYTE = 2 ** 30;
const PODS_PER_NODE = 110;
const SMALLEST_NODE: Amounts = new Map([
  ['cpu', 4000],
  ['memory', 16 * GIBIBYTE],
  ['ephemeral-storage', 100 * GIBIBYTE],
]);
const FEWEST_NODES_PER_ZONE = 2;

export interface Capacity {
  nodes: number;
  perNode: Amounts;
}

/**
 * Room for a rollout's surge, and for all pods when a zone is lost, so that what a rehearsal finds is the manifests'
 * doing. If the number of nodes is given, they grow instead of multiplying.
 */
export function capacityFor(members: readonly Member[], zones: number, givenNodes: number | undefined): Capacity {
  const withZoneLost = zones > 1 ? zones / (zones - 1) : 1;
  const [daemons, total, largest] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()];
  let needed = FEWEST_NODES_PER_ZONE * zones;
  for (const member of members) {
    const { spec, isDaemon, replicas, surge } = member;
    const pods = isDaemon ? replicas + surge : Math.max(replicas + surge, replicas * withZoneLost);
    if (!isDaemon && wantsOwnNode(member)) needed = Math.max(needed, pods, replicas + 1);
    for (const [resource, amount] of [...podDemand(spec).requests, ['pods', 1] as const]) {
      addTo(isDaemon ? daemons : total, resource, amount * pods);
      if (!isDaemon) largest.set(resource, Math.max(largest.get(resource) ?? 0, amount));
    }
  }

  const perNode = new Map([['pods', PODS_PER_NODE]]);
  for (const resource of new Set([...SMALLEST_NODE.keys(), ...daemons.keys(), ...total.keys()])) {
    const [reserved = 0, sum = 0, most = 0] = [daemons, total, largest].map((amounts) => amounts.get(resource));
    // Up to the size of the largest pod may go unused on every node.
    const least = reserved + most + Math.max(most, givenNodes ? sum / givenNodes : 0);
    const size = resource === 'pods' ? PODS_PER_NODE : doubledUntil(SMALLEST_NODE.get(resource) ?? 1, least);
    perNode.set(resource, size);
    if (sum) needed = Math.max(needed, sum / Math.max(1, size - reserved - most));
  }
  return { nodes: givenNodes ?? Math.ceil(needed / zones) * zones, perNode };
}

function wantsOwnNode({ spec, labels }: Member): boolean {
  const repelling = spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  return (
    podDemand(spec).hostPorts.length > 0 ||
    repelling.some(
      ({ topologyKey, labelSelector }) => topologyKey === HOSTNAME_LABEL && matchesSelector(labelSelector, labels),
    )
  );
}

const doubledUntil = (size: number, least: number): number =>
  size * 2 ** Math.max(0, Math.ceil(Math.log2(least / size)));
