import { isObject, type Json, sortedEntries } from '../kube/json.js';
import { wellFormed } from '../template/go/bytes.js';
import { writeYaml } from './write.js';

/** KYAML, Kubernetes' strict subset of YAML: braces and brackets, quoted text, trailing commas. */
export function writeKyamlDocuments(values: readonly Json[]): string {
  return values.map((value) => `---\n${write(value, '')}\n`).join('');
}

function write(value: Json, indent: string): string {
  const inner = `${indent}  `;
  if (typeof value === 'string') return writeText(value, inner);
  if (Array.isArray(value)) {
    if (value.every(isObject)) return `[${value.map((item) => write(item, indent)).join(', ')}]`;
    return `[\n${value.map((item) => `${inner}${write(item, inner)},\n`).join('')}${indent}]`;
  }
  if (!isObject(value)) return writeYaml(value).trimEnd();
  const lines = sortedEntries(value).flatMap(([key, child]) =>
    child === undefined ? [] : [`${inner}${writeKey(key)}: ${write(child, inner)},\n`],
  );
  return lines.length ? `{\n${lines.join('')}${indent}}` : '{}';
}

function writeKey(key: string): string {
  const isWord = /^[A-Za-z_][\w./-]*$/.test(key) && !/^(?:y|n|yes|no|on|off|true|false|null)$/i.test(key);
  return isWord ? key : quote(key);
}

/** Several lines stay several lines: each ends in an escaped break, and a backslash guards its leading space. */
function writeText(text: string, indent: string): string {
  if (!text.includes('\n')) return quote(text);
  const lines = text.split(/(?<=\n)/).map((line) => quote(line).slice(1, -1));
  return `"\\\n${lines.map((line) => `${indent}${line.startsWith(' ') ? '\\' : ' '}${line}\\\n`).join('')}${indent}"`;
}

function quote(text: string): string {
  // JSON leaves these bare, but YAML 1.1 refuses them or takes them for line breaks.
  return JSON.stringify(wellFormed(text)).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
