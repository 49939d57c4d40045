import type { ProjectState } from '../compile/state.js';
import { storedWorkloads, withoutWorkloads } from '../compile/stored-workloads.js';
import { InputError, OperationError } from '../findings/errors.js';
import type { Finding } from '../findings/finding.js';
import { didYouMean } from '../findings/wording.js';
import { changeProject, readState } from './state-store.js';

/** The uids of the resources that no workload would use any more. */
export function resourcesLeftUnused(folder: string, names: readonly string[]): string[] {
  return without(readState(folder), names).unusedResources;
}

/** Forgets the workloads, and the state of the resources in `dropped`, to whose loss the user has agreed. */
export function removeWorkloads(folder: string, names: readonly string[], dropped: readonly string[]): Promise<void> {
  return changeProject(folder, async (save) => {
    const { state, unusedResources } = without(readState(folder), names);
    const unused = new Set(unusedResources);
    const needed = dropped.find((uid) => !unused.has(uid));
    if (needed) throw new OperationError(`another workload has started to use ${needed}, so nothing was removed`);
    const going = new Set(dropped);
    const resources = Object.fromEntries(Object.entries(state.score.resources).filter(([uid]) => !going.has(uid)));
    save({ ...state, score: { ...state.score, resources } });
  });
}

function without(state: ProjectState, names: readonly string[]): ReturnType<typeof withoutWorkloads> {
  const known = new Set(storedWorkloads(state).map(({ name }) => name));
  const unknown = (name: string): Finding => ({
    rule: 'unknown-workload',
    severity: 'error',
    message: `there is no workload "${name}"`,
    help: didYouMean(name, known) ?? 'Run "podwright workloads list" to see them.',
  });
  const findings = names.filter((name) => !known.has(name)).map(unknown);
  if (findings.length) throw new InputError(findings);
  return withoutWorkloads(state, names);
}
