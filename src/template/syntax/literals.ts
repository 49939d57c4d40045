import { refuse } from '../error.js';
import { byteAsText, fromBytes, toBytes } from '../go/bytes.js';
import { Complex } from '../go/complex.js';
import { parseFloat64, parseInteger } from '../go/numbers.js';
import { float, int, type Value } from '../values.js';
import type { Token } from './lexer.js';

/** Go's constants have no type until they are used: `2.0` can be an `int` argument, and `2` a `float64`. */
export interface NumberLiteral {
  /** Its value where any type would do. Undefined if it overflows an `int`. */
  value: Value;
  asInt?: number | bigint;
  asFloat?: number;
}

export function numberLiteral({ text, offset }: Token): NumberLiteral {
  const malformed = () => refuse(`bad number syntax: ${JSON.stringify(text.slice(0, 40))}`, { offset });
  if (text.endsWith('i')) return { value: Complex.parse(text) ?? malformed() };
  const integer = parseInteger(text);
  if (integer !== undefined) {
    if (integer < -(2n ** 63n) || integer >= 2n ** 64n) refuse(`integer overflow: ${text}`, { offset });
    const value = integer < 2n ** 63n ? int(integer) : undefined;
    return { value, asInt: value, asFloat: Number(integer) };
  }
  const real = (/[.ep]/i.test(text) ? parseFloat64(text) : undefined) ?? malformed();
  const isWhole = Number.isInteger(real) && Math.abs(real) < 2 ** 63;
  return { value: float(real), asInt: isWhole ? int(BigInt(real)) : undefined, asFloat: real };
}

export function runeLiteral(token: Token): NumberLiteral {
  const body = token.text.slice(1, -1);
  const [character, ...more] = unescaped(body, "'", token, String.fromCodePoint);
  const value = more.length === 0 ? character?.codePointAt(0) : undefined;
  if (value === undefined) refuse('single quotes hold one character: use double quotes for text', token);
  return { value, asInt: value, asFloat: value };
}

export function stringLiteral(token: Token): string {
  const body = token.text.slice(1, -1);
  if (token.text.startsWith('`')) return body.replaceAll('\r', '');
  // Escaped bytes may add up to a character.
  return body.includes('\\') ? fromBytes(toBytes(unescaped(body, '"', token, byteAsText))) : body;
}

const ESCAPE = /\\(?:x[\da-fA-F]{2}|[0-3][0-7]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs;

function unescaped(body: string, quote: string, { offset }: Token, fromByte: (byte: number) => string): string {
  return body.replace(ESCAPE, (sequence) => {
    const letter = sequence.charAt(1);
    const invalid = () => refuse(`invalid escape ${sequence} in quotes: write \\\\ for a backslash`, { offset });
    if (sequence.length === 2) return `\x07\b\f\n\r\t\v\\${quote}`[`abfnrtv\\${quote}`.indexOf(letter)] ?? invalid();
    if (/\d/.test(letter)) return fromByte(Number.parseInt(sequence.slice(1), 8));
    const code = Number.parseInt(sequence.slice(2), 16);
    if (letter === 'x') return fromByte(code);
    return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? invalid() : String.fromCodePoint(code);
  });
}
