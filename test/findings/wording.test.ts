import { expect, test } from 'vitest';
import { closest } from '../../src/findings/wording.js';

test.each([
  ['hostname', 'host'],
  ['sepc', 'spec'],
  ['Password', 'password'],
  ['db', undefined],
  ['replicas', undefined],
])('%s is taken for %s', (word, expected) => {
  expect(closest(word, ['host', 'port', 'spec', 'password', 'id'])).toBe(expected);
});
