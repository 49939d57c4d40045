import { compareBytes, getOwn, sortedEntries } from '../kube/json.js';
import { Findings } from './findings.js';
import { planResources } from './provision/resources.js';
import { recallDocuments } from './read-sources.js';
import type { ProjectState } from './state.js';
import { uidOf } from './workload.js';

export interface StoredWorkload {
  /** A Score workload's name, or `Kind/name` for another input. */
  name: string;
  file?: string;
  /** The uids of the resources that it uses. */
  resources: string[];
}

/** Lists a workload even if it no longer compiles, since removing it is the way out. */
export function storedWorkloads(state: ProjectState): StoredWorkload[] {
  const files = [...sortedEntries(state.score.workloads), ...sortedEntries(state.own.documents)];
  return files.map(([name, { file }]) => {
    const workloads = recallDocuments(state, [name], {}, new Findings());
    const uids = workloads.flatMap((workload) => workload.resources.map((request) => uidOf(workload.name, request)));
    return { name, file, resources: [...new Set(uids)].sort(compareBytes) };
  });
}

/** The uids of the resources in use, in the order in which they are provisioned. */
export function resourceOrder(state: ProjectState): string[] {
  const names = Object.keys({ ...state.score.workloads, ...state.own.documents }).sort(compareBytes);
  const workloads = names.flatMap((name) => recallDocuments(state, [name], {}, new Findings()));
  return planResources(workloads, new Findings()).map(({ uid }) => uid);
}

/** The state without those workloads, and the uids of the resources that only they used. Drops no resource. */
export function withoutWorkloads(
  state: ProjectState,
  names: readonly string[],
): { state: ProjectState; unusedResources: string[] } {
  const leaving = new Set(names);
  const stored = storedWorkloads(state);
  const usedBy = (isLeaving: boolean): Set<string> =>
    new Set(stored.flatMap(({ name, resources }) => (leaving.has(name) === isLeaving ? resources : [])));
  const stillUsed = usedBy(false);
  const staying = <Value>(map: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(map).filter(([name]) => !leaving.has(name)));
  return {
    state: {
      score: { ...state.score, workloads: staying(state.score.workloads) },
      own: { origins: staying(state.own.origins), documents: staying(state.own.documents) },
    },
    unusedResources: [...usedBy(true)].filter((uid) => !stillUsed.has(uid) && getOwn(state.score.resources, uid)),
  };
}
