import { hex, toBytes } from './bytes.js';

/** Escapes all but letters, digits, `-_.~` and the characters in `kept`. */
export function percentEncode(text: string, kept: string): string {
  return text.replace(/[^\w.~-]/gu, (character) =>
    kept.includes(character)
      ? character
      : Array.from(toBytes(character), (byte) => `%${hex(byte, 2).toUpperCase()}`).join(''),
  );
}
