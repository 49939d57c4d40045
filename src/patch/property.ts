import { counted } from '../findings/wording.js';
import type { Json, JsonObject } from '../kube/json.js';
import {
  type Change,
  childOf,
  insertItem,
  isContainer,
  PatchError,
  type Place,
  removeChild,
  setChild,
} from './change.js';
import { refuseLongPath } from './limits.js';

/**
 * The paths of `--override-property` and `--patch-manifests`: a number indexes a list, `-1` appends, missing parents
 * are maps, and null deletes.
 */
export function overrideProperty(root: JsonObject, path: string, value: Json): Change[] {
  const steps = parsePropertyPath(path);
  let place: Place = { node: root, path: [] };
  for (;;) {
    const key = steps.shift() ?? '';
    const { node } = place;
    if (Array.isArray(node) && key === '-1' && !steps.length && value !== null) {
      return [insertItem({ node, path: place.path }, node.length, value)];
    }
    const step = Array.isArray(node) ? indexIn({ node, path: place.path }, key) : key;
    if (!steps.length) return value === null ? removeChild(place, step) : [setChild(place, step, value)];

    const child = childOf(node, step) ?? null;
    if (child === null) {
      return value === null
        ? []
        : [
            setChild(
              place,
              step,
              steps.reduceRight<Json>((inner, name) => ({ [name]: inner }), value),
            ),
          ];
    }
    if (!isContainer(child)) throw new PatchError(`${[...place.path, step].join('.')} is neither a map nor a list`);
    place = { node: child, path: [...place.path, step] };
  }
}

/** `\.` is a dot inside a key and `\\` a backslash; any other backslash is itself. */
export function parsePropertyPath(text: string): string[] {
  const steps = [''];
  for (const [token] of text.matchAll(/\\[\\.]|./gs)) {
    if (token === '.') steps.push('');
    else steps[steps.length - 1] += token.slice(-1);
  }
  refuseLongPath(steps);
  return steps;
}

function indexIn({ node, path }: Place<Json[]>, key: string): number {
  if (/^\+?\d+$/.test(key) && Number(key) < node.length) return Number(key);
  throw new PatchError(`${path.join('.')} is a list of ${counted(node.length, 'item')}, and has no item "${key}"`, {
    help: 'Count from 0, or end the path with -1 to append.',
  });
}
