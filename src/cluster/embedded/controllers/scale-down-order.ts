import type { Pod } from '../../../kube/generated/types.js';
import { isActive, isReady } from '../../../kube/pod-status.js';
import { secondsOf } from '../clock.js';
import { type OwnedPods, readySince } from '../indexes/owned-pods.js';
import { addTo, oncePer } from '../memo.js';
import { hashName } from '../random.js';

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const PHASES = ['Pending', 'Unknown', 'Running'];

/** What decides a pod's turn, but for the crowd on its node. Lower goes first. */
interface Standing {
  pod: Pod;
  /** Unscheduled, then by phase, then unready. */
  progress: number;
  cost: number;
  node: string;
  readySince: number;
  restarts: number;
  created: number;
  /** Stands for a real uid, which is random. */
  lot: string;
}

/**
 * The pods that a ReplicaSet deletes when it has `count` too many. They are ranked once, and zones play no part.
 * `family` holds the pods of each revision of the same Deployment.
 */
export function firstToDelete(count: number, pods: OwnedPods, family: readonly OwnedPods[], now: number): Pod[] {
  if (count >= pods.active) return [...pods.all.values()].filter(isActive);
  const crowds = new Map<string, number>();
  for (const { activeByNode } of family) for (const [node, onNode] of activeByNode) addTo(crowds, node, onNode);

  const byAge = (left: Standing, right: Standing, time: 'readySince' | 'created'): number =>
    left[time] === right[time]
      ? 0
      : powerOfAge(left[time], now) - powerOfAge(right[time], now) || (left.lot < right.lot ? -1 : 1);
  const compare = (left: Standing, right: Standing): number =>
    left.progress - right.progress ||
    left.cost - right.cost ||
    (crowds.get(right.node) ?? 0) - (crowds.get(left.node) ?? 0) ||
    byAge(left, right, 'readySince') ||
    right.restarts - left.restarts ||
    byAge(left, right, 'created') ||
    (left.lot < right.lot ? -1 : 1);

  // Sorting all the pods of a large ReplicaSet at each step of a rollout would take most of the time.
  let first: Standing[] = [];
  let bar: Standing | undefined;
  for (const pod of pods.all.values()) {
    if (!isActive(pod)) continue;
    const standing = standingOf(pod);
    if (bar && compare(standing, bar) > 0) continue;
    if (first.push(standing) < 2 * count) continue;
    first = first.sort(compare).slice(0, count);
    bar = first.at(-1);
  }
  return first
    .sort(compare)
    .slice(0, count)
    .map(({ pod }) => pod);
}

const standingOf = oncePer((pod: Pod): Standing => {
  const { metadata, spec, status } = pod;
  const phase = Math.max(0, PHASES.indexOf(status?.phase ?? ''));
  return {
    pod,
    progress: (spec?.nodeName ? 100 : 0) + 10 * phase + Number(isReady(pod)),
    cost: Number(metadata.annotations?.[DELETION_COST]) || 0,
    node: spec?.nodeName ?? '',
    readySince: isReady(pod) ? readySince(pod) : 0,
    restarts: Math.max(0, ...(status?.containerStatuses ?? []).map(({ restartCount = 0 }) => restartCount)),
    created: secondsOf(metadata.creationTimestamp),
    lot: hashName(metadata.name ?? ''),
  };
});

/** Ages compare by their power of two, in nanoseconds. An unknown time counts as now. */
function powerOfAge(time: number, now: number): number {
  return time && now > time ? Math.floor(Math.log2((now - time) * 1e9)) : -1;
}
