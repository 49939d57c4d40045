import { constructFromEvents, EVENT_ID, YAMLException } from 'js-yaml';
import { InputError } from '../findings/errors.js';
import type { Location } from '../findings/finding.js';
import { type Json, type JsonObject, type Path, setOwn } from '../kube/json.js';
import { maskTemplates, unmaskTemplates } from './bare-templates.js';
import { type Dialect, READ_SCHEMAS } from './dialects.js';
import { eventsOf } from './events.js';
import { YAML_LIMITS } from './limits.js';
import { type PositionNode, positionTrees, type ScalarStyle, spanLocator } from './positions.js';
import { quickRead } from './quick-read.js';
import { strayIn } from './stray-text.js';
import { describeStray, describeSyntaxError, TOO_MANY_ALIASES } from './syntax-error.js';

export interface ReadOptions {
  dialect: Dialect;
  file?: string;
  /** Reads an unquoted `{{ … }}` as text. */
  bareTemplates?: boolean;
  /** Says that positions will be asked for, which spares a second parse. */
  needsPositions?: boolean;
  /** Takes a key that appears twice in a map, as kubectl does. */
  lastKeyWins?: boolean;
}

export interface YamlDocument {
  /** Shares no part with another, even where the text used an alias. */
  readonly value: Json;
  /** Where a value, or its key, was written. A path that leaves the document gives its nearest ancestor's key. */
  locate(path: Path, part?: 'key' | 'value'): Location;
  /** Where `text` first stands inside the scalar at `path`; failing that, the scalar. */
  locateText(path: Path, text: string): Location;
  /** How the scalar at `path` was written. A block scalar is located at its first line of content. */
  styleAt(path: Path): ScalarStyle | undefined;
}

/** The documents of a YAML or JSON text, less the empty ones. Throws an `InputError` if it does not parse. */
export function readYaml(text: string, options: ReadOptions): YamlDocument[] {
  const source = prepare(text, options);
  const stray = strayIn(source, options.dialect);
  if (stray) throw new InputError([describeStray(stray, source, options.file)]);
  const positions = new Positions(source, options.file, options.dialect);
  return construct(source, options, options.needsPositions ? positions : undefined).flatMap((value, index) =>
    value === null ? [] : [new LocatedDocument(value, index, positions)],
  );
}

/** The first document's value, or null when there is none. */
export function parseYaml(text: string, options: ReadOptions): Json {
  return construct(prepare(text, options), options)[0] ?? null;
}

function prepare(text: string, { bareTemplates }: ReadOptions): string {
  const source = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  return bareTemplates ? maskTemplates(source) : source;
}

function construct(source: string, options: ReadOptions, positions?: Positions): Json[] {
  const quick = positions ? positions.readQuickly() : quickRead(source, READ_SCHEMAS[options.dialect]);
  const values = quick ?? constructWithLibrary(source, options);
  return options.bareTemplates ? values.map(unmaskTemplates) : values;
}

function constructWithLibrary(source: string, { dialect, file, lastKeyWins }: ReadOptions): Json[] {
  try {
    const events = eventsOf(source);
    const options = {
      source,
      schema: READ_SCHEMAS[dialect],
      json: lastKeyWins,
      maxTotalMergeKeys: YAML_LIMITS.aliasedValues,
    };
    let values = (constructFromEvents(events, options) as (Json | undefined)[]).map((value) => value ?? null);
    const alias = events.find((event) => event.type === EVENT_ID.ALIAS);
    if (alias) {
      const locate = (): Location => spanLocator(source, file)(alias.anchorStart, alias.anchorEnd);
      values = expandAliases(values, { values: events.length, characters: source.length }, locate);
    }
    return values;
  } catch (error) {
    throw error instanceof YAMLException ? new InputError([describeSyntaxError(error, source, file)]) : error;
  }
}

/** Copies what aliases share, so that patching one place cannot change another. */
function expandAliases(
  documents: Json[],
  written: { values: number; characters: number },
  locate: () => Location,
): Json[] {
  let valuesLeft = written.values + YAML_LIMITS.aliasedValues;
  let charactersLeft = written.characters + YAML_LIMITS.aliasedCharacters;
  function expand(value: Json, depth: number): Json {
    if (typeof value === 'string') charactersLeft -= value.length;
    if (--valuesLeft < 0 || charactersLeft < 0 || depth > YAML_LIMITS.depth)
      throw InputError.of({ ...TOO_MANY_ALIASES, ...locate() });
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => expand(item, depth + 1));
    const copy: JsonObject = {};
    for (const [key, child] of Object.entries(value)) {
      charactersLeft -= key.length;
      setOwn(copy, key, expand(child ?? null, depth + 1));
    }
    return copy;
  }
  return documents.map((value) => expand(value, 0));
}

/** Most files never need a position, so the text is parsed for them only on the first question. */
class Positions {
  #trees: PositionNode[] | undefined;
  #locator: ReturnType<typeof spanLocator> | undefined;

  constructor(
    readonly source: string,
    readonly file: string | undefined,
    readonly dialect: Dialect,
  ) {}

  tree(index: number): PositionNode | undefined {
    if (!this.#trees) this.readQuickly();
    this.#trees ??= positionTrees(this.source, eventsOf(this.source));
    return this.#trees[index];
  }

  /** As `quickRead`, and keeps the positions. */
  readQuickly(): Json[] | undefined {
    const trees: PositionNode[] = [];
    const values = quickRead(this.source, READ_SCHEMAS[this.dialect], trees);
    if (values) this.#trees = trees;
    return values;
  }

  locate(start: number, end: number): Location {
    this.#locator ??= spanLocator(this.source, this.file);
    return this.#locator(Math.max(0, start), end);
  }
}

class LocatedDocument implements YamlDocument {
  constructor(
    readonly value: Json,
    private readonly index: number,
    private readonly positions: Positions,
  ) {}

  locate(path: Path, part: 'key' | 'value' = 'value'): Location {
    const { key, value, isExact } = this.#find(path);
    // A map, a list or an empty value is best shown by the key that introduces it.
    const isShownByValue = isExact && part === 'value' && value?.style && value.start >= 0;
    const node = isShownByValue ? value : (key ?? value);
    return this.positions.locate(node?.start ?? 0, node?.end ?? 0);
  }

  locateText(path: Path, text: string): Location {
    const { value, isExact } = this.#find(path);
    const offset = isExact && value ? this.positions.source.slice(value.start, value.end).indexOf(text) : -1;
    if (!value || offset < 0) return this.locate(path);
    return this.positions.locate(value.start + offset, value.start + offset + text.length);
  }

  styleAt(path: Path): ScalarStyle | undefined {
    const { value, isExact } = this.#find(path);
    return isExact ? value?.style : undefined;
  }

  #find(path: Path): { key?: PositionNode; value?: PositionNode; isExact: boolean } {
    let found: { key?: PositionNode; value?: PositionNode } = { value: this.positions.tree(this.index) };
    for (const step of path) {
      const child = found.value?.children?.get(step) ?? found.value?.children?.get(String(step));
      if (!child) return { ...found, isExact: false };
      found = child.key || child.value.start >= 0 ? child : { key: found.key, value: child.value };
    }
    return { ...found, isExact: true };
  }
}
