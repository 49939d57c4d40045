import type { Pod, PodTemplateSpec, StatefulSet } from '../../../kube/generated/types.js';
import { isActive, isFinished, isTerminating } from '../../../kube/pod-status.js';
import type { ControlPlane } from '../control-plane.js';
import { isAvailable } from '../indexes/owned-pods.js';
import { entryOf, oncePer } from '../memo.js';
import { REVISION_HASH, type Revision, Revisions, withLabels } from './templates.js';

/** A StatefulSet and its pods, for the length of one sync. */
interface Roster {
  set: StatefulSet;
  start: number;
  /** A place for each wanted ordinal, counted from `start`. */
  members: (Pod | undefined)[];
  /** Pods beyond the wanted ordinals, highest first. */
  condemned: Pod[];
  isOrdered: boolean;
  /** Members below this place stay on the current revision. */
  partition: number;
  current: Revision;
  update: Revision;
  isAvailable(pod: Pod): boolean;
  isUpdated(pod: Pod): boolean;
}

export function statefulSetController(plane: ControlPlane): void {
  const revisions = new Revisions();
  const enqueue = plane.manage<StatefulSet>('StatefulSet', (set) => {
    const roster = rosterOf(plane, set, revisions);
    if (!isTerminating(set) && fill(plane, roster) && trim(plane, roster)) roll(plane, roster);

    const pods = plane.owners.of(set);
    const { available, nextIn } = pods.availability(set.spec?.minReadySeconds, plane.clock.now);
    if (nextIn !== undefined) enqueue(set, nextIn);
    let updated = 0;
    for (const pod of pods.all.values()) if (isActive(pod) && roster.isUpdated(pod)) updated++;
    const isRolledOut = [updated, pods.ready, pods.all.size].every((count) => count === roster.members.length);
    plane.store.updateStatus(set, {
      observedGeneration: set.metadata.generation,
      replicas: pods.all.size,
      readyReplicas: pods.ready,
      availableReplicas: available,
      updatedReplicas: updated,
      currentRevision: (isRolledOut ? roster.update : roster.current).hash,
      updateRevision: roster.update.hash,
    });
  });
}

function rosterOf({ owners, clock }: ControlPlane, set: StatefulSet, revisions: Revisions): Roster {
  const {
    replicas = 1,
    template = {},
    ordinals,
    podManagementPolicy,
    updateStrategy,
    minReadySeconds,
  } = set.spec ?? {};
  const pods = [...owners.of(set).all.values()];
  const start = ordinals?.start ?? 0;
  const members = new Array<Pod | undefined>(replicas).fill(undefined);
  const condemned: Pod[] = [];
  for (const pod of pods) {
    const place = ordinalOf(pod) - start;
    if (place >= 0 && place < replicas) members[place] = pod;
    else if (!Number.isNaN(place)) condemned.push(pod);
  }

  const inherited = (): string | undefined => set.status?.updateRevision ?? (pods[0] && hashOf(pods[0]));
  const update = revisions.latest(set, template, inherited, `${set.metadata.name}-`);
  const currentHash = set.status?.currentRevision ?? update.hash;
  const firstHash = revisions.find(set, undefined)?.hash;
  return {
    set,
    start,
    members,
    condemned: condemned.sort((left, right) => ordinalOf(right) - ordinalOf(left)),
    isOrdered: podManagementPolicy !== 'Parallel',
    partition: updateStrategy?.rollingUpdate?.partition ?? 0,
    current: revisions.find(set, currentHash) ?? { hash: currentHash, template },
    update,
    isAvailable: (pod) => isAvailable(pod, minReadySeconds, clock.now),
    isUpdated: (pod) => (hashOf(pod) ?? firstHash) === update.hash,
  };
}

/** Creates what is missing. False if the set must wait for a member. */
function fill({ pods }: ControlPlane, roster: Roster): boolean {
  const { set, members, start, partition } = roster;
  for (const [place, pod] of members.entries()) {
    if (pod && roster.isAvailable(pod)) continue;
    if (!pod) {
      const name = `${set.metadata.name}-${start + place}`;
      const labels = { 'statefulset.kubernetes.io/pod-name': name, 'apps.kubernetes.io/pod-index': `${start + place}` };
      const { template, hash } = place < partition ? roster.current : roster.update;
      if (!pods.create(set, withLabels(withClaims(template, set), { [REVISION_HASH]: hash }), { name, labels }))
        return false;
    } else if (isFinished(pod)) {
      pods.delete(pod);
    }
    if (roster.isOrdered) return false;
  }
  return true;
}

/** Deletes what is no longer wanted. False if the set must wait for that. */
function trim({ pods }: ControlPlane, { condemned, isOrdered, isAvailable }: Roster): boolean {
  const [highest] = condemned;
  if (!isOrdered) for (const pod of condemned) pods.delete(pod);
  if (!isOrdered || !highest) return true;
  // An unhealthy pod goes only if no lower one is unhealthy too.
  if (isAvailable(highest) || condemned.slice(1).every(isAvailable)) pods.delete(highest);
  return false;
}

/** Replaces the highest outdated member, once all above it are back. */
function roll({ pods }: ControlPlane, roster: Roster): void {
  if (roster.set.spec?.updateStrategy?.type === 'OnDelete') return;
  for (const pod of roster.members.slice(roster.partition).reverse()) {
    if (pod && !roster.isUpdated(pod)) pods.delete(pod);
    if (!pod || !roster.isUpdated(pod) || !roster.isAvailable(pod)) return;
  }
}

const hashOf = ({ metadata }: Pod): string | undefined => metadata.labels?.[REVISION_HASH];

const ordinalOf = oncePer(({ metadata: { name = '' } }: Pod) => Number(/-(\d+)$/.exec(name)?.[1]));

const CLAIMING = new WeakMap<PodTemplateSpec, PodTemplateSpec>();

/** The pods mount volumes that only the set declares. */
function withClaims(template: PodTemplateSpec, { spec }: StatefulSet): PodTemplateSpec {
  return entryOf(CLAIMING, template, () => {
    const names = (spec?.volumeClaimTemplates ?? []).map(({ metadata }) => metadata?.name);
    const others = (template.spec?.volumes ?? []).filter(({ name }) => !names.includes(name));
    const claims = names.map((name) => ({ name, persistentVolumeClaim: { claimName: name } }));
    return names.length ? { ...template, spec: { ...template.spec, volumes: [...claims, ...others] } } : template;
  });
}
