import type { Schema } from 'js-yaml';
import { clone, type Json, type JsonObject } from '../kube/json.js';
import type { PositionNode, ScalarStyle } from './positions.js';

// Nearly all YAML is block maps and lists of one-line scalars, which this reads several times faster than js-yaml.
// It has no errors of its own: at anything else, valid or not, it gives up, and js-yaml has the last word.

/**
 * The value of each document, or nothing if the text goes beyond the everyday subset. Given `trees`, also adds the
 * positions of each document to it.
 */
export function quickRead(source: string, schema: Schema, trees?: PositionNode[]): Json[] | undefined {
  if (UNUSUAL_CHARACTER.test(source)) return undefined;
  try {
    return new QuickReader(source, schema).documents(trees);
  } catch (thrown) {
    if (thrown === GIVE_UP || thrown instanceof RangeError) return undefined;
    throw thrown;
  }
}

const GIVE_UP = new Error('beyond the everyday subset of YAML');
const MOST_DEPTH = 50;
/** How much text aliases may repeat. Only js-yaml's way of reading counts their values against the real limit. */
const MOST_ALIASED_LENGTH = 50_000;
/** The indentation at the end of a document, where every open block closes. */
const END = -1;

const UNUSUAL_CHARACTER = /[^\t\n -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const SPACE = 0x20;
const REST_OF_LINE = /(?: +(?:#.*)?)?(?:\n|$)/y;
const EMPTY_LINE = /.*\n?/y;
const ANCHOR = /&\w+(?=\n| +[^ &])/y;
const ALIAS = /\*\w+/y;
const DOCUMENT_MARK = /(?:---|\.\.\.)(?![^ \n])/y;
const DASH = /-(?![^ \n])/y;
const KEY = /(?:[\w/.$][\w./#@$-]{0,255}|"[^"\\\n]{0,255}"|'[^'\n]{0,255}')(?=:(?![^ \n]))/y;
/** As in JSON, no space need follow a quoted key. */
const KEY_IN_FLOW = new RegExp(String.raw`${KEY.source}|"[^"\\\n]{0,255}"(?=:)`, 'y');
const PLAIN = /(?:[^ \t\n\-?:,[\]{}#&*!|>'"%@`<]|-(?=[^ \n]))(?:[^ \t\n:]+|:(?=[^ \n])| +(?=[^ \n#]))*/y;
const PLAIN_IN_FLOW = /-?[\w/.$](?:[^ \t\n:,[\]{}?]+|:(?=[\w/])| +(?=\w))*/y;
/** Only the escapes that JSON shares. */
const QUOTED = /"[^"\\\t\n]*(?:\\(?:["\\/nrt]|u00[\da-f]{2})[^"\\\t\n]*)*"|'[^'\n]*(?:''[^'\n]*)*'/y;
const SMALL_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const LITERAL_HEADER = /\|-?\n/y;

/** Where to note a value's position, if positions are wanted. */
type Place = PositionNode | undefined;

class QuickReader {
  #at = 0;
  /** Of the line that the cursor is on, or of the content after a dash. */
  #indent = 0;
  #anchors: Map<string, { value: Json; node: Place; length: number }> | undefined;
  #aliasedLength = 0;

  constructor(
    private readonly source: string,
    private readonly schema: Schema,
  ) {}

  documents(trees: PositionNode[] | undefined): Json[] {
    const values: Json[] = [];
    const readDocument = (): void => {
      const node = trees && emptyNode();
      if (node) trees.push(node);
      this.#anchors = undefined;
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
    if (this.#seesDash()) return this.#list(depth + 1, node);
    return this.#sees(KEY) ? this.#map(depth + 1, node) : this.#leaf(parentIndent, depth, node);
  }

  #map(depth: number, node: Place): JsonObject {
    this.#open(node);
    const indent = this.#indent;
    const map: JsonObject = {};
    while (this.#indent === indent) {
      const child = node && emptyNode();
      const key = this.#key(KEY, map, node, child);
      map[key] = this.#valueOfKey(indent, depth, child);
    }
    if (this.#indent > indent) throw GIVE_UP;
    return map;
  }

  #valueOfKey(indent: number, depth: number, node: Place): Json {
    if (this.#leaveLine()) {
      const hasChild = this.#indent > indent || (this.#indent === indent && this.#seesDash());
      return hasChild ? this.#block(indent, depth, node) : null;
    }
    this.#skipSpaces();
    return this.source[this.#at] === '&' ? this.#anchored(indent, depth, node) : this.#leaf(indent, depth, node);
  }

  /** An anchored value that holds an alias could grow without bound, or hold itself. */
  #anchored(indent: number, depth: number, node: Place): Json {
    const [start, aliasedBefore] = [this.#at, this.#aliasedLength];
    const name = this.#take(ANCHOR).slice(1);
    const value = this.#valueOfKey(indent, depth, node);
    this.#anchors ??= new Map();
    if (this.#aliasedLength > aliasedBefore || this.#anchors.has(name)) throw GIVE_UP;
    this.#anchors.set(name, { value, node, length: this.#at - start });
    return value;
  }

  #alias(node: Place): Json {
    const anchored = this.#anchors?.get(this.#take(ALIAS).slice(1));
    if (!anchored) throw GIVE_UP;
    this.#aliasedLength += anchored.length;
    if (this.#aliasedLength > MOST_ALIASED_LENGTH) throw GIVE_UP;
    if (node) Object.assign(node, anchored.node);
    return clone(anchored.value);
  }

  #list(depth: number, node: Place): Json[] {
    this.#open(node);
    const indent = this.#indent;
    const list: Json[] = [];
    while (this.#indent === indent && this.#seesDash()) {
      const dash = this.#at++;
      if (!this.#leaveLine()) {
        this.#skipSpaces();
        this.#indent += this.#at - dash;
      }
      const item = addItem(node);
      list.push(this.#indent > indent ? this.#block(indent, depth, item) : null);
    }
    if (this.#indent > indent) throw GIVE_UP;
    return list;
  }

  #key(pattern: RegExp, map: JsonObject, node: Place, value: Place): string {
    const start = this.#at;
    const text = this.#take(pattern);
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
    if (first === '*') return this.#alias(node);
    const isQuoted = first === '"' || first === "'";
    const text = this.#take(isQuoted ? QUOTED : plain);
    this.#mark(node, start, isQuoted ? 'quoted' : 'plain');
    if (!isQuoted) return this.#resolve(text);
    if (first === "'") return text.slice(1, -1).replaceAll("''", "'");
    return text.includes('\\') ? (JSON.parse(text) as string) : text.slice(1, -1);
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
      const key = this.#key(KEY_IN_FLOW, map, node, child);
      this.#skipSpaces();
      map[key] = this.#inline(PLAIN_IN_FLOW, depth, child);
    });
    return map;
  }

  #flow(closer: string, depth: number, readEntry: () => void): void {
    if (depth > MOST_DEPTH) throw GIVE_UP;
    do {
      this.#at++;
      this.#skipSpaces();
      if (this.source[this.#at] !== closer) readEntry();
      this.#skipSpaces();
    } while (this.source[this.#at] === ',');
    if (this.source[this.#at++] !== closer) throw GIVE_UP;
  }

  #literal(parentIndent: number, node: Place): string {
    const keepsBreak = this.#take(LITERAL_HEADER) === '|\n';
    const start = this.#at;
    this.#skipSpaces();
    const margin = this.#at - start;
    if (margin <= parentIndent || this.#sees(REST_OF_LINE)) throw GIVE_UP;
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
    if (!this.#leaveLine()) throw GIVE_UP;
  }

  /** Moves to the next content, unless this line has more than a comment left. */
  #leaveLine(): boolean {
    if (this.source[this.#at] === '\n') this.#at++;
    else if (!this.#skip(REST_OF_LINE)) return false;
    this.#findContent();
    return true;
  }

  /** From the start of a line, passes blank lines and comments. */
  #findContent(): void {
    let first: string | undefined;
    do {
      const lineStart = this.#at;
      this.#skipSpaces();
      this.#indent = this.#at - lineStart;
      first = this.source[this.#at];
    } while ((first === '\n' || first === '#') && this.#skip(EMPTY_LINE));
    if (first === undefined) this.#indent = END;
    else if ((first === '-' || first === '.') && this.source.startsWith(first.repeat(3), this.#at)) {
      if (this.#indent > 0 || !this.#sees(DOCUMENT_MARK)) throw GIVE_UP;
      this.#indent = END;
    }
  }

  #open(node: Place): void {
    if (!node) return;
    node.start = node.end = this.#at;
    node.style = undefined;
    node.children = new Map();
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

  #seesDash(): boolean {
    return this.source[this.#at] === '-' && this.#sees(DASH);
  }

  #skipSpaces(): void {
    const { source } = this;
    let at = this.#at;
    while (at < source.length && source.charCodeAt(at) === SPACE) at++;
    this.#at = at;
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
    pattern.lastIndex = start;
    if (!pattern.test(this.source)) throw GIVE_UP;
    this.#at = pattern.lastIndex;
    return this.source.slice(start, this.#at);
  }
}

const emptyNode = (): PositionNode => ({ start: -1, end: -1, style: 'plain', children: undefined });

function addItem(list: Place): Place {
  const value = list && emptyNode();
  if (value) list.children?.set(list.children.size, { value });
  return value;
}

const patternsByMargin = new Map<number, { inside: RegExp; outside: RegExp }>();

/** `inside` is the indentation of a literal's lines; `outside` is the first line that has less, and is not blank. */
function patternsFor(length: number): { inside: RegExp; outside: RegExp } {
  const patterns = patternsByMargin.get(length) ?? {
    inside: new RegExp(`^ {1,${length}}`, 'gm'),
    outside: new RegExp(`^ {0,${length - 1}}[^ \\n]`, 'gm'),
  };
  patternsByMargin.set(length, patterns);
  return patterns;
}
