import type { KubeObject } from '../../kube/object.js';
import { controllerOf } from '../../kube/pod-status.js';

/** Indexes objects once, and then finds those that a given object controls. */
export function byOwner<Owned extends KubeObject>(objects: readonly Owned[]): (owner: KubeObject) => Owned[] {
  const index = groupedBy(objects, (object) => controllerOf(object)?.uid);
  return ({ metadata }) => (metadata.uid && index.get(metadata.uid)) || [];
}

export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
