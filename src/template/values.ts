import type { TemplateFunction } from './functions/signature.js';
import { sortTexts } from './go/bytes.js';

/**
 * Go's values, laid out so that plain data needs no conversion. A whole `number` is an `int`, any other a `float64`,
 * and a `bigint` an `int64` unless it is too large for a `number`, when it passes for an `int`. `null` is a nil that
 * is stored somewhere, and `undefined` is no value at all.
 */
export type Value = undefined | null | boolean | number | bigint | string | readonly Value[] | Dict | Typed;
export type Dict = { [key: string]: Value };

/** A value whose Go type plain data cannot express. */
export abstract class Typed {
  abstract readonly type: string;
  abstract readonly kind: string;
  /** The nearest plain data, as JSON would hold it. */
  abstract plain(): Value;
}

/** A `float64` that would pass for an `int` as a bare number. */
export class WholeFloat extends Typed {
  readonly type = 'float64';
  readonly kind = 'float64';
  constructor(readonly value: number) {
    super();
  }
  plain(): number {
    return this.value;
  }
}

/** Fixed fields: naming any other is an error. */
export class Struct extends Typed {
  readonly kind = 'struct';
  constructor(
    readonly type: string,
    readonly fields: Readonly<Dict>,
    /** What JSON calls a field, where that differs. */
    readonly jsonNames: Readonly<Record<string, string>> = {},
  ) {
    super();
  }
  plain(): Dict {
    return dictOf(Object.entries(this.fields).map(([name, value]) => [this.jsonNames[name] ?? name, value]));
  }
}

/** A map whose values share one type, so that `index` gives that type's `zero` for a missing key. */
export class TypedMap extends Typed {
  readonly kind = 'map';
  constructor(
    readonly type: string,
    readonly entries: Readonly<Dict>,
    readonly zero: Value,
  ) {
    super();
  }
  plain(): Dict {
    return this.entries;
  }
}

/** A value that prints itself and has methods, such as a time or a version. */
export abstract class Opaque extends Typed {
  /** Set for types that are integers underneath, such as a duration or a month. */
  readonly integer?: bigint;
  abstract text(): string;
  abstract methods(): Readonly<Record<string, TemplateFunction>>;
}

export const float = (value: number): number | WholeFloat =>
  Number.isSafeInteger(value) ? new WholeFloat(value) : value;

export function int(value: bigint): number | bigint {
  const small = Number(value);
  return Number.isSafeInteger(small) ? small : value;
}

export function integerOf(value: Value): number | bigint | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value : undefined;
  if (typeof value === 'bigint') return value;
  return value instanceof Opaque ? value.integer : undefined;
}

export function floatOf(value: Value): number | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? undefined : value;
  return value instanceof WholeFloat ? value.value : undefined;
}

export const isNil = (value: Value): value is null | undefined => value === undefined || value === null;
export const isList = (value: Value): value is readonly Value[] => Array.isArray(value);
export const isDict = (value: Value): value is Dict =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Typed);

export function entriesOf(value: Value): Readonly<Dict> | undefined {
  if (isDict(value)) return value;
  return value instanceof TypedMap ? value.entries : undefined;
}

/** Only own keys count, so no template reaches a prototype. */
export const lookUp = (map: Readonly<Dict>, key: string): Value => (Object.hasOwn(map, key) ? map[key] : undefined);

export function store(map: Dict, key: string, value: Value): void {
  if (key !== '__proto__') map[key] = value ?? null;
  else Object.defineProperty(map, key, { value: value ?? null, enumerable: true, writable: true, configurable: true });
}

export const keysOf = (map: Readonly<Dict>): string[] => Object.keys(map).filter((key) => map[key] !== undefined);
export const sortedKeys = (map: Readonly<Dict>): string[] => sortTexts(keysOf(map));

export function dictOf(entries: Iterable<readonly [string, Value]>): Dict {
  const map: Dict = {};
  for (const [key, value] of entries) store(map, key, value);
  return map;
}

/** A map that was never made: it reads as an empty one, cannot be written, and is null in JSON. */
export const NIL_MAP: Dict = Object.freeze({});

const ANY_LIST = '[]interface {}';
const listTypes = new WeakMap<readonly Value[], string>();
const nilLists = new WeakSet<readonly Value[]>();

/** Marks a new list as other than `[]interface {}`. */
export function typedList<List extends readonly Value[]>(type: string, list: List): List {
  if (type !== ANY_LIST) listTypes.set(list, type);
  return list;
}

/** A nil list acts as an empty one, except that JSON writes it as null. */
export function nilIfEmpty<List extends readonly Value[]>(list: List): List {
  if (list.length === 0) nilLists.add(list);
  return list;
}

export const isNilCollection = (value: Value): boolean => value === NIL_MAP || (isList(value) && nilLists.has(value));

export function typeOf(value: Value): string {
  if (isNil(value)) return '<nil>';
  if (isList(value)) return listTypes.get(value) ?? ANY_LIST;
  if (value instanceof Typed) return value.type;
  return isDict(value) ? 'map[string]interface {}' : kindOf(value);
}

export function kindOf(value: Value): string {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'int' : 'float64';
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? 'int64' : 'int';
  if (isNil(value)) return 'invalid';
  if (isList(value)) return 'slice';
  return value instanceof Typed ? value.kind : 'map';
}

export function isTrue(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value) || Number.isNaN(value);
  if (isList(value)) return value.length > 0;
  if (value instanceof WholeFloat) return value.value !== 0;
  if (value instanceof Opaque) return value.integer !== 0n;
  const entries = entriesOf(value);
  return !entries || hasEntries(entries);
}

const LARGE_MAP = 100;
const knownKeys = new WeakMap<object, string>();

/** JavaScript lists all of an object's keys to find its first, which is too slow for a large map in every render. */
function hasEntries(map: Readonly<Dict>): boolean {
  const known = knownKeys.get(map);
  if (known !== undefined && lookUp(map, known) !== undefined) return true;
  const keys = keysOf(map);
  if (keys.length > LARGE_MAP) knownKeys.set(map, keys[0] ?? '');
  return keys.length > 0;
}
