import { isObject, type Json, sortedEntries } from '../kube/json.js';

/** JSON as Go writes it: keys in order, and the characters that matter to HTML escaped. */
export function goJson(value: Json): string {
  if (typeof value === 'string') {
    return JSON.stringify(value).replace(
      /[<>&\u2028\u2029]/g,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  }
  if (Array.isArray(value)) return `[${value.map(goJson).join(',')}]`;
  if (!isObject(value)) return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
  const fields = sortedEntries(value).flatMap(([key, child]) =>
    child === undefined ? [] : `${goJson(key)}:${goJson(child)}`,
  );
  return `{${fields.join(',')}}`;
}
