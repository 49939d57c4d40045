import type { ObjectReference } from '../../findings/finding.js';
import { getOwn, type Json, type Path, valueAt } from '../../kube/json.js';
import type { Source } from './source.js';

/** How each object of an output came to be. It survives `JSON.stringify`, and holds no secret value. */
export interface Provenance {
  sources: Source[];
  /** By `objectKey`. */
  objects: Record<string, { journal: Entry<number>[]; secrets?: Path[] }>;
}

/**
 * One write, with its path as it was at that moment. `made` only says who gave a part of the new object; the later
 * writes keep their values, since a still later one may override them.
 */
export type Entry<Who> =
  | [action: 'made', by: Who, path: Path]
  | [action: 'set', by: Who, path: Path, value: Json, previous?: Json]
  | [action: 'insert' | 'remove', by: Who, path: Path, value: Json];

export interface Step {
  source: Source;
  action: 'set' | 'remove';
  /** What the field held after this step. */
  value?: Json;
  /** What the step overrode or removed. */
  previous?: Json;
}

/** Stands for a secret value. */
export const MASK = '(secret)';

export const objectKey = ({ apiVersion, kind, namespace, name }: ObjectReference): string =>
  `${apiVersion}/${kind}/${namespace ?? ''}/${name}`;

/** Who last wrote the value at `path`; for a field that is absent, who removed it or wrote its nearest parent. */
export function sourceOf(provenance: Provenance, object: ObjectReference, path: Path): Source | undefined {
  for (const { entry } of writesTo(provenance, object, path)) return provenance.sources[entry[1]];
  return undefined;
}

/**
 * Every write to the field now at `path`, oldest first. `current` is the field's value in the output, which stands
 * in when nothing changed it after the object was made.
 */
export function historyOf(provenance: Provenance, object: ObjectReference, path: Path, current?: Json): Step[] {
  const steps: Step[] = [];
  let value = current;
  for (const { entry, rest } of writesTo(provenance, object, path)) {
    const source = provenance.sources[entry[1]];
    if (entry[0] !== 'made') value = entry[0] === 'remove' ? undefined : valueAt(entry[3], rest);
    const previous = valueAt(entry[0] === 'set' ? entry[4] : entry[0] === 'remove' ? entry[3] : undefined, rest);
    if (source && (value !== undefined || previous !== undefined)) {
      steps.unshift({ source, action: value === undefined ? 'remove' : 'set', value, previous });
    }
    value = previous;
  }
  return steps;
}

/** The fields and list items that were removed and not written again, by the paths that they would have now. */
export function removalsOf(provenance: Provenance, object: ObjectReference): (Step & { path: Path })[] {
  const journal = getOwn(provenance.objects, objectKey(object))?.journal ?? [];
  return journal.flatMap((entry, index) => {
    const source = provenance.sources[entry[1]];
    if (entry[0] !== 'remove' || !source) return [];
    const path = journal.slice(index + 1).reduce<Path | undefined>((at, later) => at && pathAfter(later, at), entry[2]);
    return path ? [{ source, action: 'remove' as const, path, previous: entry[3] }] : [];
  });
}

/** The fields of the object in the output that hold a secret value: mask them before showing it. */
export function secretPathsOf(provenance: Provenance, object: ObjectReference): Path[] {
  return getOwn(provenance.objects, objectKey(object))?.secrets ?? [];
}

/** Newest first, following the field back through every shift of the lists that hold it. */
function* writesTo(
  provenance: Provenance,
  object: ObjectReference,
  path: Path,
): Generator<{ entry: Entry<number>; rest: Path }> {
  let at = path;
  for (const entry of (getOwn(provenance.objects, objectKey(object))?.journal ?? []).toReversed()) {
    const [action, , written] = entry;
    if (action === 'remove' && isItem(written)) at = shifted(at, written, 1);
    else if (startsWith(at, written)) {
      yield { entry, rest: at.slice(written.length) };
      if (action === 'made' || action === 'insert') return;
    } else if (action === 'insert') at = shifted(at, written, -1);
  }
}

/** Where a removed field would be after a later write; nothing once that write has replaced it. */
function pathAfter([action, , written]: Entry<number>, removed: Path): Path | undefined {
  if (action === 'insert') return shifted(removed, written, 1);
  const isSameSlot = isItem(written) && written.length === removed.length;
  if (startsWith(removed, written)) return isSameSlot ? removed : undefined;
  return action === 'remove' && isItem(written) ? shifted(removed, written, -1) : removed;
}

/** Moves a path that passes through the list of `item`, at that item or after it. */
export function shifted(path: Path, item: Path, by: 1 | -1): Path {
  const depth = item.length - 1;
  const index = path[depth];
  const isMoved = typeof index === 'number' && index >= Number(item[depth]) && startsWith(path, item.slice(0, depth));
  return isMoved ? path.with(depth, index + by) : path;
}

export const isItem = (path: Path): boolean => typeof path.at(-1) === 'number';

export const startsWith = (path: Path, prefix: Path): boolean =>
  prefix.length <= path.length && prefix.every((step, i) => step === path[i]);
