import { structuredPatch } from 'diff';
import { counted } from '../findings/wording.js';
import { type KubeObject, nameOf } from '../kube/object.js';
import { writeYaml } from '../yaml/write.js';
import type { ObjectChange } from './object-diff.js';
import { inertLine, type Palette } from './terminal-text.js';

const CONTEXT_LINES = 3;
/** Finding the shortest diff is quadratic in its length; past this, the whole object is shown as replaced. */
const MOST_EDITS = 2000;
const VERBS = { add: 'added', change: 'changed', remove: 'removed' } as const;

/** A heading and a unified diff for each object, then one line of totals. */
export function changesAsText(changes: readonly ObjectChange[], palette: Palette): string {
  if (!changes.length) return 'No changes.\n';
  const sections = changes.map((change) => {
    const lines = linesOf(change).map((line) => paint(inertLine(line), palette));
    return `${heading(change, palette)}\n${lines.join('\n')}\n\n`;
  });
  return `${sections.join('')}${totals(changes)}\n`;
}

function heading({ action, object, restartsPods }: ObjectChange, { bold, yellow }: Palette): string {
  const place = object.metadata.namespace ? ` in ${object.metadata.namespace}` : '';
  const title = bold(inertLine(`${nameOf(object)}${place}: ${VERBS[action]}`));
  return restartsPods ? `${title} ${yellow('(restarts pods)')}` : title;
}

function linesOf({ action, object, before }: ObjectChange): string[] {
  const textOf = (each: KubeObject): string => writeYaml(each, { sortKeys: true });
  const signed = (sign: string, each: KubeObject): string[] =>
    textOf(each)
      .slice(0, -1)
      .split('\n')
      .map((line) => sign + line);
  if (!before) return signed(action === 'add' ? '+' : '-', object);
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('', '', textOf(before), textOf(object), '', '', options);
  if (!patch) return [...signed('-', before), ...signed('+', object)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}

function paint(line: string, { green, red, dim }: Palette): string {
  if (line.startsWith('+')) return green(line);
  if (line.startsWith('-')) return red(line);
  return line.startsWith('@') ? dim(line) : line;
}

function totals(changes: readonly ObjectChange[]): string {
  const counts = Object.entries(VERBS).map(
    ([action, verb]) => `${changes.filter((change) => change.action === action).length} ${verb}`,
  );
  const restarts = changes.filter((change) => change.restartsPods).length;
  return `${counts.join(', ')}${restarts ? `; the pods of ${counted(restarts, 'workload')} would restart` : ''}.`;
}
