import { checkEscapable } from '../limits.js';
import { hasStrayByte, hex } from './bytes.js';

export const isPrintable = (character: string): boolean => /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]$/u.test(character);

/** A Go string or rune literal. */
export function quote(text: string, { mark = '"', asciiOnly = false } = {}): string {
  checkEscapable(text);
  if (!/[^ !#-&(-[\]-~]/.test(text)) return mark + text + mark;
  const escaped = text.replace(/[^ -~]|["'\\]/gu, (character) => {
    if (character === mark || character === '\\') return `\\${character}`;
    const code = character.codePointAt(0) ?? 0;
    if (isPrintable(character) && (code < 0x80 || !asciiOnly)) return character;
    if (code >= 7 && code <= 13) return `\\${'abtnvfr'[code - 7]}`;
    if (code < 0x80 || hasStrayByte(character)) return `\\x${hex(code & 0xff, 2)}`;
    return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
  });
  return mark + escaped + mark;
}
