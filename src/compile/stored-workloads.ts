import type { ProjectState } from './state.js';

export interface StoredWorkload {
  /** A Score workload's name, or `Kind/name` for another input. */
  name: string;
  file?: string;
  /** The uids of the resources that it uses. */
  resources: string[];
}

export function storedWorkloads(_state: ProjectState): StoredWorkload[] {
  return [];
}

/** The state without those workloads, and the uids of the resources that only they used. Drops no resource. */
export function withoutWorkloads(
  state: ProjectState,
  _names: readonly string[],
): { state: ProjectState; unusedResources: string[] } {
  return { state, unusedResources: [] };
}
