import type { Path } from '../../kube/json.js';
import type { InputDocument } from '../input-document.js';
import { resourcesNamedIn } from '../placeholders.js';
import type { Source } from '../provenance/source.js';
import { type ConvertContext, uidOf, type Workload } from '../workload.js';
import type { ScoreSpec } from './spec.js';

/** What each step of converting one Score workload needs. */
export interface Conversion extends ConvertContext {
  spec: ScoreSpec;
  workload: Workload;
  document: InputDocument;
}

/** A part of an object, with its source and those of the parts inside it. */
export interface Credited<Value> {
  value: Value;
  source: Source;
  inside?: [Path, Source][];
}

/** The source of the text at `path`, which names the first resource whose output it takes. */
export function sourceOfText(text: string, path: Path, { workload, document }: Conversion): Source {
  const [request] = resourcesNamedIn(text, workload);
  const source = document.sourceAt(path);
  return request ? { ...source, resource: uidOf(workload.name, request) } : source;
}

/** The sources in a list of parts that will stand at `path`. */
export function creditsOf(items: readonly Credited<unknown>[], path: Path): [Path, Source][] {
  return items.flatMap(({ source, inside = [] }, index): [Path, Source][] => [
    [[...path, index], source],
    ...inside.map(([rest, by]): [Path, Source] => [[...path, index, ...rest], by]),
  ]);
}

/** `{ [key]: values }`, or nothing for an empty list. */
export function listed<Key extends string, Value>(
  key: Key,
  items: readonly Credited<Value>[],
): { [K in Key]?: Value[] } {
  return items.length ? ({ [key]: items.map((item) => item.value) } as Record<Key, Value[]>) : {};
}
