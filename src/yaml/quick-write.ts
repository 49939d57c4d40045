import { compareBytes, isObject, type Json, type JsonObject } from '../kube/json.js';
import { WRITE_SCHEMA } from './dialects.js';

// Laying out maps and lists is simple, and most of js-yaml's time. How to quote is not simple, so every scalar that is
// not plainly a word or a number is still left to `dump`. The bytes are those that `dump` alone would write.

type Dump = (value: Json) => string;

/** The two emoji mark a reference to a secret, and the state has many. */
const WORDS = /^(?:[\w/$🔐💬]|-\w)(?:[\w./#@=+${}()🔐💬-]|:(?=[\w/$])| (?=\w))*$/u;
/** Spelt the same as a key and as a value. */
const PRINTABLE_ASCII = /^(?!---|\.\.\.)[ -~]*$/;
const NOT_PLAIN_LINES = /[^\n -~]|^[ \n]| $| \n|\n\n$|\.\.\./;
const LONGEST_REMEMBERED = 200;
const MOST_REMEMBERED = 10_000;
const spellings = new Map<string, string>();

export function quickWrite(value: Json, sortKeys: boolean, dump: Dump): string {
  /** `lead` starts the first line, where a dash may stand in for the indentation. */
  function writeMap(map: JsonObject, lead: string, indent: string): string {
    const keys = Object.keys(map);
    const deeper = `${indent}  `;
    let text = '';
    for (const key of sortKeys ? keys.sort(compareBytes) : keys) {
      const child = map[key];
      if (child === undefined) continue;
      const start = text ? indent : lead;
      const name = spell(key, dump);
      if (name && isFilled(child)) {
        text += `${start}${name}:\n${writeBlock(child, deeper, deeper)}`;
        continue;
      }
      const scalar = name && (inline(child, dump) ?? literal(child, deeper));
      text += scalar ? `${start}${name}: ${scalar}\n` : start + indented(dump({ [key]: child }), indent);
    }
    return text;
  }

  function writeBlock(block: JsonObject | Json[], lead: string, indent: string): string {
    if (!Array.isArray(block)) return writeMap(block, lead, indent);
    let text = '';
    for (const item of block) {
      const start = text ? indent : lead;
      const scalar = inline(item, dump);
      if (scalar) text += `${start}- ${scalar}\n`;
      else if (isFilled(item)) text += writeBlock(item, `${start}- `, `${indent}  `);
      else text += start + indented(dump([item]), indent);
    }
    return text;
  }

  return isFilled(value) ? writeBlock(value, '', '') : dump(value);
}

function isFilled(value: Json): value is JsonObject | Json[] {
  if (Array.isArray(value)) return value.length > 0;
  if (isObject(value)) for (const key in value) if (value[key] !== undefined) return true;
  return false;
}

/** The value as it stands after a key or a dash, if it is of a common kind and fits there. */
function inline(value: Json, dump: Dump): string | undefined {
  if (typeof value === 'string') return spell(value, dump);
  if (value === null || typeof value === 'boolean') return `${value}`;
  if (typeof value !== 'object') return Number.isSafeInteger(value) && !Object.is(value, -0) ? `${value}` : undefined;
  if (isFilled(value)) return undefined;
  return Array.isArray(value) ? '[]' : '{}';
}

/** Lines of plain text, as a block that stands after a key. */
function literal(value: Json, indent: string): string | undefined {
  if (typeof value !== 'string' || !value.includes('\n') || NOT_PLAIN_LINES.test(value)) return undefined;
  const [header, lines] = value.endsWith('\n') ? ['|', value.slice(0, -1)] : ['|-', value];
  return indented(`${header}\n${lines}`, indent);
}

function spell(text: string, dump: Dump): string | undefined {
  if (text.length > LONGEST_REMEMBERED) return undefined;
  let spelling = spellings.get(text);
  if (spelling) return spelling;
  if (WORDS.test(text) && !looksTyped(text)) spelling = text;
  else if (PRINTABLE_ASCII.test(text)) spelling = dump([text]).slice('- '.length, -1);
  else return undefined;
  if (spellings.size >= MOST_REMEMBERED) spellings.clear();
  spellings.set(text, spelling);
  return spelling;
}

function looksTyped(text: string): boolean {
  const first = text.charAt(0);
  return WRITE_SCHEMA.implicitScalarTags.some(
    (tag) => (tag.implicitFirstChars?.includes(first) ?? true) && tag.checkPattern(text),
  );
}

/** Moves all but the first line in. The mark that ends a document after kept blank lines is not needed, and would end ours. */
function indented(text: string, indent: string): string {
  return text.replace(/\n\.\.\.\n$/, '\n').replace(/\n(?=[^\n])/g, `\n${indent}`);
}
