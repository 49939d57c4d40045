import { isObject } from '../kube/json.js';
import { inert } from './terminal-text.js';

/** Indented JSON that keeps large integers exact, and is safe to show on a terminal. */
export function jsonText(value: unknown): string {
  return `${inert(write(value, '\n'))}\n`;
}

function write(value: unknown, lineBreak: string): string {
  const inner = `${lineBreak}  `;
  const block = (items: string[]): string => (items.length ? inner + items.join(`,${inner}`) + lineBreak : '');
  if (Array.isArray(value)) return `[${block(value.map((item) => write(item, inner)))}]`;
  if (!isObject(value)) return typeof value === 'bigint' ? `${value}` : JSON.stringify(value ?? null);
  const members = Object.entries(value).filter(([, child]) => child !== undefined);
  return `{${block(members.map(([key, child]) => `${JSON.stringify(key)}: ${write(child, inner)}`))}}`;
}
