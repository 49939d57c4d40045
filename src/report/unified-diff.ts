import { diffLines } from 'diff';
import type { Palette } from './terminal-text.js';

export interface DiffStyle {
  palette: Palette;
  /** Unchanged lines around each change. */
  context?: number;
  /** Finding the shortest diff is quadratic in its length; past this, a whole part is shown as replaced. */
  mostEdits?: number;
  /** A line, less its end, as it is safe to print. */
  shown(text: string): string;
}

interface Line {
  readonly mark: ' ' | '-' | '+';
  /** With its line end, if it has one. */
  readonly text: string;
  /** How many lines of the old and of the new text come before it. */
  readonly old: number;
  readonly new: number;
}

const CONTEXT_LINES = 3;

/** The hunks of a unified diff of two texts. They come in parts, each of which is compared only with its twin. */
export function unifiedDiff(parts: readonly (readonly [old: string, edited: string])[], style: DiffStyle): string {
  const hunks = hunksOf(compare(parts, style), style.context ?? CONTEXT_LINES).map((hunk) => {
    const range = style.palette.cyan(`@@ -${span(hunk, 'old', '+')} +${span(hunk, 'new', '-')} @@`);
    return `${range}\n${hunk.map((line) => show(line, style)).join('')}`;
  });
  return hunks.join('');
}

/** A text that is added or removed whole needs no hunks. */
export function allMarked(mark: '-' | '+', whole: string, style: DiffStyle): string {
  return linesOf(whole)
    .map((text) => show({ mark, text }, style))
    .join('');
}

const linesOf = (text: string): string[] => (text ? text.split(/(?<=\n)/) : []);

function compare(parts: readonly (readonly [string, string])[], { mostEdits = Infinity }: DiffStyle): Line[] {
  const changes = parts.flatMap(
    ([old, edited]) =>
      diffLines(old, edited, { maxEditLength: mostEdits }) ?? [
        { added: false, removed: true, value: old },
        { added: true, removed: false, value: edited },
      ],
  );
  const lines: Line[] = [];
  const passed = { old: 0, new: 0 };
  for (const { added, removed, value } of changes) {
    for (const text of linesOf(value)) {
      lines.push({ mark: added ? '+' : removed ? '-' : ' ', text, ...passed });
      if (!added) passed.old++;
      if (!removed) passed.new++;
    }
  }
  return lines;
}

function hunksOf(lines: readonly Line[], context: number): Line[][] {
  const ranges: { start: number; end: number }[] = [];
  for (const [index, { mark }] of lines.entries()) {
    if (mark === ' ') continue;
    const last = ranges.at(-1);
    if (last && index - context <= last.end) last.end = index + context + 1;
    else ranges.push({ start: Math.max(0, index - context), end: index + context + 1 });
  }
  return ranges.map(({ start, end }) => lines.slice(start, end));
}

/** An empty span is named by the line before it. */
function span(hunk: readonly Line[], side: 'old' | 'new', otherMark: Line['mark']): string {
  const count = hunk.filter(({ mark }) => mark !== otherMark).length;
  return `${(hunk[0]?.[side] ?? 0) + (count ? 1 : 0)},${count}`;
}

function show({ mark, text }: Pick<Line, 'mark' | 'text'>, { palette, shown }: DiffStyle): string {
  const end = /\r?\n$/.exec(text)?.[0];
  const paint = { '-': palette.red, '+': palette.green, ' ': String }[mark];
  const content = shown(text.slice(0, text.length - (end?.length ?? 0)));
  return paint(mark + content) + (end ?? '\n\\ No newline at end of file\n');
}
