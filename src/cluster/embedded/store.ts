import type { Kinds, ObjectMeta } from '../../kube/generated/types.js';
import { isEqual } from '../../kube/json.js';
import type { KubeObject } from '../../kube/object.js';
import type { Clock } from './clock.js';
import { entryOf } from './memo.js';

export type ObjectOf<Kind extends string> = Kind extends keyof Kinds ? Kinds[Kind] : KubeObject;

/** Called during the write, so it may count and set timers, but not write. */
export type Watcher<Watched> = (before: Watched | undefined, after: Watched | undefined) => void;

interface Shelf {
  readonly byNamespace: Map<string, Map<string, KubeObject>>;
  readonly watchers: Watcher<KubeObject>[];
}

/** The cluster's objects. A write makes a new version, which shares what did not change with the one before. */
export class Store {
  readonly #shelves = new Map<string, Shelf>();
  readonly #clock: Clock;
  #version = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get<Kind extends string>(kind: Kind, namespace: string | undefined, name: string | undefined) {
    return this.#shelf(kind)
      .byNamespace.get(namespace ?? '')
      ?.get(name ?? '') as ObjectOf<Kind> | undefined;
  }

  /** The newest version of an object, unless it is gone or a namesake has taken its place. */
  latest<Stored extends KubeObject>({ kind, metadata }: Stored): Stored | undefined {
    const stored = this.get(kind, metadata.namespace, metadata.name);
    return stored?.metadata.uid === metadata.uid ? (stored as Stored | undefined) : undefined;
  }

  list<Kind extends string>(kind: Kind, namespace?: string): ObjectOf<Kind>[] {
    const { byNamespace } = this.#shelf(kind);
    const found: KubeObject[] = [];
    for (const named of namespace === undefined ? byNamespace.values() : [byNamespace.get(namespace)]) {
      if (named) for (const object of named.values()) found.push(object);
    }
    return found as ObjectOf<Kind>[];
  }

  watch<Kind extends string>(kind: Kind, watcher: Watcher<ObjectOf<Kind>>): void {
    this.#shelf(kind).watchers.push(watcher as Watcher<KubeObject>);
  }

  /** Stores an object as given. It gains only a resource version, and a uid if it has none. */
  load<Stored extends KubeObject>(object: Stored): Stored {
    return this.#write(object, { ...object.metadata, uid: object.metadata.uid ?? this.#newUid() });
  }

  create<Stored extends KubeObject>(object: Stored): Stored {
    const creationTimestamp = this.#clock.timestamp();
    return this.#write(object, { ...object.metadata, uid: this.#newUid(), generation: 1, creationTimestamp });
  }

  /**
   * Compare-and-swap: writes the changed fields only if `read` is still the newest version, and otherwise gives
   * nothing. A new spec is a new generation.
   */
  update<Stored extends KubeObject>(read: Stored, changes: Partial<Stored>): Stored | undefined {
    const stored = this.latest(read);
    if (!stored || stored.metadata.resourceVersion !== read.metadata.resourceVersion) return undefined;
    const metadata = { ...(changes.metadata ?? stored.metadata) };
    if (changes.spec && stored.kind !== 'Pod' && !isEqual(changes.spec, stored.spec)) {
      metadata.generation = (stored.metadata.generation ?? 0) + 1;
    }
    return this.#write(stored, metadata, changes);
  }

  /** Merges into the status, and writes nothing if that would change nothing. */
  updateStatus<Stored extends KubeObject & { status?: object }>(
    read: Stored,
    fields: NonNullable<Stored['status']>,
  ): void {
    const [old, fresh] = [read.status ?? {}, fields] as KubeObject[];
    for (const field in fresh) {
      if (isEqual(fresh[field], old?.[field])) continue;
      this.update<KubeObject>(read, { status: { ...old, ...fresh } });
      return;
    }
  }

  remove(object: KubeObject): void {
    const stored = this.latest(object);
    if (!stored) return;
    const { byNamespace, watchers } = this.#shelf(stored.kind);
    byNamespace.get(stored.metadata.namespace ?? '')?.delete(stored.metadata.name ?? '');
    for (const watcher of watchers) watcher(stored, undefined);
  }

  /** Takes `metadata` for its own. */
  #write<Stored extends KubeObject>(object: Stored, metadata: ObjectMeta, changes?: Partial<Stored>): Stored {
    metadata.resourceVersion = String(++this.#version);
    const after: Stored = Object.assign({}, object, changes);
    after.metadata = metadata;
    const { byNamespace, watchers } = this.#shelf(object.kind);
    const named = entryOf(byNamespace, metadata.namespace ?? '', newMap);
    const before = named.get(metadata.name ?? '');
    named.set(metadata.name ?? '', after);
    for (const watcher of watchers) watcher(before, after);
    return after;
  }

  #newUid(): string {
    return `uid-${this.#version + 1}`;
  }

  #shelf(kind: string): Shelf {
    return entryOf(this.#shelves, kind, newShelf);
  }
}

const newMap = (): Map<string, KubeObject> => new Map();
const newShelf = (): Shelf => ({ byNamespace: new Map(), watchers: [] });
