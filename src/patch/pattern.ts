import { messageOf } from '../findings/errors.js';
import type { Path } from '../kube/json.js';
import { loadRe2 } from '../kube/regex.js';
import { PatchError } from './change.js';
import { PATCH_LIMITS } from './limits.js';

export interface Pattern {
  /** Everything that the pattern matches, when it is only a name or a choice of names. */
  readonly literals?: readonly string[];
  matches(text: string): boolean;
}

const CHOICE_OF_NAMES = /^[\w:|-]*$/;

/** A Go regular expression that must match the whole text. Most are plain names, which need no engine. */
export function anchoredPattern(source: string, at: Path = []): Pattern {
  if (source.length > PATCH_LIMITS.pattern) {
    throw new PatchError(`a pattern may have at most ${PATCH_LIMITS.pattern} characters`, { at });
  }
  if (CHOICE_OF_NAMES.test(source)) {
    const literals = [...new Set(source.split('|'))];
    return { literals, matches: (text) => literals.includes(text) };
  }
  const re2 = loadRe2();
  try {
    const expression = re2.compile(source);
    return { matches: (text) => expression.matches(text) };
  } catch (error) {
    const help = source.includes('*') ? 'Write ".*" for any text.' : undefined;
    throw new PatchError(`"${source}" is not a regular expression (${messageOf(error)})`, { at, help });
  }
}

/** `*` stands for any text and `?` for one character, unless a backslash comes first. */
export function wildcardPattern(source: string): Pattern {
  return anchoredPattern(
    source.replace(/\\(.)|[^\w]/gsu, (character, escaped?: string) => {
      if (character === '*' || character === '?') return character === '*' ? '(?s:.*)' : '(?s:.)';
      return `\\x{${(escaped ?? character).codePointAt(0)?.toString(16)}}`;
    }),
  );
}
