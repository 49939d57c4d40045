import { type Json, type JsonObject, setOwn } from '../../kube/json.js';

/** Sets a key. A new one goes where a person would write it: before the first of `landmarks`, or else last. */
export function insertBefore(map: JsonObject, landmarks: readonly string[], key: string, value: Json): void {
  const entries = Object.entries(map);
  const position = Object.hasOwn(map, key) ? -1 : entries.findIndex(([name]) => landmarks.includes(name));
  setOwn(map, key, value);
  for (const [name, child] of position < 0 ? [] : entries.slice(position)) {
    delete map[name];
    setOwn(map, name, child);
  }
}
