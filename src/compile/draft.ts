import type { Path } from '../kube/json.js';
import type { KubeObject } from '../kube/object.js';
import type { Change } from '../patch/change.js';
import { type Entry, entryFor, lastWriter } from './provenance/journal.js';
import type { Source } from './provenance/source.js';

/** An object on its way to the output, and the record of who wrote each part of it. */
export class Draft {
  readonly journal: Entry<Source>[];
  /** The secret values that may have found their way into the object. */
  readonly secrets = new Set<readonly string[]>();

  constructor(
    readonly object: KubeObject,
    readonly source: Source,
  ) {
    this.journal = [['made', source, []]];
  }

  /** Names the source of a part that the object was made with. Credit a part before the parts inside it. */
  credit(path: Path, source: Source): this {
    this.journal.push(['made', source, path]);
    return this;
  }

  record(change: Change, source: Source): void {
    this.journal.push(entryFor(change, source));
  }

  sourceOf(path: Path): Source {
    return lastWriter(this.journal, path) ?? this.source;
  }
}
