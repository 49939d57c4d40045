import { inertLine } from './terminal-text.js';

/** A table drawn as score-k8s draws it, for the scripts that read its lists. */
export function boxedTable(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const cells = [headings.map((heading) => heading.toUpperCase()), ...rows].map((row) => row.map(inertLine));
  const widths = headings.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const rule = `+${widths.map((width) => '-'.repeat(width + 2)).join('+')}+\n`;
  const line = (row: string[], index: number): string => {
    const padded = widths.map((width, column) => {
      const cell = row[column] ?? '';
      return (index === 0 ? cell.padStart((width + cell.length) >> 1) : cell).padEnd(width);
    });
    return `| ${padded.join(' | ')} |\n`;
  };
  return rule + cells.map(line).join(rule) + rule;
}
