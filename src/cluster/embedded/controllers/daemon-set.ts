import type { DaemonSet, Pod } from '../../../kube/generated/types.js';
import { shareOf } from '../../../kube/int-or-percent.js';
import { isActive, isFinished, isHealthy, isTerminating } from '../../../kube/pod-status.js';
import { secondsOf } from '../clock.js';
import type { ControlPlane } from '../control-plane.js';
import { isAvailable } from '../indexes/owned-pods.js';
import { nodeOfDaemon, pinnedTo, type Welcome, welcomeOn, withDaemonTolerations } from './daemon-placement.js';
import { REVISION_HASH, Revisions, withLabels } from './templates.js';

/** A node, and the DaemonSet's pods there. */
interface Post {
  node: string;
  welcome: Welcome;
  /** Oldest first; terminating ones too. */
  pods: Pod[];
  /** The oldest active pod of an earlier revision, and of the latest. */
  old?: Pod;
  updated?: Pod;
}

/** A DaemonSet, for the length of one sync. */
interface Watch {
  posts: Post[];
  maxSurge: number;
  maxUnavailable: number;
  isAvailable(pod: Pod | undefined): boolean;
  create(post: Post): void;
}

export function daemonSetController(plane: ControlPlane): void {
  const { store, owners, clock } = plane;
  const revisions = new Revisions();
  const enqueue = plane.manage<DaemonSet>('DaemonSet', (set) => {
    const watch = survey(plane, set, revisions);
    const isRolling = set.spec?.updateStrategy?.type !== 'OnDelete' && watch.posts.some(({ old }) => old);
    if (!isTerminating(set) && !staff(plane, watch) && isRolling) (watch.maxSurge ? surge : replace)(plane, watch);

    const { nextIn } = owners.of(set).availability(set.spec?.minReadySeconds, clock.now);
    if (nextIn !== undefined) enqueue(set, nextIn);
    const wanted = watch.posts.filter(({ welcome }) => welcome === 'wanted');
    const count = (holds: (oldest: Pod, post: Post) => boolean): number =>
      wanted.filter((post) => post.pods[0] && holds(post.pods[0], post)).length;
    store.updateStatus(set, {
      observedGeneration: set.metadata.generation,
      desiredNumberScheduled: wanted.length,
      currentNumberScheduled: count(() => true),
      numberMisscheduled: watch.posts.filter(({ welcome, pods }) => welcome !== 'wanted' && pods.length).length,
      numberReady: count(isHealthy),
      numberAvailable: count(watch.isAvailable),
      updatedNumberScheduled: count((oldest, { updated }) => oldest === updated),
    });
  });
  const syncAll = plane.workQueue(() => {
    for (const set of store.list('DaemonSet')) enqueue(set);
  });
  store.watch('Node', (_, node) => node && syncAll(node));
}

function survey(plane: ControlPlane, set: DaemonSet, revisions: Revisions): Watch {
  const { template: plain = {}, updateStrategy, minReadySeconds } = set.spec ?? {};
  const pods = [...plane.owners.of(set).all.values()].sort((left, right) => createdAt(left) - createdAt(right));
  const { hash } = revisions.latest(set, plain, () => pods.at(-1)?.metadata.labels?.[REVISION_HASH]);
  const firstHash = revisions.find(set, undefined)?.hash;
  const template = withLabels(withDaemonTolerations(plain), { [REVISION_HASH]: hash });

  const posts = new Map<string | undefined, Post>();
  for (const node of plane.nodes.all)
    posts.set(node.name, { node: node.name, welcome: welcomeOn(node, template), pods: [] });
  for (const pod of pods) {
    const post = posts.get(nodeOfDaemon(pod));
    post?.pods.push(pod);
    if (post && isActive(pod))
      post[(pod.metadata.labels?.[REVISION_HASH] ?? firstHash) === hash ? 'updated' : 'old'] ??= pod;
  }

  const desired = [...posts.values()].filter(({ welcome }) => welcome === 'wanted').length;
  const bounds = updateStrategy?.type === 'OnDelete' ? undefined : updateStrategy?.rollingUpdate;
  const maxSurge = shareOf(desired, bounds?.maxSurge ?? 0, 'up');
  return {
    posts: [...posts.values()],
    maxSurge,
    maxUnavailable: shareOf(desired, bounds?.maxUnavailable ?? 1, 'up') || 1,
    isAvailable: (pod) => pod !== undefined && isAvailable(pod, minReadySeconds, plane.clock.now),
    create: ({ node }) => plane.pods.create(set, template, { spec: (spec) => pinnedTo(node, spec) }),
  };
}

/** Gives each node the one daemon that it should have, or two during a surge. True if that deleted any. */
function staff({ pods }: ControlPlane, watch: Watch): boolean {
  let hasDeleted = false;
  for (const post of watch.posts) {
    const { welcome, old, updated } = post;
    if (welcome === 'wanted' && (watch.maxSurge ? !old && !updated : !post.pods.length)) watch.create(post);
    const isRelieved = old && updated && (!isHealthy(old) || watch.isAvailable(updated));
    const kept = watch.maxSurge ? [updated, isRelieved ? undefined : old] : [post.pods.find(isActive)];
    for (const pod of post.pods) {
      if (isTerminating(pod) || (welcome !== 'unwanted' && !isFinished(pod) && kept.includes(pod))) continue;
      pods.delete(pod);
      hasDeleted = true;
    }
  }
  return hasDeleted;
}

/** Deletes outdated daemons: all that are down anyway, and as many others as may be unavailable. */
function replace({ pods, random }: ControlPlane, { posts, maxUnavailable, isAvailable }: Watch): void {
  const candidates: Pod[] = [];
  let unavailable = 0;
  for (const { welcome, old, updated, pods: present } of posts) {
    if (welcome !== 'wanted' && !present.length) continue;
    if (!isAvailable(old ?? updated)) unavailable++;
    if (old && isAvailable(old)) candidates.push(old);
    else if (old) pods.delete(old);
  }
  for (const pod of random.sample(candidates, maxUnavailable - unavailable)) pods.delete(pod);
}

/** Starts new daemons beside outdated ones, which `staff` deletes when they are relieved. */
function surge({ pods, random }: ControlPlane, watch: Watch): void {
  const candidates: Post[] = [];
  let surging = 0;
  for (const post of watch.posts) {
    const { welcome, old, updated } = post;
    if (!old) continue;
    if (updated) surging++;
    else if (welcome === 'wanted' && watch.isAvailable(old)) candidates.push(post);
    else if (welcome === 'wanted') watch.create(post);
    else if (watch.isAvailable(old)) pods.delete(old);
  }
  for (const post of random.sample(candidates, watch.maxSurge - surging)) watch.create(post);
}

const createdAt = ({ metadata }: Pod): number => secondsOf(metadata.creationTimestamp);
