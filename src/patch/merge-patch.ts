import { getOwn, isObject, type JsonObject } from '../kube/json.js';
import { type Change, type Place, removeChild, setChild } from './change.js';

/** RFC 7386: maps merge, null deletes, and anything else replaces. */
export function mergePatch(root: JsonObject, patch: JsonObject): Change[] {
  return mergeInto({ node: root, path: [] }, patch);
}

function mergeInto(place: Place<JsonObject>, patch: JsonObject): Change[] {
  return Object.entries(patch).flatMap(([key, value]) => {
    if (value === undefined) return [];
    if (value === null) return removeChild(place, key);
    if (!isObject(value)) return setChild(place, key, value);
    const current = getOwn(place.node, key);
    if (isObject(current)) return mergeInto({ node: current, path: [...place.path, key] }, value);
    const withoutNulls: JsonObject = {};
    mergePatch(withoutNulls, value);
    return setChild(place, key, withoutNulls);
  });
}
