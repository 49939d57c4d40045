import { distance } from 'fastest-levenshtein';

/** The candidate that `word` most likely misspells, if any is close enough to be worth naming. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestScore = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === word) continue;
    const known = candidate.toLowerCase();
    const edits = distance(typed, known);
    const sharesStem =
      Math.min(typed.length, known.length) >= 3 && (typed.startsWith(known) || known.startsWith(typed));
    // Rewriting every letter of a short word is no misspelling.
    if (edits >= Math.min(typed.length, known.length) && !sharesStem) continue;
    const score = sharesStem ? Math.min(edits, 2.5) : edits;
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const match = closest(word, candidates);
  return match === undefined ? undefined : `did you mean "${match}"?`;
}

/** `a, b and c`. */
export function listInWords(items: Iterable<string>, conjunction: 'and' | 'or' = 'and'): string {
  const all = [...items];
  return all.length < 2 ? all.join('') : `${all.slice(0, -1).join(', ')} ${conjunction} ${all.at(-1)}`;
}

/** `1 pod`, `3 pods`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** `a, b and 7 more`. */
export function listSome(items: readonly string[], most: number): string {
  return listInWords(items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items);
}
