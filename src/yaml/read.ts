import { constructFromEvents, EVENT_ID, YAMLException } from 'js-yaml';
import { InputError } from '../findings/errors.js';
import type { Location } from '../findings/finding.js';
import { type Json, type JsonObject, type Path, setOwn } from '../kube/json.js';
import { maskTemplates, unmaskTemplates } from './bare-templates.js';
import { type Dialect, READ_SCHEMAS } from './dialects.js';
import { eventsOf } from './events.js';
import { YAML_LIMITS } from './limits.js';
import { childOf, emptyNode, type PositionNode, positionTrees, type ScalarStyle, spanLocator } from './positions.js';
import { quickRead } from './quick-read.js';
import { strayIn } from './stray-text.js';
import { describeStray, describeSyntaxError, TOO_MANY_ALIASES } from './syntax-error.js';
import { textOfValues } from './unicode-breaks.js';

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
  const { dialect, file, bareTemplates, needsPositions } = options;
  const source = normalised(text);
  if (bareTemplates && !COMMENT_IN_TEMPLATE.test(source)) {
    // The quick reader gives up at a template that would need its mask.
    const positions = new Positions(source, file, dialect);
    const values = strayIn(source, dialect) ? undefined : positions.readQuickly();
    if (values) return documentsOf(values, positions);
  }
  const masked = bareTemplates ? maskTemplates(source) : source;
  const stray = strayIn(masked, dialect);
  if (stray) throw new InputError([describeStray(stray, masked, file)]);
  const positions = new Positions(masked, file, dialect);
  return documentsOf(construct(masked, options, needsPositions ? positions : undefined), positions);
}

/** The first document's value, or null when there is none. */
export function parseYaml(text: string, options: Omit<ReadOptions, 'bareTemplates'>): Json {
  return construct(normalised(text), options)[0] ?? null;
}

const COMMENT_IN_TEMPLATE = /^(?=.*\{\{).*[ \t]#/m;

function normalised(text: string): string {
  const source = text[0] === '\ufeff' ? text.slice(1) : text;
  return source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
}

function documentsOf(values: readonly Json[], positions: Positions): YamlDocument[] {
  return values
    .map((value, index) => new LocatedDocument(value, index, positions))
    .filter(({ value }) => value !== null);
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
      // Kubernetes reads JSON with a JSON parser, to which only a line feed ends a line.
      source: dialect === 'kubernetes' && /^\s*(?:---\s*)?\{\s*"/.test(source) ? source : textOfValues(source, events),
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

  tree(index: number): PositionNode {
    if (!this.#trees) this.readQuickly();
    this.#trees ??= positionTrees(this.source, eventsOf(this.source), this.dialect);
    return this.#trees[index] ?? emptyNode();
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
    let node = this.positions.tree(this.index);
    let keyed = node;
    let depth = 0;
    for (; depth < path.length; depth++) {
      const child = childOf(node, path[depth] ?? '');
      if (!child) break;
      node = child;
      // An empty item of a list has no place of its own.
      if (node.key !== undefined || node.start >= 0) keyed = node;
    }
    // A map, a list or an empty value is best shown by the key that introduces it.
    const isShownByValue = depth === path.length && part === 'value' && node.style && node.start >= 0;
    if (isShownByValue || keyed.key === undefined) return this.positions.locate(node.start, node.end);
    return this.positions.locate(keyed.keyStart, keyed.keyEnd);
  }

  locateText(path: Path, text: string): Location {
    const node = this.#nodeAt(path);
    const offset = node ? this.positions.source.slice(node.start, node.end).indexOf(text) : -1;
    if (!node || offset < 0) return this.locate(path);
    return this.positions.locate(node.start + offset, node.start + offset + text.length);
  }

  styleAt(path: Path): ScalarStyle | undefined {
    return this.#nodeAt(path)?.style;
  }

  #nodeAt(path: Path): PositionNode | undefined {
    const root = this.positions.tree(this.index);
    return path.reduce<PositionNode | undefined>((node, step) => node && childOf(node, step), root);
  }
}
