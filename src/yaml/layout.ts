import { type DumpOptions, dump } from 'js-yaml';
import { isCollection, isPair, type Node, type Pair, type Scalar, visit, type YAMLMap } from 'yaml';
import type { Json } from '../kube/json.js';
import { WRITE_SCHEMA } from './dialects.js';

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export type Entry = [key: string, value: Json];
type WrittenPair = Pair<Node, Node | null>;

/** The stretch of a map between two pairs that stay, or one of its ends. */
export interface Gap {
  readonly previous?: WrittenPair;
  readonly removed: readonly WrittenPair[];
  readonly next?: WrittenPair;
  readonly added: readonly Entry[];
}

/** Longer than any indentation. Minified JSON would otherwise be searched back to its start for every edit. */
const LONGEST_LEAD = 2000;

/** Writes new text the way that a file writes its own: the same line ends, indentation, list style and quotes. */
export class Layout {
  readonly #text: string;
  readonly #lineEnd: string;
  readonly #step: string;
  readonly #indentsLists: boolean;

  constructor(text: string) {
    this.#text = text;
    this.#lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
    const [, outer = '', inner = '  '] = /^([ \t]*)(?:[^\s#-].*:|\{)\r?\n(\1[ \t]+)[^\s#-]/m.exec(text) ?? [];
    this.#step = inner.slice(outer.length);
    this.#indentsLists = !/^( *)[\w]+:\r?\n\1- /m.test(text);
  }

  /** Changes a short text where it stands. */
  retype({ range, type }: Scalar, value: string): Edit[] | undefined {
    const quote = { PLAIN: '', QUOTE_SINGLE: "'", QUOTE_DOUBLE: '"' }[String(type)];
    const isSafe = /^[\w./-]+$/.test(value) && (quote || this.#asYaml(value) === `${value}\n`);
    if (!range || quote === undefined || !isSafe) return undefined;
    return [{ start: range[0], end: range[1], text: quote + value + quote }];
  }

  fill(gap: Gap, map: YAMLMap): Edit[] {
    const [first] = map.items as WrittenPair[];
    if (!first) return [];
    return map.flow ? [this.#fillFlow(gap, first)] : this.#fillBlock(gap, first);
  }

  #fillBlock({ previous, removed, next, added }: Gap, first: WrittenPair): Edit[] {
    const indent = ' '.repeat(this.#lead(first).length);
    const lines = added.length ? this.#asYaml(Object.fromEntries(added)).replace(/\n$/, '').split('\n') : [];
    const block = (texts: string[]): string => texts.map((line) => (line && indent + line) + this.#lineEnd).join('');
    if (!previous && this.#lead(first).trim()) {
      // The first key shares its line with a list's dash, which has to stay.
      const end = next ? startOf(next) : this.#afterLine(removed.at(-1) ?? first);
      const text = block([...this.#commentsIn(startOf(first), end, removed), ...lines]) + (next ? indent : '');
      return [{ start: startOf(first), end, text: text.slice(indent.length) }];
    }
    const removals = removed.map((pair): Edit => {
      const [start, end] = [startOf(pair) - indent.length, this.#afterLine(pair)];
      return { start, end, text: block(this.#commentsIn(start, end, [pair])) };
    });
    const at = removals.at(-1)?.end ?? (previous ? this.#afterLine(previous) : this.#aboveComments(first));
    const lacksLineEnd = !removed.length && at > 0 && this.#text[at - 1] !== '\n';
    return [...removals, { start: at, end: at, text: (lacksLineEnd ? this.#lineEnd : '') + block(lines) }];
  }

  #fillFlow({ previous, removed, next, added }: Gap, first: WrittenPair): Edit {
    const indent = this.#lead(first).trim() ? undefined : this.#lead(first);
    const space = indent === undefined ? ' ' : this.#lineEnd + indent;
    const entries = added.map(([key, value]) => {
      const json = JSON.stringify(
        value,
        (_, part) => (typeof part === 'bigint' ? Number(part) : part),
        indent === undefined ? 0 : this.#step,
      );
      return `${JSON.stringify(key)}: ${json.replaceAll('\n', space)}`;
    });
    const last = removed.at(-1) ?? previous ?? first;
    const start = next || !previous ? startOf(removed[0] ?? next ?? first) : endOf(previous);
    const end = next ? startOf(next) : endOf(last);
    const comments = this.#commentsIn(start, end, removed).map(
      (comment) => ` ${comment}${this.#lineEnd}${indent ?? ' '.repeat(this.#lead(first).length)}`,
    );
    const items = next ? [...entries, ''] : previous ? ['', ...entries] : entries;
    return { start, end, text: comments.join('') + items.join(`,${space}`) };
  }

  #asYaml(value: Json): string {
    const options: DumpOptions = {
      schema: WRITE_SCHEMA,
      noRefs: true,
      skipInvalid: true,
      lineWidth: -1,
      quoteStyle: 'double',
      indent: Math.max(2, this.#step.length),
      seqNoIndent: !this.#indentsLists,
    };
    const text = dump(value, options);
    // A block scalar that keeps its last line breaks would swallow the blank lines after it.
    return /\|\d?\+$/m.test(text) ? dump(value, { ...options, forceQuotes: true }) : text;
  }

  /** What stands before the pair's key on its line. */
  #lead(pair: WrittenPair): string {
    const before = this.#text.slice(Math.max(0, startOf(pair) - LONGEST_LEAD), startOf(pair));
    return before.slice(before.lastIndexOf('\n') + 1);
  }

  #afterLine(pair: WrittenPair): number {
    const end = this.#text.indexOf('\n', endOf(pair) - 1);
    return end < 0 ? this.#text.length : end + 1;
  }

  /** A comment belongs to the key below it. */
  #aboveComments(pair: WrittenPair): number {
    let start = startOf(pair) - this.#lead(pair).length;
    while (start > 1) {
      const above = this.#text.lastIndexOf('\n', start - 2) + 1;
      if (!/^[ \t]+#/.test(this.#text.slice(above, start))) break;
      start = above;
    }
    return start;
  }

  /** The comments in a stretch that holds these pairs: each `#` that is in none of their scalars. */
  #commentsIn(start: number, end: number, pairs: readonly WrittenPair[]): string[] {
    let [outside, position] = ['', start];
    for (const node of pairs.flatMap(({ key, value }) => [key, value])) {
      visit(node, {
        Scalar: (_, { range, type }) => {
          if (!range) return;
          const isBlock = type?.startsWith('BLOCK');
          outside += `${this.#text.slice(position, isBlock ? this.#text.indexOf('\n', range[0]) : range[0])}${isBlock ? '\n' : ''}`;
          position = range[1];
        },
      });
    }
    return (outside + this.#text.slice(position, end)).match(/#[^\r\n]*/g) ?? [];
  }
}

const startOf = ({ key }: WrittenPair): number => key.range?.[0] ?? 0;

/** A block collection's own range takes in the comments after it, which may belong to the next key. */
function endOf(part: unknown): number {
  if (isPair(part)) return Math.max(endOf(part.key), endOf(part.value));
  if (isCollection(part) && !part.flow && part.items.length) return endOf(part.items.at(-1));
  return (part as Node | null)?.range?.[1] ?? 0;
}
