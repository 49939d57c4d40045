import type { Schema } from 'js-yaml';
import type { Json, JsonObject } from '../kube/json.js';

// Nearly all YAML is block maps and lists of one-line scalars, which this reads several times faster than js-yaml.
// It has no errors of its own: at anything else, valid or not, it gives up, and js-yaml has the last word.

/** The value of each document, or nothing if the text goes beyond the everyday subset. */
export function quickRead(source: string, schema: Schema): Json[] | undefined {
  if (UNUSUAL_CHARACTER.test(source)) return undefined;
  try {
    return new QuickReader(source, schema).documents();
  } catch (thrown) {
    if (thrown === GIVE_UP || thrown instanceof RangeError) return undefined;
    throw thrown;
  }
}

const GIVE_UP = new Error('beyond the everyday subset of YAML');
const MOST_DEPTH = 50;
/** The indentation at the end of a document, where every open block closes. */
const END = -1;

const UNUSUAL_CHARACTER = /[^\n -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const SPACES = / */y;
const REST_OF_LINE = /(?: +(?:#.*)?)?(?:\n|$)/y;
const EMPTY_LINE = / *(?:#.*)?\n| *(?:#.*)?$/y;
const DOCUMENT_MARK = /(?:---|\.\.\.)(?![^ \n])/y;
const DASH = /-(?![^ \n])/y;
const KEY = /(?:[\w/.$][\w./#@$-]{0,255}|"[^"\\\n]{0,255}"|'[^'\n]{0,255}')(?=:(?![^ \n]))/y;
const PLAIN = /(?:[^ \n\-?:,[\]{}#&*!|>'"%@`<]|-(?=[^ \n]))(?:[^ \n:]+|:(?=[^ \n])| +(?=[^ \n#]))*/y;
const PLAIN_IN_FLOW = /-?[\w/.$](?:[^ \n:,[\]{}?]+|:(?=[\w/])| +(?=\w))*/y;
/** Only the escapes that JSON shares. */
const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\(?:["\\/nrt]|u00[\da-f]{2})[^"\\\n]*)*"/y;
const SINGLE_QUOTED = /'[^'\n]*(?:''[^'\n]*)*'/y;
const LITERAL_HEADER = /\|-?\n/y;

class QuickReader {
  #at = 0;
  /** Of the line that the cursor is on, or of the content after a dash. */
  #indent = 0;

  constructor(
    private readonly source: string,
    private readonly schema: Schema,
  ) {}

  documents(): Json[] {
    const values: Json[] = [];
    this.#findContent();
    if (this.#indent !== END) values.push(this.#block(END, 0));
    while (this.#at < this.source.length) {
      if (this.#indent !== END || !this.source.startsWith('---', this.#at)) throw GIVE_UP;
      this.#at += 3;
      this.#nextLine();
      values.push(this.#indent === END ? null : this.#block(END, 0));
    }
    return values;
  }

  /** Each way to read a block leaves the cursor at the content of the next line. */
  #block(parentIndent: number, depth: number): Json {
    if (depth > MOST_DEPTH) throw GIVE_UP;
    if (this.#sees(DASH)) return this.#list(depth + 1);
    return this.#sees(KEY) ? this.#map(depth + 1) : this.#leaf(parentIndent, depth);
  }

  #map(depth: number): JsonObject {
    const indent = this.#indent;
    const map: JsonObject = {};
    while (this.#indent === indent) {
      const key = this.#key(map);
      if (this.#skip(REST_OF_LINE)) {
        this.#findContent();
        const hasChild = this.#indent > indent || (this.#indent === indent && this.#sees(DASH));
        map[key] = hasChild ? this.#block(indent, depth) : null;
      } else {
        this.#skip(SPACES);
        map[key] = this.#leaf(indent, depth);
      }
    }
    if (this.#indent > indent) throw GIVE_UP;
    return map;
  }

  #list(depth: number): Json[] {
    const indent = this.#indent;
    const list: Json[] = [];
    while (this.#indent === indent && this.#sees(DASH)) {
      const dash = this.#at++;
      if (this.#skip(REST_OF_LINE)) {
        this.#findContent();
      } else {
        this.#skip(SPACES);
        this.#indent += this.#at - dash;
      }
      list.push(this.#indent > indent ? this.#block(indent, depth) : null);
    }
    if (this.#indent > indent) throw GIVE_UP;
    return list;
  }

  #key(map: JsonObject): string {
    const text = this.#take(KEY);
    const key = text[0] === '"' || text[0] === "'" ? text.slice(1, -1) : text;
    if (key in map || (key === text && this.#resolve(text) !== text)) throw GIVE_UP;
    this.#at++;
    return key;
  }

  #leaf(parentIndent: number, depth: number): Json {
    if (this.source[this.#at] === '|' && parentIndent !== END) return this.#literal(parentIndent);
    const value = this.#inline(PLAIN, depth);
    this.#nextLine();
    return value;
  }

  #inline(plain: RegExp, depth: number): Json {
    switch (this.source[this.#at]) {
      case '"':
        return JSON.parse(this.#take(DOUBLE_QUOTED)) as string;
      case "'":
        return this.#take(SINGLE_QUOTED).slice(1, -1).replaceAll("''", "'");
      case '[': {
        const list: Json[] = [];
        this.#flow(']', depth, () => list.push(this.#inline(PLAIN_IN_FLOW, depth + 1)));
        return list;
      }
      case '{': {
        const map: JsonObject = {};
        this.#flow('}', depth, () => {
          const key = this.#key(map);
          this.#skip(SPACES);
          map[key] = this.#inline(PLAIN_IN_FLOW, depth + 1);
        });
        return map;
      }
      default:
        return this.#resolve(this.#take(plain));
    }
  }

  #flow(closer: string, depth: number, readEntry: () => void): void {
    if (depth > MOST_DEPTH) throw GIVE_UP;
    do {
      this.#at++;
      this.#skip(SPACES);
      if (this.source[this.#at] !== closer) readEntry();
      this.#skip(SPACES);
    } while (this.source[this.#at] === ',');
    if (this.source[this.#at++] !== closer) throw GIVE_UP;
  }

  #literal(parentIndent: number): string {
    const keepsBreak = this.#take(LITERAL_HEADER) === '|\n';
    const start = this.#at;
    const margin = this.#take(SPACES);
    if (margin.length <= parentIndent || this.#sees(REST_OF_LINE)) throw GIVE_UP;
    const { inside, outside } = patternsFor(margin);
    outside.lastIndex = start;
    this.#at = outside.exec(this.source)?.index ?? this.source.length;
    const text = this.source.slice(start, this.#at).replace(inside, '');
    let length = text.length;
    while (text[length - 1] === '\n') length--;
    this.#findContent();
    return text.slice(0, keepsBreak ? length + 1 : length);
  }

  #nextLine(): void {
    if (!this.#skip(REST_OF_LINE)) throw GIVE_UP;
    this.#findContent();
  }

  /** From the start of a line, passes blank lines and comments. */
  #findContent(): void {
    while (this.#at < this.source.length && this.#skip(EMPTY_LINE));
    const lineStart = this.#at;
    this.#skip(SPACES);
    this.#indent = this.#at - lineStart;
    if (this.#at === this.source.length || (this.#indent === 0 && this.#sees(DOCUMENT_MARK))) this.#indent = END;
    else if (this.source.startsWith('---', this.#at) || this.source.startsWith('...', this.#at)) throw GIVE_UP;
  }

  #resolve(plain: string): Json {
    return this.schema.resolveImplicitScalarTag(plain).value as Json;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.source);
  }

  #skip(pattern: RegExp): boolean {
    if (!this.#sees(pattern)) return false;
    this.#at = pattern.lastIndex;
    return true;
  }

  #take(pattern: RegExp): string {
    const start = this.#at;
    if (!this.#skip(pattern)) throw GIVE_UP;
    return this.source.slice(start, this.#at);
  }
}

const patternsByMargin = new Map<number, { inside: RegExp; outside: RegExp }>();

/** `inside` is the indentation of a literal's lines; `outside` is the first line that has less, and is not blank. */
function patternsFor({ length }: string): { inside: RegExp; outside: RegExp } {
  const patterns = patternsByMargin.get(length) ?? {
    inside: new RegExp(`^ {1,${length}}`, 'gm'),
    outside: new RegExp(`^ {0,${length - 1}}[^ \\n]`, 'gm'),
  };
  patternsByMargin.set(length, patterns);
  return patterns;
}
