import { counted } from '../../findings/wording.js';
import { formatPath, getOwn, isEqual, isObject, type Json, type Path, valueAt } from '../../kube/json.js';
import { entryOf } from '../../kube/maps.js';
import { nameOf } from '../../kube/object.js';
import type { Change } from '../../patch/change.js';
import type { Draft } from '../draft.js';
import type { Findings } from '../findings.js';
import { startsWith } from '../provenance/journal.js';
import { describeSource, locationOf, type Source } from '../provenance/source.js';

/** Warns when a patch undoes what another resource wanted, or drops the entries of a list. */
export class Conflicts {
  /** What patches have asked to remove. The journal does not know when the field was absent already. */
  readonly #unwanted = new Map<Draft, { path: Path; source: Source }[]>();

  constructor(private readonly findings: Findings) {}

  noteRemoval(draft: Draft, path: Path, source: Source): void {
    entryOf(this.#unwanted, draft, () => []).push({ path, source });
  }

  /** To be called before the change is recorded. */
  check(draft: Draft, change: Change, source: Source): void {
    if (change.op === 'insert') return;
    const { path, before } = change;
    const after = change.op === 'set' ? change.after : undefined;
    const warn = (rule: string, what: string, other: Source, help: string): void => {
      const message = `${describeSource(source)} ${what} ${describeSource(other)}`;
      this.findings.warn({ rule, message, help, ...locationOf(source) });
    };
    const field = (at: Path): string => `${formatPath(at)} of ${nameOf(draft.object)}`;

    const rival = this.#rivalOf(draft, path, before, after, source);
    if (rival) {
      const help = "A workload's resources patch in order of name, and the last wins. Have only one set this field.";
      warn('patch-conflict', `writes ${field(rival.path)}, and overrides`, rival.source, help);
    } else if (Array.isArray(before) && Array.isArray(after) && !keeps(after, before)) {
      const what = `replaces ${field(path)}, which had ${counted(before.length, 'entry', 'entries')} from`;
      const help = 'To add to the list, append with a path that ends in "/-", or use a strategic merge.';
      warn('list-replaced', what, draft.sourceOf([...path, 0]), help);
    }
  }

  #rivalOf(draft: Draft, path: Path, before: Json | undefined, after: Json | undefined, source: Source) {
    const isRival = (other: Source): boolean => other.kind === 'patch' && other.resource !== source.resource;
    const isInside = (at: Path): boolean => startsWith(at, path);
    if (before === undefined) {
      const isWritten = (at: Path): boolean => isInside(at) && valueAt(after, at.slice(path.length)) !== undefined;
      return this.#unwanted.get(draft)?.findLast((removal) => isRival(removal.source) && isWritten(removal.path));
    }
    const written = [path, ...draft.journal.flatMap(([, by, at]) => (isRival(by) && isInside(at) ? [at] : []))];
    return written
      .filter((at) => !keeps(valueAt(after, at.slice(path.length)), valueAt(before, at.slice(path.length))))
      .map((at) => ({ path: at, source: draft.sourceOf(at) }))
      .find((earlier) => isRival(earlier.source));
  }
}

/** Whether all that `before` said is still said. */
function keeps(after: Json | undefined, before: Json | undefined): boolean {
  if (before === undefined) return true;
  if (Array.isArray(before))
    return Array.isArray(after) && before.every((item) => after.some((each) => keeps(each, item)));
  if (!isObject(before)) return isEqual(after, before);
  return isObject(after) && Object.entries(before).every(([key, child]) => keeps(getOwn(after, key), child));
}
