import { type Finding, formatLocation } from '../findings/finding.js';
import { inert, inertLine, type Palette } from './terminal-text.js';

export interface TextOptions {
  palette: Palette;
  /** The line to show under a finding, if it can be read and holds no secret. */
  sourceLine(finding: Finding): string | undefined;
}

export function findingAsText(finding: Finding, { palette, sourceLine }: TextOptions): string {
  const paint = { error: palette.red, warning: palette.yellow, note: palette.cyan }[finding.severity];
  const subject = [finding.object && `${finding.object.kind}/${finding.object.name}`, finding.field].filter(Boolean);
  const place = [formatLocation(finding), subject.join(' ')].filter(Boolean).join('  ');
  const lines = [
    `${paint(palette.bold(finding.severity))}: ${indented(finding.message)} ${palette.dim(`[${finding.rule}]`)}`,
  ];
  if (place) lines.push(`  ${inertLine(place)}`);
  const source = sourceLine(finding);
  if (source !== undefined) lines.push(...codeFrame(finding, source, paint));
  if (finding.help) lines.push(`  ${palette.bold('help')}: ${indented(finding.help)}`);
  return `${lines.join('\n')}\n`;
}

const indented = (text: string): string => inert(text).replaceAll('\n', '\n    ');

function codeFrame({ line, column, length = 1 }: Finding, source: string, paint: (text: string) => string): string[] {
  const show = (text: string): string => inertLine(text).replaceAll('\t', ' ');
  const frame = [`  ${line} | ${show(source)}`];
  if (column) {
    const margin = ' '.repeat(show(source.slice(0, column - 1)).length);
    frame.push(`  ${' '.repeat(String(line).length)} | ${margin}${paint('^'.repeat(length))}`);
  }
  return frame;
}
