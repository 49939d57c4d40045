import { type Json, type JsonObject, sortedKeys } from '../kube/json.js';
import { STARTS_AS_TEXT, WRITE_SCHEMA } from './dialects.js';

// Laying out maps and lists is simple, and most of js-yaml's time. How to quote is not simple, so every scalar that is
// not plainly a word or a number is still left to `dump`. The bytes are those that `dump` alone would write.

type Dump = (value: Json) => string;

const ONE_WORD = new RegExp(String.raw`^${STARTS_AS_TEXT}[\w./#@=+-]*$`, 'i');
/** The two emoji mark a reference to a secret, and the state has many. */
const WORDS = /^(?:[\w/$🔐💬]|-\w)(?:[\w./#@=+${}()🔐💬-]|:(?=[\w/$])| (?=\w))*$/u;
/** Each resource has one. It starts like a number or a date, but has too many dashes for either. */
const UUID = /^\w+-\w+-\w+-\w+-\w+$/;
/** Spelt the same as a key and as a value. */
const PRINTABLE_ASCII = /^(?!---|\.\.\.)[ -~]*$/;
const NOT_PLAIN_LINES = /[^\n -~]|^[ \n]| $| \n|\n\n$|\.\.\./;
const LONGEST_REMEMBERED = 200;
const MOST_REMEMBERED = 10_000;
const spellings = new Map<string, string>();

export function quickWrite(value: Json, sortKeys: boolean, dump: Dump): string {
  /** `lead` starts the first line, where a dash may stand in for the indentation. An empty map gives nothing. */
  function writeMap(map: JsonObject, lead: string, indent: string): string {
    const keys = sortKeys ? sortedKeys(map) : Object.keys(map);
    const deeper = `${indent}  `;
    let text = '';
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index] ?? '';
      const child = map[key];
      if (child === undefined) continue;
      const start = text ? indent : lead;
      const name = spellings.get(key) ?? spell(key, dump);
      const block = name && typeof child === 'object' && writeBlock(child, deeper, deeper);
      if (block) {
        text += `${start}${name}:\n${block}`;
        continue;
      }
      const scalar = name && (inline(child, dump) ?? literal(child, deeper));
      text += scalar ? `${start}${name}: ${scalar}\n` : start + indented(dump({ [key]: child }), indent);
    }
    return text;
  }

  function writeBlock(block: JsonObject | Json[] | null, lead: string, indent: string): string {
    if (!Array.isArray(block)) return block ? writeMap(block, lead, indent) : '';
    let text = '';
    for (const item of block) {
      const start = text ? indent : lead;
      const nested = typeof item === 'object' && writeBlock(item, `${start}- `, `${indent}  `);
      const scalar = !nested && inline(item, dump);
      text += nested || (scalar ? `${start}- ${scalar}\n` : start + indented(dump([item]), indent));
    }
    return text;
  }

  return (typeof value === 'object' && writeBlock(value, '', '')) || dump(value);
}

/** A scalar, an empty list or an empty map as it stands after a key or a dash, if it is common and fits there. */
function inline(value: Json, dump: Dump): string | undefined {
  if (typeof value === 'string') return ONE_WORD.test(value) ? value : (spellings.get(value) ?? spell(value, dump));
  if (value === null || typeof value === 'boolean') return `${value}`;
  if (typeof value !== 'object') return Number.isSafeInteger(value) && !Object.is(value, -0) ? `${value}` : undefined;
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
  let spelling: string;
  if (ONE_WORD.test(text) || UUID.test(text) || (WORDS.test(text) && !looksTyped(text))) spelling = text;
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
