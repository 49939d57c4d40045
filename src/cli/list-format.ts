import { Option } from 'commander';
import { boxedTable } from '../report/boxed-table.js';
import { jsonText } from '../report/json-text.js';

export type ListFormat = 'table' | 'json';

export const listFormatOption = (): Option =>
  new Option('-f, --format <format>', 'the form of the list').choices(['table', 'json']).default('table');

/** The keys of the rows are the table's headings. */
export function listAsText(
  rows: readonly Record<string, string | string[]>[],
  format: ListFormat,
  noun: string,
): string {
  if (format === 'json') return jsonText(rows);
  if (!rows[0]) return `No ${noun} found\n`;
  const cells = rows.map((row) => Object.values(row).map((cell) => [cell].flat().join(', ')));
  return boxedTable(Object.keys(rows[0]), cells);
}
