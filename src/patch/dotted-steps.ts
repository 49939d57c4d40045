import { PatchError } from './change.js';
import { refuseLongPath } from './limits.js';

export interface DottedStep {
  /** As written, escapes included. */
  readonly text: string;
  readonly key: string;
  /** A leading `:` makes a number a key. */
  readonly isForcedKey: boolean;
  /** Whether it searches, with `#`, `*` or `?`, rather than names. */
  readonly isQuery: boolean;
}

/** Splits a patch template's path. A backslash escapes any character, and a `#(…)` query may hold dots. */
export function parseDottedPath(path: string): DottedStep[] {
  if (path === '') throw new PatchError('the path is empty', { at: ['path'] });
  const texts = [''];
  let openQueries = 0;
  let isQuoted = false;
  for (const [token] of path.matchAll(/\\.?|./gs)) {
    if (token === '.' && !openQueries) {
      refuseLongPath(texts);
      texts.push('');
      continue;
    }
    if (openQueries && token === '"') isQuoted = !isQuoted;
    if (token === '(' && !isQuoted && (openQueries || texts.at(-1) === '#')) openQueries++;
    if (token === ')' && !isQuoted && openQueries) openQueries--;
    texts[texts.length - 1] += token;
  }
  if (openQueries) throw new PatchError(`the path "${path}" has a query that is never closed`, { at: ['path'] });
  return texts.map(toStep);
}

function toStep(text: string): DottedStep {
  const isForcedKey = text.startsWith(':');
  const key = text.slice(isForcedKey ? 1 : 0).replace(/\\(.?)/gs, '$1');
  return { text, key, isForcedKey, isQuery: /[#*?|@]/.test(text.replace(/\\./gs, '')) };
}
