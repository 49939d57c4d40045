import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PatchError } from '../../src/patch/change.js';
import { deleteDotted, setDotted } from '../../src/patch/dotted-path.js';
import { overrideProperty, parsePropertyPath } from '../../src/patch/property.js';
import { patched } from '../support/changes.js';

describe("a patch template's path", () => {
  test.each([
    [[{}], '0.a.b', [{ a: { b: 'x' } }]],
    [[1], '-1', [1, 'x']],
    [{}, 'a.-1.b', { a: [{ b: 'x' }] }],
    [{}, 'a.1', { a: [null, 'x'] }],
    [{ a: [] }, 'a.2', { a: [null, null, 'x'] }],
    [{}, 'a.:1', { a: { 1: 'x' } }],
    [{ a: {} }, 'a.1', { a: { 1: 'x' } }],
    [{ a: 1 }, 'a.b', { a: { b: 'x' } }],
    [{}, 'a\\.io/b\\*', { 'a.io/b*': 'x' }],
    [[{ v: 1 }, {}, { v: 2 }], '#.v', [{ v: 'x' }, {}, { v: 'x' }]],
    [
      [
        { n: 'a.b', v: 1 },
        { n: 'a.b', v: 2 },
      ],
      '#(n=="a.b").v',
      [
        { n: 'a.b', v: 'x' },
        { n: 'a.b', v: 2 },
      ],
    ],
    [[{ v: 1 }, { v: 2 }, { v: 3 }], '#(v>=2)#.v', [{ v: 1 }, { v: 'x' }, { v: 'x' }]],
    [[{ m: { n: 'db' } }, { m: { n: 'web-1' } }], '#(m.n%"web-*").m', [{ m: { n: 'db' } }, { m: 'x' }]],
    [['a', 'b'], '#(=="b")', ['a', 'x']],
    [{ ab: 1, ac: 2 }, 'a?', { ab: 'x', ac: 2 }],
    [[{ n: 'a' }], '#(n=="z").n', [{ n: 'a' }]],
  ])('sets in %j at %s', (document, path, expected) => {
    expect(patched(document, (root) => setDotted(root, path, 'x'))).toEqual(expected);
  });

  test.each([
    [[1, 2], '0', [2]],
    [{ a: [1, 2] }, 'a.-1', { a: [1] }],
    [{ a: [] }, 'a.-1', { a: [] }],
    [{ a: { b: 1 } }, 'a.b', { a: {} }],
    [{ a: [1] }, 'a.length', { a: [1] }],
    [{ a: 1 }, 'b.c', { a: 1 }],
  ])('deletes in %j at %s', (document, path, expected) => {
    expect(patched(document, (root) => deleteDotted(root, path))).toEqual(expected);
  });

  test.each([
    [setDotted, '', 'empty'],
    [setDotted, 'a.name', '"name" is not an index'],
    [setDotted, 'a.999999999', 'past the end'],
    [setDotted, 'b.999999999', 'past the end'],
    [setDotted, 'a.#(n=="x"', 'never closed'],
    [setDotted, 'a.@reverse.0', 'not supported'],
    [deleteDotted, 'a.#.n', 'cannot take a query'],
  ])('is refused when malformed: %#', (apply, path, message) => {
    expect(() => apply({ a: [] }, path, 1)).toThrow(message);
  });
});

describe("a property's path", () => {
  test.each([
    [{}, 'a.0.b', 1, { a: { 0: { b: 1 } } }],
    [{ a: [1] }, 'a.-1', 2, { a: [1, 2] }],
    [{ a: [{ b: 1 }] }, 'a.0.b', 2, { a: [{ b: 2 }] }],
    [{ a: [1, 2] }, 'a.0', null, { a: [2] }],
    [{ a: 1 }, 'b.c', null, { a: 1 }],
    [{}, 'a\\.b\\\\.c\\d', 1, { 'a.b\\': { 'c\\d': 1 } }],
  ])('changes %j at %s to %j', (document, path, value, expected) => {
    expect(patched(document, (root) => overrideProperty(root, path, value))).toEqual(expected);
  });

  test.each([
    ['a.1', 'has no item "1"'],
    ['a.-1.b', 'has no item "-1"'],
    ['a.0.b', 'a.0 is neither a map nor a list'],
  ])('is refused at %s', (path, message) => {
    expect(() => overrideProperty({ a: [1] }, path, 2)).toThrow(message);
  });

  test('fuzz: any keys survive escaping', () => {
    fc.assert(
      fc.property(
        fc.array(fc.string({ unit: fc.constantFrom('.', '\\', 'a', '\n', '😀') }), { minLength: 1 }),
        (keys) => {
          expect(parsePropertyPath(keys.map((key) => key.replace(/[\\.]/g, '\\$&')).join('.'))).toEqual(keys);
        },
      ),
    );
  });
});

test.each([setDotted, deleteDotted, overrideProperty])(
  'fuzz: %o refuses a path or reports its changes, and reaches no prototype',
  (apply) => {
    const words = [
      'a',
      'b',
      '0',
      '-1',
      '2',
      'length',
      '__proto__',
      'constructor',
      'prototype',
      '#',
      '*',
      '#(b==1)',
      '#(',
      ')',
      '"',
      '\\',
      ':',
      '|',
      '',
    ];
    const step = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 2 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(fc.array(step, { maxLength: 4 }), (steps) => {
        try {
          patched({ a: [{ b: 1 }, [2]], b: { a: null } }, (root) => apply(root, steps.join('.'), 'x'));
        } catch (error) {
          if (!(error instanceof PatchError)) throw error;
        }
        expect([Object.keys(Object.prototype), Object.keys(Array.prototype), Object.keys(Object)]).toEqual([
          [],
          [],
          [],
        ]);
      }),
    );
  },
);
