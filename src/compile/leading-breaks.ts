import { formatPath, type Path, valueAt } from '../kube/json.js';
import { nameOf } from '../kube/object.js';
import { isContainer, setChild } from '../patch/change.js';
import type { Draft } from './draft.js';
import type { Findings } from './findings.js';
import { locationOf } from './provenance/source.js';

/** Text that Go's YAML writer puts in quotes, which keeps it whole: a space at a line's end, or a special character. */
const QUOTED = / $| \n|[^\t\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;

/**
 * score-k8s's YAML writer loses the first line break of a text that starts with one. What runs in its users' clusters
 * lacks that break, so keeping it would restart their pods.
 */
export const losesLeadingBreak = (text: string): boolean => text.startsWith('\n') && !QUOTED.test(text);

/** Touches only what score-k8s would also have written. */
export function dropLeadingBreak(draft: Draft, path: Path, findings: Findings): void {
  const { object } = draft;
  const [holder, key = ''] = [path.slice(0, -1), path.at(-1)];
  const node = valueAt(object, holder);
  if (!isContainer(node) || !isAlsoScoreK8s(draft, path)) return;
  const source = draft.sourceOf(path);
  draft.record(setChild({ node, path: holder }, key, String(valueAt(object, path)).slice(1)), source);
  findings.add({
    rule: 'leading-line-break',
    severity: 'note',
    message: `${formatPath(path)} of ${nameOf(object)} loses its first line break, as it does in score-k8s`,
    help: 'Remove the line break, or write two to keep one.',
    ...locationOf(source),
  });
}

function isAlsoScoreK8s(draft: Draft, path: Path): boolean {
  const { kind, layer } = draft.sourceOf(path);
  return layer ? layer === 'pod' && draft.source.kind === 'score' : kind !== 'seldon' && kind !== 'patch';
}
