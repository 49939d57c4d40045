import { type Amounts, podDemand } from '../../../../kube/pod-demand.js';
import type { NodeState } from '../../indexes/nodes.js';
import { oncePer } from '../../memo.js';
import { MAX_SCORE, type PluginFactory } from '../plugin.js';

export const nodeResourcesFit: PluginFactory = () => ({
  filter({ spec }) {
    const needs = needsOf(podDemand(spec).requests);
    return ({ allocatable, requested }) => {
      let reasons: string[] | undefined;
      for (const { resource, amount, reason } of needs) {
        if (amount <= (allocatable.get(resource) ?? 0) - (requested.get(resource) ?? 0)) continue;
        reasons ??= [];
        reasons.push(reason);
      }
      return reasons;
    };
  },

  weight: 1,
  score({ spec, profile }, nodes) {
    const asked = podDemand(spec).assumedByContainers;
    const resources = profile.scoredResources
      .map(({ name, weight }) => ({ name, weight, amount: asked.get(name) ?? 0 }))
      .filter(({ name, amount }) => amount > 0 || ALWAYS_SCORED.has(name));
    return nodes.map(({ allocatable, assumed }: NodeState) => {
      let sum = 0;
      let weights = 0;
      for (const { name, weight, amount } of resources) {
        const capacity = allocatable.get(name);
        if (!capacity) continue;
        const used = Math.min(capacity, (assumed.get(name) ?? 0) + amount);
        sum += weight * Math.floor((MAX_SCORE * (profile.packsNodes ? used : capacity - used)) / capacity);
        weights += weight;
      }
      return weights && Math.floor(sum / weights);
    });
  },
});

const ALWAYS_SCORED = new Set(['cpu', 'memory', 'ephemeral-storage']);

const needsOf = oncePer((requests: Amounts) => [
  { resource: 'pods', amount: 1, reason: 'Too many pods' },
  ...[...requests]
    .filter(([, amount]) => amount > 0)
    .map(([resource, amount]) => ({ resource, amount, reason: `Insufficient ${resource}` })),
]);
