import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatSelector, matchesSelector, parseSelector } from '../../src/kube/selector.js';

test.each([
  ['', true],
  ['app=web', true],
  ['app==web, tier in (front, back)', true],
  ['app!=web', false],
  ['missing!=web', true],
  ['tier notin (front)', false],
  ['app,!canary', true],
  ['constructor', false],
  ['cores>3', true],
  ['cores<3', false],
])('the selector %j matches: %s', (text, expected) => {
  expect(matchesSelector(parseSelector(text).selector, { app: 'web', tier: 'front', cores: '4' })).toBe(expected);
});

test('an absent selector matches nothing', () => {
  expect(matchesSelector(undefined, {})).toBe(false);
});

test.each(['a=b,', 'a in b', '=b', 'a=@', 'a/b/c', 'a>x'])('%j is refused', (text) => {
  expect(parseSelector(text)).toHaveProperty('problem');
});

test('fuzz: a selector is refused, or survives being written and read again', () => {
  const pieces = fc.constantFrom('a', 'b/c', '1', '=', '!', ',', '(', ')', ' in ', ' notin ', '>', ' ');
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => {
      const { selector, problem } = parseSelector(text);
      if (selector) expect(parseSelector(formatSelector(selector))).toEqual({ selector });
      else expect(problem).toMatch(/must|is not/);
    }),
  );
});
