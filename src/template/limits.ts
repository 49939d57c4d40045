import { LimitExceeded } from './error.js';

/** Blocks and parentheses inside one another. */
export const MAX_NESTING = 250;
/** `template` calls inside one another. */
export const MAX_CALL_DEPTH = 1000;
/** Work in one render. An action, a turn of a loop or a call is one step, and large values count for more. */
export const MAX_STEPS = 50_000_000;
/** What it costs to make a list or a map, however small. */
export const STEPS_PER_COLLECTION = 16;
/** What it costs to list or to copy one entry of a map. */
export const STEPS_PER_KEY = 8;
/** What it costs to make a key or to hash a password. */
export const STEPS_PER_SLOW_CALL = 500_000;
/** Characters in the output, or in any one string. */
export const MAX_TEXT_LENGTH = 32 * 1024 * 1024;
export const MAX_LIST_LENGTH = 2_000_000;
/** Values, however nested, in one thing that is printed, copied or written as JSON. */
export const MAX_PRINTED_VALUES = 5_000_000;

/** Call this before building the text, so that a refusal costs no memory. */
export function checkTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw new LimitExceeded(`text would be longer than ${MAX_TEXT_LENGTH} characters`);
}

/** Escaping can turn each character into several. */
export const checkEscapable = (text: string): void => checkTextLength(text.length * 6);

export function checkListLength(length: number): void {
  if (length > MAX_LIST_LENGTH) throw new LimitExceeded(`list would be longer than ${MAX_LIST_LENGTH} items`);
}

/** `items.map(textOf).join(separator)`, refused as soon as it grows too long. */
export function joinWithinLimit<Item>(
  items: readonly Item[],
  separator: string,
  textOf: (item: Item, index: number) => string,
): string {
  let length = 0;
  const texts = items.map((item, index) => {
    const text = textOf(item, index);
    length += text.length + separator.length;
    checkTextLength(length);
    return text;
  });
  return texts.join(separator);
}
