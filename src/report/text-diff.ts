import { structuredPatch } from 'diff';
import { mentionsSecret } from './source-text.js';
import { inert, inertLine, type Palette } from './terminal-text.js';

const CONTEXT_LINES = 3;

/** A unified diff, which `patch -p0` applies. In a file that holds a Secret, only the changed lines are shown. */
export function textDiff(file: string, before: string, after: string, palette: Palette): string {
  const context = mentionsSecret(before) ? 0 : CONTEXT_LINES;
  const { hunks } = structuredPatch(file, file, before, after, undefined, undefined, { context });
  const lines = hunks.flatMap((hunk) => [
    palette.cyan(`@@ -${span(hunk.oldStart, hunk.oldLines)} +${span(hunk.newStart, hunk.newLines)} @@`),
    ...hunk.lines.map((line) => show(line, palette)),
  ]);
  const header = ['---', '+++'].map((mark) => palette.bold(`${mark} ${inertLine(file)}`));
  return `${[...header, ...lines].join('\n')}\n`;
}

/** An empty span is named by the line before it. */
const span = (start: number, count: number): string => `${count ? start : start - 1},${count}`;

function show(line: string, { red, green }: Palette): string {
  // Minified JSON has a whole List on the line that changes.
  const safe = mentionsSecret(line) ? `${line[0]}(a line that holds a Secret)` : line;
  const text = safe.endsWith('\r') ? `${inert(safe.slice(0, -1))}\r` : inert(safe);
  return line.startsWith('-') ? red(text) : line.startsWith('+') ? green(text) : text;
}
