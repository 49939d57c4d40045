// Maarten Billemont's Master Password algorithm, which fixes every constant in this file.
import { createHmac, scryptSync } from 'node:crypto';
import { toBytes } from '../go/bytes.js';

export function derivePassword(
  counter: number,
  strength: string,
  password: string,
  user: string,
  site: string,
): string {
  const shapes = SHAPES.get(strength);
  if (!shapes) return `cannot find password template ${strength}`;
  const key = scryptSync(toBytes(password), scoped(user), 64, { N: 32768, r: 8, p: 2, maxmem: 64 * 1024 * 1024 });
  const seed = createHmac('sha256', key).update(scoped(site)).update(uint32(counter)).digest();
  const pick = (choices: ArrayLike<string>, index: number) => choices[seed.readUInt8(index) % choices.length] ?? '';
  return pick(shapes, 0).replace(/./g, (kind, index: number) => pick(CHARACTERS[kind] ?? '', index + 1));
}

/** Three syllables, with a digit and a symbol after one of them. */
const LONG_SHAPES = ['vvv', 'cvv', 'vcv', 'vvc', 'ccv', 'vcc', 'cvc'].flatMap((endings) =>
  [0, 1, 2].map((marked) => endings.replace(/./g, (ending, index) => `Cvc${ending}${index === marked ? 'no' : ''}`)),
);

const SHAPES = new Map([
  ['maximum', [`ano${'x'.repeat(17)}`, `a${'x'.repeat(17)}no`]],
  ['long', LONG_SHAPES],
  ['medium', ['CvcnoCvc', 'CvcCvcno']],
  ['short', ['Cvcn']],
  ['basic', ['aaanaaan', 'aannaaan', 'aaannaaa']],
  ['pin', ['nnnn']],
]);

const CONSONANTS = 'bcdfghjklmnpqrstvwxyz';
const LETTERS = `AEIOUaeiou${CONSONANTS.toUpperCase()}${CONSONANTS}`;
const CHARACTERS: Readonly<Record<string, string>> = {
  C: CONSONANTS.toUpperCase(),
  c: CONSONANTS,
  v: 'aeiou',
  a: LETTERS,
  n: '0123456789',
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}0123456789!@#$%^&*()`,
};

function scoped(name: string): Buffer {
  const bytes = toBytes(name);
  return Buffer.concat([Buffer.from('com.lyndir.masterpassword'), uint32(bytes.length), bytes]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
