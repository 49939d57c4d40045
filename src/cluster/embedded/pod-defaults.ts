import type { Container, LimitRangeItem, PodSpec, Toleration } from '../../kube/generated/types.js';
import { valueAt } from '../../kube/json.js';
import type { Store } from './store.js';

/** What admission plugins add to a pod from other objects in the cluster. Gives the same spec if that is nothing. */
export function withClusterDefaults(spec: PodSpec, namespace: string | undefined, store: Store): PodSpec {
  return withPriority(withRuntimeClass(withLimitRanges(spec, namespace, store), store), store);
}

type RuntimeClass = {
  overhead?: { podFixed?: PodSpec['overhead'] };
  scheduling?: { nodeSelector?: PodSpec['nodeSelector']; tolerations?: Toleration[] };
};

const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

function withLimitRanges(spec: PodSpec, namespace: string | undefined, store: Store): PodSpec {
  const ranges = store.list('LimitRange', namespace);
  if (!ranges.length) return spec;
  const limits = ranges.flatMap((range) => range.spec?.limits ?? []).filter(({ type }) => type === 'Container');
  const withDefaults = (container: Container): Container => limits.reduce(withDefaultRequests, container);
  return {
    ...spec,
    containers: spec.containers?.map(withDefaults),
    initContainers: spec.initContainers?.map(withDefaults),
  };
}

function withDefaultRequests(container: Container, range: LimitRangeItem): Container {
  const { resources } = container;
  const requests = { ...range.min, ...range.max, ...range.default, ...range.defaultRequest, ...resources?.requests };
  return { ...container, resources: { ...resources, requests } };
}

function withRuntimeClass(spec: PodSpec, store: Store): PodSpec {
  const runtime = spec.runtimeClassName && store.get('RuntimeClass', '', spec.runtimeClassName);
  if (!runtime) return spec;
  const { overhead, scheduling } = runtime as RuntimeClass;
  return {
    ...spec,
    // A list of its own, because demands are remembered by it.
    containers: spec.containers?.slice(),
    overhead: spec.overhead ?? overhead?.podFixed,
    nodeSelector: { ...spec.nodeSelector, ...scheduling?.nodeSelector },
    tolerations: [...(spec.tolerations ?? []), ...(scheduling?.tolerations ?? [])],
  };
}

function withPriority(spec: PodSpec, store: Store): PodSpec {
  const name = spec.priorityClassName;
  const priorityClass = name
    ? store.get('PriorityClass', '', name)
    : store.list('PriorityClass').find(({ globalDefault }) => globalDefault);
  const priority = SYSTEM_PRIORITIES.get(name ?? '') ?? valueAt(priorityClass, ['value']);
  return typeof priority === 'number' && priority !== spec.priority ? { ...spec, priority } : spec;
}
