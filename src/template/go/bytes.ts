// A Go string is any bytes. Here a byte that is not part of valid UTF-8 is a lone surrogate, U+DC80 to U+DCFF,
// so that `b64dec | sha256sum` or a `trunc` through the middle of a character loses nothing.
import { Buffer, isUtf8 } from 'node:buffer';

const STRAY_BYTE = /[\udc80-\udcff]/u;

export const byteAsText = (byte: number): string => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte);
export const hasStrayByte = (text: string): boolean => STRAY_BYTE.test(text);

export function toBytes(text: string): Buffer {
  if (!STRAY_BYTE.test(text)) return Buffer.from(text);
  const bytes = Buffer.alloc(Buffer.byteLength(text));
  let length = 0;
  for (const character of text) {
    if (hasStrayByte(character)) bytes[length++] = character.charCodeAt(0) - 0xdc00;
    else length += bytes.write(character, length);
  }
  return bytes.subarray(0, length);
}

export function fromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString('latin1')
    .replace(/[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g, decodeSequence);
}

function decodeSequence(sequence: string): string {
  const bytes = Buffer.from(sequence, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : byteAsText(sequence.charCodeAt(0)) + fromBytes(bytes.subarray(1));
}

export const byteLength = (text: string): number =>
  STRAY_BYTE.test(text) ? toBytes(text).length : Buffer.byteLength(text);

export const sliceBytes = (text: string, start: number, end?: number): string =>
  Buffer.byteLength(text) === text.length ? text.slice(start, end) : fromBytes(toBytes(text).subarray(start, end));

/** Text fit to leave the engine: each byte that is not UTF-8 becomes U+FFFD. */
export const wellFormed = (text: string): string =>
  STRAY_BYTE.test(text) ? fromBytes(toBytes(text)).replace(/\p{Cs}/gu, '\ufffd') : text;

/** Without surrogates, JavaScript's order is the order of the bytes. */
const hasSurrogate = (text: string): boolean => /[\ud800-\udfff]/.test(text);

export const sortTexts = (texts: string[]): string[] => texts.sort(texts.some(hasSurrogate) ? compareText : undefined);

export function compareText(left: string, right: string): number {
  if (hasSurrogate(left) || hasSurrogate(right)) return toBytes(left).compare(toBytes(right));
  return left < right ? -1 : Number(left > right);
}

export const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
