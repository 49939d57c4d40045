import type { PodSpec, TopologySpreadConstraint } from '../../../../kube/generated/types.js';
import { HOSTNAME_LABEL, toleratesTaints, wantsNode } from '../../../../kube/node-matching.js';
import { isEmptySelector, matchesSelector } from '../../../../kube/selector.js';
import type { NodeState } from '../../indexes/nodes.js';
import { type Candidate, MAX_SCORE, type PluginFactory, rangeOf } from '../plugin.js';
import type { CountsByNode } from '../pod-counts.js';
import { SpreadConstraints } from '../spread-constraints.js';

const TOO_SKEWED = "node(s) didn't match pod topology spread constraints";
const NO_DOMAIN = `${TOO_SKEWED} (missing required label)`;
const NO_PODS: CountsByNode = new Map();

export const podTopologySpread: PluginFactory = ({ store, nodes: cluster }, counts) => {
  const constraints = new SpreadConstraints(store);
  const podsUnder = ({ labelSelector }: TopologySpreadConstraint, { namespace }: Candidate): CountsByNode =>
    labelSelector && !isEmptySelector(labelSelector) ? counts.staying(namespace, labelSelector) : NO_PODS;

  return {
    filter(candidate) {
      const hard = constraints.of(candidate, 'DoNotSchedule');
      if (!hard.length) return undefined;
      const labelled = cluster.all.filter((node) => hasAllKeys(node, hard));
      const limits = hard.map((constraint) => {
        const { topologyKey = '', maxSkew = 1, minDomains = 1, labelSelector } = constraint;
        const domains = podsByDomain(constraint, candidate.spec, labelled, podsUnder(constraint, candidate));
        const [fewest] = domains.size < minDomains ? [0] : rangeOf(domains.values());
        const itself = matchesSelector(labelSelector, candidate.pod.metadata.labels) ? 1 : 0;
        return { topologyKey, domains, most: fewest + maxSkew - itself };
      });
      return ({ labels }) => {
        for (const { topologyKey, domains, most } of limits) {
          const domain = labels.get(topologyKey);
          if (domain === undefined) return NO_DOMAIN;
          if ((domains.get(domain) ?? 0) > most) return TOO_SKEWED;
        }
        return undefined;
      };
    },

    weight: 2,
    score(candidate, feasible) {
      const soft = constraints.of(candidate, 'ScheduleAnyway');
      if (!soft.length) return undefined;
      // The system's defaults still spread over hosts where nodes have no zone.
      const needsAllKeys = candidate.spec.topologySpreadConstraints?.length || candidate.profile.defaultConstraints;
      const isScored = (node: NodeState): boolean => !needsAllKeys || hasAllKeys(node, soft);
      const [scored, counted] = needsAllKeys
        ? [feasible.filter(isScored), cluster.all.filter(isScored)]
        : [feasible, cluster.all];
      const terms = soft.map((each) =>
        crowdingUnder(each, candidate.spec, scored, counted, podsUnder(each, candidate)),
      );
      const crowding = feasible.map((node) => {
        if (!isScored(node)) return Number.NaN;
        let sum = 0;
        for (const term of terms) sum += term(node);
        return Math.round(sum);
      });
      const [least, most] = rangeOf(crowding);
      return crowding.map((amount) => {
        if (Number.isNaN(amount)) return 0;
        return most ? Math.floor((MAX_SCORE * (most + least - amount)) / most) : MAX_SCORE;
      });
    },
  };
};

/** A pod weighs more the more domains there are to choose from, and `maxSkew` waters the differences down. */
function crowdingUnder(
  constraint: TopologySpreadConstraint,
  spec: PodSpec,
  scored: readonly NodeState[],
  counted: readonly NodeState[],
  pods: CountsByNode,
): (node: NodeState) => number {
  const { topologyKey = '', maxSkew = 1 } = constraint;
  const domains = topologyKey === HOSTNAME_LABEL ? undefined : podsByDomain(constraint, spec, counted, pods);
  const weight = Math.log(2 + (domains ? domainCount(scored, topologyKey) : scored.length));
  return (node) => {
    const domain = node.labels.get(topologyKey);
    if (domain === undefined) return 0;
    return ((domains ? domains.get(domain) : pods.get(node)) ?? 0) * weight + (maxSkew - 1);
  };
}

/** Has an entry for each domain with a node that passes the constraint's policies, even if it holds no pod. */
function podsByDomain(
  { topologyKey = '', nodeAffinityPolicy, nodeTaintsPolicy }: TopologySpreadConstraint,
  spec: PodSpec,
  nodes: readonly NodeState[],
  pods: CountsByNode,
): Map<string, number> {
  const heedsAffinity = nodeAffinityPolicy !== 'Ignore' && (spec.nodeSelector || spec.affinity?.nodeAffinity);
  const domains = new Map<string, number>();
  for (const node of nodes) {
    if (heedsAffinity && !wantsNode(spec, node.node)) continue;
    if (nodeTaintsPolicy === 'Honor' && !toleratesTaints(spec, node.taints)) continue;
    const domain = node.labels.get(topologyKey) ?? '';
    domains.set(domain, (domains.get(domain) ?? 0) + (pods.get(node) ?? 0));
  }
  return domains;
}

function domainCount(nodes: readonly NodeState[], topologyKey: string): number {
  const domains = new Set<string>();
  for (const { labels } of nodes) domains.add(labels.get(topologyKey) ?? '');
  return domains.size;
}

function hasAllKeys({ labels }: NodeState, constraints: readonly TopologySpreadConstraint[]): boolean {
  for (const { topologyKey = '' } of constraints) if (!labels.has(topologyKey)) return false;
  return true;
}
