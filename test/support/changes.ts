import { expect } from 'vitest';
import { clone, valueAt } from '../../src/kube/json.js';

/** Patches a copy of `document`, and checks that the reported changes alone lead to the same result. */
export function patched(document, patch) {
  const [result, replayed] = [clone(document), clone(document)];
  for (const { op, path, before, after } of patch(result)) {
    const [parent, step] = [valueAt(replayed, path.slice(0, -1)), path.at(-1)];
    expect(typeof step).toBe(Array.isArray(parent) ? 'number' : 'string');
    if (op !== 'insert') expect(valueAt(replayed, path)).toEqual(before);
    if (op === 'insert') parent.splice(step, 0, clone(after));
    else if (op === 'remove' && Array.isArray(parent)) parent.splice(step, 1);
    else if (op === 'remove') delete parent[step];
    else
      Object.defineProperty(parent, step, {
        value: clone(after),
        enumerable: true,
        writable: true,
        configurable: true,
      });
  }
  expect(replayed).toEqual(result);
  return result;
}
