import { LimitExceeded } from '../error.js';
import { checkListLength, checkTextLength, MAX_STEPS, MAX_TEXT_LENGTH } from '../limits.js';
import type { OutputPiece } from '../trace.js';
import { type Dict, dictOf, int, isDict, isList, lookUp, store, Typed, type Value } from '../values.js';

/** All that a template can learn of the world outside its data. */
export interface TemplateWorld {
  now(): Date;
  env(name: string): string | undefined;
  /** The IANA name of the local time zone. UTC by default. */
  timeZone?: string;
  /** A host's addresses. Without this, `getHostByName` fails. */
  lookupHost?(name: string): string[];
}

/** The state of one render. */
export class Run {
  output = '';
  /** The place in the template that is being evaluated, for errors. */
  offset = 0;
  variables: Value[] = [];
  callDepth = 0;
  private steps = 0;
  private written: Map<Dict, Set<string>> | undefined;

  constructor(
    readonly world: TemplateWorld,
    private readonly pieces?: OutputPiece[],
  ) {}

  emit(text: string, templateOffset: number, isLiteral: boolean): void {
    if (text) this.pieces?.push({ outputOffset: this.output.length, templateOffset, isLiteral });
    this.output += text;
    if (this.output.length <= MAX_TEXT_LENGTH) return;
    throw new LimitExceeded(`the output is longer than ${MAX_TEXT_LENGTH} characters`, { offset: templateOffset });
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw new LimitExceeded(`the template takes more than ${MAX_STEPS} steps`);
  }

  /** Charges for a value that a function took or made, which bounds both time and memory. */
  spendOn(value: Value): void {
    if (typeof value === 'string') {
      checkTextLength(value.length);
      this.spend(value.length >> 2);
    } else if (isList(value)) {
      checkListLength(value.length);
      this.spend(value.length >> 2);
    }
  }

  /** Changes a map that may be the caller's. */
  write(map: Dict, key: string, value: Value): void {
    store(map, key, value);
    if (typeof value !== 'object' && typeof value !== 'bigint') return;
    this.written ??= new Map();
    this.written.set(map, (this.written.get(map) ?? new Set<string>()).add(key));
  }

  /** Leaves only plain data, free of cycles, in the maps that the template changed. */
  settleWrites(): void {
    if (!this.written) return;
    const copies = new Map<object, Value>();
    for (const [map, keys] of this.written) {
      for (const key of keys) if (lookUp(map, key) !== undefined) store(map, key, plainCopy(map[key], copies));
    }
  }
}

function plainCopy(value: Value, copies: Map<object, Value>): Value {
  if (typeof value === 'bigint') return int(value);
  if (value instanceof Typed) return plainCopy(value.plain(), copies);
  if (!isList(value) && !isDict(value)) return value ?? null;
  if (copies.has(value)) return copies.get(value);
  // Whatever leads back here while this copy is being made becomes null.
  copies.set(value, null);
  const copy = isList(value)
    ? value.map((item) => plainCopy(item, copies))
    : dictOf(Object.entries(value).map(([key, item]) => [key, plainCopy(item, copies)]));
  copies.set(value, copy);
  return copy;
}
