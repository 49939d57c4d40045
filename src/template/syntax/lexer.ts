import { refuse } from '../error.js';

type WordKind = 'field' | 'variable' | 'word' | 'number' | 'string' | 'rune' | 'symbol';

export interface Token {
  kind: WordKind | 'text' | 'open' | 'close' | 'end of template';
  text: string;
  offset: number;
  /** `.a .b` is two operands and `.a.b` one. */
  afterSpace: boolean;
}

/** The tokens of a template, with comments dropped and trim markers applied. */
export class Tokens {
  private readonly tokens: Token[] = [];
  private position = 0;

  constructor(private readonly source: string) {
    let offset = 0;
    while (offset < source.length) offset = this.scanTextAndAction(offset);
  }

  peek(ahead = 0): Token {
    const token = this.tokens[this.position + ahead];
    return token ?? { kind: 'end of template', text: '', offset: this.source.length, afterSpace: false };
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  /** Takes the next token if it is this keyword or symbol. */
  accept(text: string): boolean {
    const matches = this.peek().text === text;
    if (matches) this.position++;
    return matches;
  }

  expect(kind: Token['kind'], context: string): Token {
    const token = this.next();
    return token.kind === kind ? token : unexpected(token, context);
  }

  private scanTextAndAction(start: number): number {
    const { source } = this;
    const found = source.indexOf('{{', start);
    const open = found < 0 ? source.length : found;
    const trims = source[open + 2] === '-' && isSpace(source[open + 3]);
    let end = open;
    while (trims && end > start && isSpace(source[end - 1])) end--;
    if (end > start) this.push('text', start, end);
    if (found < 0) return open;
    const inside = open + (trims ? 4 : 2);
    return source.startsWith('/*', inside) ? this.skipComment(inside) : this.scanAction(open, inside);
  }

  private skipComment(offset: number): number {
    const end = this.source.indexOf('*/', offset + 2);
    if (end < 0) refuse('unclosed comment: "*/" is missing', { offset });
    return this.afterClose(end + 2) ?? refuse('a comment must end with "*/}}" or "*/ -}}"', { offset: end });
  }

  private scanAction(open: number, inside: number): number {
    this.push('open', open, open + 2);
    for (let offset = inside; offset < this.source.length; ) {
      const after = this.afterClose(offset);
      if (after !== undefined) {
        this.push('close', offset, offset);
        return after;
      }
      offset = isSpace(this.source[offset]) ? offset + 1 : this.scanWord(offset);
    }
    return refuse('unclosed action: "}}" is missing', { offset: open });
  }

  /** Where text resumes, if an action closes at `offset`. */
  private afterClose(offset: number): number | undefined {
    if (this.source.startsWith('}}', offset)) return offset + 2;
    if (!isSpace(this.source[offset]) || !this.source.startsWith('-}}', offset + 1)) return undefined;
    let end = offset + 4;
    while (isSpace(this.source[end])) end++;
    return end;
  }

  private scanWord(offset: number): number {
    for (const [kind, pattern] of WORDS) {
      pattern.lastIndex = offset;
      if (!pattern.test(this.source)) continue;
      const end = pattern.lastIndex;
      if (kind === 'field' || kind === 'variable' || kind === 'word') this.checkNameEnds(end);
      this.push(kind, offset, end);
      return end;
    }
    const character = String.fromCodePoint(this.source.codePointAt(offset) ?? 0);
    if ('"`\''.includes(character)) refuse(`unterminated quotation: the closing ${character} is missing`, { offset });
    return refuse(`unexpected ${JSON.stringify(character)} in action`, { offset });
  }

  private checkNameEnds(offset: number): void {
    const character = this.source[offset];
    if (character === undefined || ' \t\r\n.,|:()'.includes(character) || this.source.startsWith('}}', offset)) return;
    const advice = character === '-' ? '; read a key that has a dash with index, as in: index .Params "a-b"' : '';
    refuse(`bad character ${JSON.stringify(character)} after a name${advice}`, { offset });
  }

  private push(kind: Token['kind'], offset: number, end: number): void {
    this.tokens.push({
      kind,
      text: this.source.slice(offset, end),
      offset,
      afterSpace: isSpace(this.source[offset - 1]),
    });
  }
}

export function unexpected({ kind, text, offset }: Token, context: string): never {
  const found = kind === 'end of template' ? kind : JSON.stringify(kind === 'close' ? '}}' : text.slice(0, 40));
  return refuse(`unexpected ${found} in ${context}`, { offset });
}

const isSpace = (character: string | undefined): boolean =>
  character === ' ' || character === '\n' || character === '\t' || character === '\r';

// A number is taken generously here and judged in literals.ts.
const WORDS: readonly (readonly [WordKind, RegExp])[] = [
  ['number', /(?:[+-]\.?|\.?\d)(?:\w|\.|(?<=[eEpP])[+-]|[+-](?=[\d.]+i))*/y],
  ['field', /\.\w*(?![\w\x80-\uffff])/y],
  ['variable', /\$\w*(?![\w\x80-\uffff])/y],
  ['word', /\w+(?![\w\x80-\uffff])/y],
  ['symbol', /:=|[=|(),]/y],
  ['string', /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"|`[^`]*`/y],
  ['rune', /'[^'\\\n]*(?:\\[^\n][^'\\\n]*)*'/y],
  // Names beyond ASCII come last, since these patterns take milliseconds to compile.
  ['field', /\.[\p{L}\p{Nd}_]*/uy],
  ['variable', /\$[\p{L}\p{Nd}_]*/uy],
  ['word', /[\p{L}\p{Nd}_]+/uy],
];
