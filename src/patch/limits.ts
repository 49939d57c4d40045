import type { Json } from '../kube/json.js';
import { isContainer, PatchError } from './change.js';

export const PATCH_LIMITS = {
  /** Steps in a path, and levels in an object after a `copy` or a `move`. */
  depth: 100,
  /** Values in an object after a `copy`, each of which can double it. */
  values: 200_000,
  /** How far past the end of a list a dotted path may write. */
  padding: 1_000,
  /** Items that a strategic merge brings to one list, each of which is sought in it. */
  mergedItems: 5_000,
  /** Characters in a target's pattern. */
  pattern: 4_096,
} as const;

export function refuseLongPath(steps: readonly unknown[]): void {
  if (steps.length > PATCH_LIMITS.depth) throw new PatchError(`a path may have at most ${PATCH_LIMITS.depth} steps`);
}

export function refuseOvergrown(root: Json): void {
  let count = 0;
  const visit = (value: Json | undefined, depth: number): void => {
    if (++count > PATCH_LIMITS.values) throw new PatchError(`the object grew past ${PATCH_LIMITS.values} values`);
    if (depth > PATCH_LIMITS.depth) throw new PatchError(`the object grew past ${PATCH_LIMITS.depth} levels`);
    if (isContainer(value)) for (const child of Object.values(value)) visit(child, depth + 1);
  };
  visit(root, 0);
}
