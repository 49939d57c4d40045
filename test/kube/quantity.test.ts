import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatQuantity, millisOf, parseQuantity, unitsOf } from '../../src/kube/quantity.js';

test.each([
  ['1000m', '1'],
  ['0.5', '500m'],
  ['1.5Gi', '1536Mi'],
  ['1024Mi', '1Gi'],
  ['0.5Ki', '512'],
  ['1000000', '1M'],
  ['12e6', '12e6'],
  ['1E', '1E'],
  ['0.0000000001', '1n'],
  ['-1500m', '-1500m'],
  ['0Gi', '0'],
])('%s is written as %s', (text, canonical) => {
  expect(formatQuantity(parseQuantity(text))).toBe(canonical);
});

test.each(['', '1K', '1 Gi', '1GiB', '1e', '1.2.3', 'lots'])('%j is refused', (text) => {
  expect(parseQuantity(text)).toBeUndefined();
});

test('amounts round up', () => {
  expect([millisOf(parseQuantity('1500u')), unitsOf(parseQuantity('512m'))]).toEqual([2, 1]);
});

test('fuzz: whatever parses keeps its value when written and read again', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0011259..eE+-iKMGkmn'), maxLength: 7 }), (text) => {
      const quantity = parseQuantity(text);
      fc.pre(quantity !== undefined && String(quantity.nanos).length < 900);
      expect(parseQuantity(formatQuantity(quantity)).nanos).toBe(quantity.nanos);
    }),
  );
});
