import type { Kinds, Pod } from '../kube/generated/types.js';
import type { KubeObject } from '../kube/object.js';

/** A source of clusters to rehearse on. */
export interface Engine {
  readonly name: 'embedded' | 'kubernetes';
  /** An empty cluster. The one before it is no longer used. */
  newCluster(seed: number): Promise<Cluster>;
  close(): Promise<void>;
}

/** What a drain needs, which is all that podwright asks of a production cluster. Times are in seconds. */
export interface DrainableCluster {
  /** From any origin. */
  now(): number;
  /** Returns early, without an error, once `signal` aborts. */
  sleep(seconds: number, signal?: AbortSignal): Promise<void>;
  cordon(node: string): Promise<void>;
  /** Terminating and finished pods included. */
  podsOn(node: string): Promise<Pod[]>;
  hasDaemonSet(namespace: string, name: string): Promise<boolean>;
  /** One call of the eviction API, for the pod with this uid and no namesake. Any status is an answer, not an error. */
  evict(pod: Pod): Promise<EvictionAnswer>;
}

/** A cluster of our own, which a scenario may break. Objects that pass in or out are shared: nobody changes them. */
export interface Cluster extends DrainableCluster {
  /**
   * Sets the scene, once and first: Nodes, whatever runs on them with its status and owner references, and perhaps a
   * KubeSchedulerConfiguration. What was at rest where it came from stays at rest.
   */
  load(objects: readonly KubeObject[]): Promise<void>;
  /** Creates or updates. Namespaces are filled in already. Throws `InputError` if an object is refused. */
  apply(objects: readonly KubeObject[]): Promise<void>;
  scale(workload: ObjectName, replicas: number): Promise<void>;
  /** The nodes fall silent for good. */
  failNodes(nodes: readonly string[]): Promise<void>;
  /** Waits until nothing more will change by itself, or until it is plain that the cluster will never rest. */
  settle(): Promise<Obstacle[]>;
  /** Whether `settle` would return at once. */
  isAtRest(): Promise<boolean>;
  /** Another cluster in the state in which this one rests, if that is quicker than setting one up again. */
  copy?(): Cluster;
  list<Kind extends keyof Kinds>(kind: Kind): Promise<Kinds[Kind][]>;
  /** Reports every change to a Pod or a Node from now on, in order. `before` is what was last listed or reported. */
  watch(listener: (change: Change<Kinds['Pod' | 'Node']>) => void): void;
}

export interface ObjectName {
  kind: string;
  namespace: string;
  name: string;
}

/** A new object has no `before`, and a removed one no `after`. */
export interface Change<Changed> {
  before?: Changed;
  after?: Changed;
}

export interface EvictionAnswer {
  /** 201: evicted. 404: no such pod. 429: not now. 500: the pod has two budgets. A real server has others. */
  code: number;
  /** For a 429, the cause that names the budget. */
  message?: string;
}

/** Why a controller cannot finish its work: its pods are refused, or lost as fast as it makes them. */
export interface Obstacle {
  /** The pods' controller, where that is known. */
  owner?: ObjectName;
  cause: string;
  /** Absent for a refusal. */
  isLivelock?: true;
}
