import type { Schema } from 'js-yaml';
import type { Json, JsonObject } from '../kube/json.js';
import type { PositionNode, ScalarStyle } from './positions.js';

// Nearly all YAML is block maps and lists of one-line scalars, which this reads several times faster than js-yaml.
// It has no errors of its own: at anything else, valid or not, it gives up, and js-yaml has the last word.

/**
 * The value of each document, or nothing if the text goes beyond the everyday subset. Given `trees`, also adds the
 * positions of each document to it.
 */
export function quickRead(source: string, schema: Schema, trees?: PositionNode[]): Json[] | undefined {
  if (UNUSUAL_CHARACTER.test(source) || /\p{Cs}/u.test(source)) return undefined;
  try {
    return new QuickReader(source, schema).documents(trees);
  } catch (thrown) {
    if (thrown === GIVE_UP || thrown instanceof RangeError) return undefined;
    throw thrown;
  }
}

const GIVE_UP = new Error('beyond the everyday subset of YAML');
const MOST_DEPTH = 50;
/** The indentation at the end of a document, where every open block closes. */
const END = -1;

const UNUSUAL_CHARACTER = /[^\n -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const SPACES = / */y;
const REST_OF_LINE = /(?: +(?:#.*)?)?(?:\n|$)/y;
const EMPTY_LINE = / *(?:#.*)?\n| *(?:#.*)?$/y;
const DOCUMENT_MARK = /(?:---|\.\.\.)(?![^ \n])/y;
const DASH = /-(?![^ \n])/y;
const KEY = /(?:[\w/.$][\w./#@$-]{0,255}|"[^"\\\n]{0,255}"|'[^'\n]{0,255}')(?=:(?![^ \n]))/y;
const PLAIN = /(?:[^ \n\-?:,[\]{}#&*!|>'"%@`<]|-(?=[^ \n]))(?:[^ \n:]+|:(?=[^ \n])| +(?=[^ \n#]))*/y;
const PLAIN_IN_FLOW = /-?[\w/.$](?:[^ \n:,[\]{}?]+|:(?=[\w/])| +(?=\w))*/y;
/** Only the escapes that JSON shares. */
const QUOTED = /"[^"\\\n]*(?:\\(?:["\\/nrt]|u00[\da-f]{2})[^"\\\n]*)*"|'[^'\n]*(?:''[^'\n]*)*'/y;
const SMALL_INTEGER = /^[1-9]\d{0,14}$/;
const LITERAL_HEADER = /\|-?\n/y;

/** Where to note a value's position, if positions are wanted. */
type Place = PositionNode | undefined;

class QuickReader {
  #at = 0;
  /** Of the line that the cursor is on, or of the content after a dash. */
  #indent = 0;

  constructor(
    private readonly source: string,
    private readonly schema: Schema,
  ) {}

  documents(trees: PositionNode[] | undefined): Json[] {
    const values: Json[] = [];
    const readDocument = (): void => {
      const node = trees && emptyNode();
      if (node) trees.push(node);
      values.push(this.#indent === END ? null : this.#block(END, 0, node));
    };
    this.#findContent();
    if (this.#indent !== END) readDocument();
    while (this.#at < this.source.length) {
      if (this.#indent !== END || !this.source.startsWith('---', this.#at)) throw GIVE_UP;
      this.#at += 3;
      this.#nextLine();
      readDocument();
    }
    return values;
  }

  /** Each way to read a block leaves the cursor at the content of the next line. */
  #block(parentIndent: number, depth: number, node: Place): Json {
    if (depth > MOST_DEPTH) throw GIVE_UP;
    if (this.#sees(DASH)) return this.#list(depth + 1, node);
    return this.#sees(KEY) ? this.#map(depth + 1, node) : this.#leaf(parentIndent, depth, node);
  }

  #map(depth: number, node: Place): JsonObject {
    this.#open(node);
    const indent = this.#indent;
    const map: JsonObject = {};
    while (this.#indent === indent) {
      const child = node && emptyNode();
      const key = this.#key(map, node, child);
      if (this.#skip(REST_OF_LINE)) {
        this.#findContent();
        const hasChild = this.#indent > indent || (this.#indent === indent && this.#sees(DASH));
        map[key] = hasChild ? this.#block(indent, depth, child) : null;
      } else {
        this.#skip(SPACES);
        map[key] = this.#leaf(indent, depth, child);
      }
    }
    if (this.#indent > indent) throw GIVE_UP;
    return map;
  }

  #list(depth: number, node: Place): Json[] {
    this.#open(node);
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
      const item = addItem(node);
      list.push(this.#indent > indent ? this.#block(indent, depth, item) : null);
    }
    if (this.#indent > indent) throw GIVE_UP;
    return list;
  }

  #key(map: JsonObject, node: Place, value: Place): string {
    const start = this.#at;
    const text = this.#take(KEY);
    const key = text[0] === '"' || text[0] === "'" ? text.slice(1, -1) : text;
    if (key in map || (key === text && this.#resolve(text) !== text)) throw GIVE_UP;
    if (value) {
      const keyNode = emptyNode();
      this.#mark(keyNode, start, key === text ? 'plain' : 'quoted');
      node?.children?.set(key, { key: keyNode, value });
    }
    this.#at++;
    return key;
  }

  #leaf(parentIndent: number, depth: number, node: Place): Json {
    if (this.source[this.#at] === '|' && parentIndent !== END) return this.#literal(parentIndent, node);
    const value = this.#inline(PLAIN, depth, node);
    this.#nextLine();
    return value;
  }

  #inline(plain: RegExp, depth: number, node: Place): Json {
    const start = this.#at;
    const first = this.source[start];
    if (first === '[') return this.#flowList(depth + 1, node);
    if (first === '{') return this.#flowMap(depth + 1, node);
    const isQuoted = first === '"' || first === "'";
    const text = this.#take(isQuoted ? QUOTED : plain);
    this.#mark(node, start, isQuoted ? 'quoted' : 'plain');
    if (!isQuoted) return this.#resolve(text);
    return first === '"' ? (JSON.parse(text) as string) : text.slice(1, -1).replaceAll("''", "'");
  }

  #flowList(depth: number, node: Place): Json[] {
    const list: Json[] = [];
    this.#open(node);
    this.#flow(']', depth, () => list.push(this.#inline(PLAIN_IN_FLOW, depth, addItem(node))));
    return list;
  }

  #flowMap(depth: number, node: Place): JsonObject {
    const map: JsonObject = {};
    this.#open(node);
    this.#flow('}', depth, () => {
      const child = node && emptyNode();
      const key = this.#key(map, node, child);
      this.#skip(SPACES);
      map[key] = this.#inline(PLAIN_IN_FLOW, depth, child);
    });
    return map;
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

  #literal(parentIndent: number, node: Place): string {
    const keepsBreak = this.#take(LITERAL_HEADER) === '|\n';
    const start = this.#at;
    const margin = this.#take(SPACES);
    if (margin.length <= parentIndent || this.#sees(REST_OF_LINE)) throw GIVE_UP;
    const { inside, outside } = patternsFor(margin);
    outside.lastIndex = start;
    this.#at = outside.exec(this.source)?.index ?? this.source.length;
    if (this.source[this.#at - 1] === ' ') throw GIVE_UP;
    this.#mark(node, start, 'block');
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

  #open(node: Place): void {
    if (node) Object.assign(node, { start: this.#at, end: this.#at, style: undefined, children: new Map() });
  }

  /** Notes the scalar between `start` and the cursor, less its quotes. */
  #mark(node: Place, start: number, style: ScalarStyle): void {
    if (!node) return;
    const quote = style === 'quoted' ? 1 : 0;
    node.start = start + quote;
    node.end = this.#at - quote;
    node.style = style;
  }

  #resolve(plain: string): Json {
    if (SMALL_INTEGER.test(plain)) return Number(plain);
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

const emptyNode = (): PositionNode => ({ start: -1, end: -1, style: 'plain' });

function addItem(list: Place): Place {
  const value = list && emptyNode();
  if (value) list.children?.set(list.children.size, { value });
  return value;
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
