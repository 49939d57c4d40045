import type { Node, Pod } from '../kube/generated/types.js';
import { UNREACHABLE } from '../kube/node-matching.js';
import { isFinished, isPending, isReady, isTerminating } from '../kube/pod-status.js';
import { REVISION_LABEL, TEMPLATE_HASH_LABEL } from '../kube/well-known.js';
import type { NodeEvent, PodEvent, TimelineEvent } from './record.js';
import { workloadOf } from './workloads.js';

/** Keeps the changes that a picture of the cluster would show. */
export class Timeline {
  readonly events: TimelineEvent[] = [];
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  open(pods: readonly Pod[]): void {
    for (const pod of pods) this.events.push({ ...eventOf(pod, stateOf(pod), 0), isInitial: true });
  }

  addPod(before: Pod | undefined, after: Pod | undefined): void {
    const pod = after ?? before;
    let state = stateOf(after);
    // A pod that is on its way up has not turned unready.
    if (state === 'unready' && before && isPending(before)) state = 'starting';
    if (pod && state !== stateOf(before)) this.events.push(eventOf(pod, state, this.#now()));
  }

  addNode(before: Node | undefined, after: Node | undefined): void {
    const name = after?.metadata.name ?? '';
    if (after?.spec?.unschedulable && !before?.spec?.unschedulable) this.mark(name, 'cordoned');
    if (isUnreachable(after) && !isUnreachable(before)) this.mark(name, 'unreachable');
  }

  mark(node: string, state: NodeEvent['state']): void {
    this.events.push({ type: 'node', time: this.#now(), node, state });
  }
}

function eventOf(pod: Pod, state: PodEvent['state'], time: number): PodEvent {
  const { namespace = '', name = '', labels } = pod.metadata;
  const revision = labels?.[TEMPLATE_HASH_LABEL] ?? labels?.[REVISION_LABEL];
  return {
    type: 'pod',
    time,
    namespace,
    pod: name,
    workload: workloadOf(pod),
    revision,
    node: pod.spec?.nodeName,
    state,
  };
}

function stateOf(pod: Pod | undefined): PodEvent['state'] {
  if (!pod) return 'gone';
  if (isTerminating(pod)) return 'terminating';
  if (isFinished(pod)) return 'finished';
  if (isPending(pod)) return pod.spec?.nodeName ? 'starting' : 'pending';
  return isReady(pod) ? 'ready' : 'unready';
}

const isUnreachable = (node: Node | undefined): boolean =>
  node?.spec?.taints?.some(({ key }) => key === UNREACHABLE) ?? false;
