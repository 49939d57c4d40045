import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { YAML_LIMITS } from './limits.js';

// Inside quotes and brackets go-yaml lets a line start in any column, and people rely on it: a closing `]` under its
// key is common. The standard forbids that, so we parse a copy in which such lines are indented.

export interface Reindented {
  readonly text: string;
  /** Where an offset of `text` stands in the original. */
  originalOffset(offset: number): number;
}

/** Each under-indented line costs one more parse of its document. This bounds their sum, in characters. */
const MOST_REPARSED = 200_000_000;

const parse = (text: string): Event[] => parseEvents(text, { maxDepth: YAML_LIMITS.depth });

/** The parser's events, with offsets into `source`. Throws as the parser does. */
export function parseLeniently(source: string): Event[] {
  try {
    return parse(source);
  } catch (error) {
    if (!isUnderIndented(error)) throw error;
  }
  const { text, originalOffset } = reindent(source);
  const events = parse(text);
  for (const event of events as unknown as Record<string, unknown>[]) {
    for (const [key, offset] of Object.entries(event)) {
      if (typeof offset === 'number' && offset > 0 && /^start$|Start$|End$/.test(key))
        event[key] = originalOffset(offset);
    }
  }
  return events;
}

export function reindent(source: string): Reindented {
  const budget = { characters: MOST_REPARSED };
  const documents = source.split(/^(?=---(?:\s|$))/m).map((document) => document.split(/(?<=\n)/));
  const lines: string[] = [];
  /** For each indented line, where its padding starts in the copy, and all padding up to its end. */
  const shifts: { start: number; total: number }[] = [];
  let [offset, total] = [0, 0];
  for (const document of documents) {
    for (const [index, line] of reindentDocument(document, budget).entries()) {
      const padding = line.length - (document[index]?.length ?? 0);
      total += padding;
      if (padding) shifts.push({ start: offset, total });
      offset += line.length;
      lines.push(line);
    }
  }
  return { text: lines.join(''), originalOffset: (at) => at - shiftAt(at, shifts) };
}

function reindentDocument(original: readonly string[], budget: { characters: number }): string[] {
  const lines = [...original];
  const deepest = original.reduce((most, line) => Math.max(most, line.search(/[^ ?:-]|$/)), 0);
  const padding = ' '.repeat(Math.min(deepest, 2 * YAML_LIMITS.depth) + 1);
  for (let last = -1; budget.characters > 0; ) {
    const text = lines.join('');
    const error = errorIn(text);
    const line = error?.mark?.line ?? -1;
    if (!error) break;
    if (!isUnderIndented(error) || line <= last || line >= lines.length) {
      // A quote or bracket that never closes shows best where it first swallows a line, so that line is left to fail.
      return line <= last + 1 || error.reason.includes('unexpected end')
        ? withoutLastRun(lines, original, last)
        : lines;
    }
    budget.characters -= text.length;
    lines[line] = padding + lines[line];
    last = line;
  }
  return lines;
}

function withoutLastRun(lines: string[], original: readonly string[], last: number): string[] {
  let first = last;
  while (first > 0 && lines[first - 1] !== original[first - 1]) first--;
  return first < 0 ? lines : [...lines.slice(0, first), ...original.slice(first)];
}

function errorIn(text: string): YAMLException | undefined {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    if (error instanceof YAMLException) return error;
    throw error;
  }
}

const isUnderIndented = (error: unknown): boolean =>
  error instanceof YAMLException && error.reason === 'deficient indentation';

function shiftAt(offset: number, shifts: readonly { start: number; total: number }[]): number {
  let [low, high] = [0, shifts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((shifts[middle]?.start ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return shifts[low - 1]?.total ?? 0;
}
