import { createRequire } from 'node:module';

const PLAIN = { bold: String, dim: String, red: String, green: String, yellow: String, cyan: String };

export type Palette = Record<keyof typeof PLAIN, (text: string) => string>;

/** Loading the library opens standard output, which most runs have no other use for. */
export const paletteFor = (hasColor: boolean): Palette =>
  hasColor ? (createRequire(import.meta.url)('picocolors') as typeof import('picocolors')).createColors(true) : PLAIN;

/** Spells out the characters with which users' text could move the cursor, recolour or reorder a terminal. */
export function inert(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** As `inert`, for text that must also stay on its line. */
export const inertLine = (text: string): string => inert(text).replaceAll('\n', '\\n');

/** Left-aligned columns. Cells may be coloured already, and must be inert already. */
export function alignColumns(rows: readonly (readonly string[])[]): string {
  const widthOf = (cell: string): number => [...cell.replace(/\p{Cc}\[\d+m/gu, '')].length;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, widthOf(cell));
  }
  const pad = (cell: string, i: number): string => cell + ' '.repeat((widths[i] ?? 0) - widthOf(cell));
  return rows.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
