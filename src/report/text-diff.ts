import { diffLines } from 'diff';
import { mentionsSecret } from './source-text.js';
import { inert, inertLine, type Palette } from './terminal-text.js';

const CONTEXT_LINES = 3;

interface Line {
  readonly mark: ' ' | '-' | '+';
  /** With its line end, if it has one. */
  readonly text: string;
  /** How many lines of the old and of the new text come before it. */
  readonly old: number;
  readonly new: number;
}

/** A unified diff of YAML, which `patch -p0` applies. In a file that holds a Secret, only changed lines are shown. */
export function textDiff(file: string, before: string, after: string, palette: Palette): string {
  const header = ['---', '+++'].map((mark) => `${palette.bold(`${mark} ${inertLine(file)}`)}\n`);
  const hunks = hunksOf(compare(before, after), mentionsSecret(before) ? 0 : CONTEXT_LINES);
  const body = hunks.map((hunk) => {
    const range = palette.cyan(`@@ -${span(hunk, 'old', '+')} +${span(hunk, 'new', '-')} @@`);
    return `${range}\n${hunk.map((line) => show(line, palette)).join('')}`;
  });
  return header.join('') + body.join('');
}

/** A diff costs the square of its changes, so each document, and each item of a List, is compared with its own twin. */
function compare(before: string, after: string): Line[] {
  const [olds = [], news = []] = [before, after].map((text) => text.split(/(?<=\n)(?=---|- |\{)/));
  const pairs = olds.length === news.length ? olds.map((old, index) => [old, news[index]]) : [[before, after]];
  const lines: Line[] = [];
  const passed = { old: 0, new: 0 };
  for (const { added, removed, value } of pairs.flatMap(([old = '', edited = '']) => diffLines(old, edited))) {
    for (const text of value.split(/(?<=\n)/)) {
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

function show({ mark, text }: Line, { red, green }: Palette): string {
  const end = /\r?\n$/.exec(text)?.[0];
  // Minified JSON has a whole List on the line that changes.
  const content = mentionsSecret(text)
    ? '(a line that holds a Secret)'
    : text.slice(0, text.length - (end?.length ?? 0));
  const paint = { '-': red, '+': green, ' ': String }[mark];
  return paint(mark + inert(content)) + (end ?? '\n\\ No newline at end of file\n');
}
