import { expect, test } from 'vitest';
import { closest, listSome } from '../../src/findings/wording.js';

test.each([
  ['hostname', 'host'],
  ['sepc', 'spec'],
  ['Password', 'password'],
  ['db', undefined],
  ['replicas', undefined],
])('%s is taken for %s', (word, expected) => {
  expect(closest(word, ['host', 'port', 'spec', 'password', 'id'])).toBe(expected);
});

test.each([
  [3, 'a, b and c'],
  [2, 'a, b and 1 more'],
  [1, 'a and 2 more'],
])('a list of three, cut to %i, reads "%s"', (most, expected) => {
  expect(listSome(['a', 'b', 'c'], most)).toBe(expected);
});
