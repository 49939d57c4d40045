import { isObject, type Json } from '../kube/json.js';

// An unquoted `{{ .Name }}` is a map inside a map to YAML. Swapping its punctuation for private-use characters makes
// it a plain scalar of the same length, so every position in the file stays true.

const PRIVATE_USE = 0xf700;

export function maskTemplates(text: string): string {
  return text.replace(/\{\{(?:(?!\{\{).)*?\}\}/g, (action) =>
    action.replace(/[{}[\],:#]/g, (mark) => String.fromCharCode(PRIVATE_USE + mark.charCodeAt(0))),
  );
}

export function unmaskText(text: string): string {
  return text.replace(/[\uf77b\uf77d\uf75b\uf75d\uf72c\uf73a\uf723]/g, (mask) =>
    String.fromCharCode(mask.charCodeAt(0) - PRIVATE_USE),
  );
}

export function unmaskTemplates(value: Json): Json {
  if (typeof value === 'string') return unmaskText(value);
  if (Array.isArray(value)) return value.map(unmaskTemplates);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [unmaskText(key), unmaskTemplates(child ?? null)]),
  );
}
