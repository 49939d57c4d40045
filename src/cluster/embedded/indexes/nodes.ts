import type { Node, Pod, Taint } from '../../../kube/generated/types.js';
import { type Amounts, amountsIn, type HostPort, podDemand } from '../../../kube/pod-demand.js';
import { isFinished } from '../../../kube/pod-status.js';
import { addTo, oncePer } from '../memo.js';
import type { Store } from '../store.js';

/** A node, and the sums of what runs on it. */
export class NodeState {
  readonly name: string;
  node: Node;
  labels: ReadonlyMap<string, string> = new Map();
  taints: readonly Taint[] = [];
  allocatable: Amounts = new Map();
  /** By uid; finished ones too. */
  readonly pods = new Map<string | undefined, Pod>();
  /** What the unfinished pods hold. Each takes one of `pods`. */
  readonly requested = new Map<string, number>();
  /** As `requested`, with a guess for each container that asks for no cpu or memory. */
  readonly assumed = new Map<string, number>();
  readonly hostPorts = new Map<HostPort, number>();
  /** Its kubelet does nothing any more. */
  isSilent = false;

  constructor(node: Node) {
    this.name = node.metadata.name ?? '';
    this.node = node;
    this.describe(node);
  }

  describe(node: Node): void {
    this.node = node;
    this.labels = labelMapOf(node.metadata.labels ?? NOTHING);
    this.taints = node.spec?.taints ?? [];
    this.allocatable = amountsOf(node.status?.allocatable ?? node.status?.capacity ?? NOTHING);
    const ready = node.status?.conditions?.find(({ type }) => type === 'Ready');
    if (ready && ready.status !== 'True') this.isSilent = true;
  }

  hold(pod: Pod, sign: 1 | -1): void {
    const { requests, assumed, hostPorts } = podDemand(pod.spec);
    addTo(this.requested, 'pods', sign);
    for (const [resource, amount] of requests) addTo(this.requested, resource, sign * amount);
    for (const [resource, amount] of assumed) addTo(this.assumed, resource, sign * amount);
    for (const port of hostPorts) addTo(this.hostPorts, port, sign);
  }
}

/** Nodes must be stored before the pods that run on them. */
export class Nodes {
  readonly all: NodeState[] = [];
  /** Rises whenever a node changes, for those who remember something about nodes. */
  version = 0;
  readonly #byName = new Map<string | undefined, NodeState>();

  constructor(store: Store) {
    store.watch('Node', (_, node) => {
      if (!node) return;
      this.version++;
      const known = this.named(node.metadata.name);
      if (known) return known.describe(node);
      const state = new NodeState(node);
      this.all.push(state);
      this.#byName.set(state.name, state);
    });
    store.watch('Pod', (before, after) => {
      const [from, to] = [this.holding(before), this.holding(after)];
      if (from !== to && before) from?.hold(before, -1);
      if (from !== to && after) to?.hold(after, 1);
      if (after) this.named(after.spec?.nodeName)?.pods.set(after.metadata.uid, after);
      else this.named(before?.spec?.nodeName)?.pods.delete(before?.metadata.uid);
    });
  }

  named(name: string | undefined): NodeState | undefined {
    return this.#byName.get(name);
  }

  /** The node on which a pod takes up room: terminating pods do, and finished ones do not. */
  holding(pod: Pod | undefined): NodeState | undefined {
    return pod && !isFinished(pod) ? this.named(pod.spec?.nodeName) : undefined;
  }
}

const NOTHING = {};
const labelMapOf = oncePer((labels: Record<string, string>) => new Map(Object.entries(labels)));
const amountsOf = oncePer<Record<string, string | number>, Amounts>(amountsIn);
