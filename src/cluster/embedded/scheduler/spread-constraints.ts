import type { LabelSelector, Pod, Service, TopologySpreadConstraint } from '../../../kube/generated/types.js';
import { getOwn } from '../../../kube/json.js';
import { HOSTNAME_LABEL, ZONE_LABEL } from '../../../kube/node-matching.js';
import { controllerOf } from '../../../kube/pod-status.js';
import { isEmptySelector, type Labels } from '../../../kube/selector.js';
import { SelectorIndex } from '../indexes/selector-index.js';
import type { Store } from '../store.js';
import type { Candidate } from './plugin.js';

const SYSTEM_DEFAULTS: readonly TopologySpreadConstraint[] = [
  { topologyKey: HOSTNAME_LABEL, maxSkew: 3, whenUnsatisfiable: 'ScheduleAnyway' },
  { topologyKey: ZONE_LABEL, maxSkew: 5, whenUnsatisfiable: 'ScheduleAnyway' },
];

/** The constraints that hold for a pod: its own, or else the cluster's defaults. */
export class SpreadConstraints {
  readonly #store: Store;
  #services: SelectorIndex<Service> | undefined;

  constructor(store: Store) {
    this.#store = store;
    store.watch('Service', () => {
      this.#services = undefined;
    });
  }

  of({ pod, spec, profile }: Candidate, action: 'DoNotSchedule' | 'ScheduleAnyway'): TopologySpreadConstraint[] {
    const applies = ({ whenUnsatisfiable }: TopologySpreadConstraint): boolean => whenUnsatisfiable === action;
    if (spec.topologySpreadConstraints?.length) {
      return spec.topologySpreadConstraints.filter(applies).map((each) => withLabelKeys(each, pod.metadata.labels));
    }
    const defaults = (profile.defaultConstraints ?? SYSTEM_DEFAULTS).filter(applies);
    if (!defaults.length) return defaults;
    const labelSelector = this.#peersOf(pod);
    return isEmptySelector(labelSelector) ? [] : defaults.map((constraint) => ({ ...constraint, labelSelector }));
  }

  /** Pods that share all of the pod's Services, and its controller. */
  #peersOf(pod: Pod): LabelSelector {
    const { namespace, labels } = pod.metadata;
    let matchLabels: Labels = {};
    for (const service of this.#indexedServices().matching(labels)) {
      if (service.metadata.namespace === namespace) matchLabels = { ...matchLabels, ...service.spec?.selector };
    }
    const { kind, name } = controllerOf(pod) ?? {};
    if (kind === 'ReplicationController') {
      return { matchLabels: { ...matchLabels, ...this.#store.get(kind, namespace, name)?.spec?.selector } };
    }
    if (kind !== 'ReplicaSet' && kind !== 'StatefulSet') return { matchLabels };
    const selector = this.#store.get(kind, namespace, name)?.spec?.selector;
    return { matchLabels: { ...matchLabels, ...selector?.matchLabels }, matchExpressions: selector?.matchExpressions };
  }

  #indexedServices(): SelectorIndex<Service> {
    if (!this.#services) {
      this.#services = new SelectorIndex();
      for (const service of this.#store.list('Service')) {
        if (service.spec?.selector) this.#services.add({ matchLabels: service.spec.selector }, service);
      }
    }
    return this.#services;
  }
}

/** The API server merges these keys from 1.34 on. The scheduler always has, and doing it twice changes nothing. */
function withLabelKeys(constraint: TopologySpreadConstraint, labels: Labels | undefined): TopologySpreadConstraint {
  const { labelSelector, matchLabelKeys } = constraint;
  if (!labelSelector || !matchLabelKeys?.length) return constraint;
  const matchExpressions = [...(labelSelector.matchExpressions ?? [])];
  for (const key of matchLabelKeys) {
    const value = getOwn(labels, key);
    if (value !== undefined) matchExpressions.push({ key, operator: 'In', values: [value] });
  }
  return { ...constraint, labelSelector: { ...labelSelector, matchExpressions } };
}
