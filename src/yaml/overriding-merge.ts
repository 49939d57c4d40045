import { mapTag, mergeTag } from 'js-yaml';
import { entryOf } from '../kube/maps.js';

// By the specification a merge key only fills gaps. go-yaml 2 writes its pairs where it stands, over any that came
// before; only among the maps of one merge does the first win. js-yaml skips each merged key that a map `has`.

let isMerging = false;
/** The keys that the latest merge key has given to each map. */
let merged = new WeakMap<object, Set<string>>();

const overridingMergeTag: typeof mergeTag = {
  ...mergeTag,
  resolve(...scalar) {
    merged = new WeakMap();
    return mergeTag.resolve(...scalar);
  },
};

export const overridableMapTag: typeof mapTag = {
  ...mapTag,
  *keys(source) {
    isMerging = true;
    try {
      yield* mapTag.keys(source);
    } finally {
      isMerging = false;
    }
  },
  has(map, key) {
    if (!isMerging) return mapTag.has(map, key);
    const keys = entryOf(merged, map, () => new Set());
    const isGiven = keys.has(String(key));
    keys.add(String(key));
    return isGiven;
  },
};

/** With these, `<<` works as it does in kubectl. */
export const OVERRIDING_MERGE = [overridingMergeTag, overridableMapTag];
