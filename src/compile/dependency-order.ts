import { compareBytes } from '../kube/json.js';

/**
 * Orders names so that each follows those that it waits for, and otherwise by name. `in-rounds` takes all that are
 * free before any that they set free. If some never come free, `cycle` is one circle among them.
 */
export function inDependencyOrder(
  waitsFor: ReadonlyMap<string, readonly string[]>,
  pace: 'in-rounds' | 'one-by-one',
): { order: string[]; cycle: string[] } {
  const blockers = new Map([...waitsFor].map(([name, others]) => [name, new Set(others)]));
  const followers = new Map([...waitsFor.keys()].map((name): [string, string[]] => [name, []]));
  for (const [name, others] of blockers) for (const other of others) followers.get(other)?.push(name);

  const order: string[] = [];
  const free = [...waitsFor.keys()].filter((name) => !blockers.get(name)?.size);
  while (free.length) {
    for (const name of free.sort(compareBytes).splice(0, pace === 'in-rounds' ? free.length : 1)) {
      order.push(name);
      blockers.delete(name);
      for (const follower of followers.get(name) ?? []) {
        blockers.get(follower)?.delete(name);
        if (blockers.get(follower)?.size === 0) free.push(follower);
      }
    }
  }
  return { order, cycle: cycleAmong(blockers) };
}

function cycleAmong(blockers: ReadonlyMap<string, ReadonlySet<string>>): string[] {
  const walked = new Set<string>();
  let [name] = blockers.keys();
  while (name !== undefined && !walked.has(name)) {
    walked.add(name);
    [name] = blockers.get(name) ?? [];
  }
  return [...walked].slice([...walked].indexOf(name ?? ''));
}
