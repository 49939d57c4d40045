import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replacePlaceholders } from '../../src/compile/placeholders.js';

const text = fc.string({ unit: fc.constantFrom('$', '$$', '${', '{', '}', 'a', '.', '\\', '\n', '💬') });

test('fuzz: placeholders are found as a plain pattern would find them', () => {
  fc.assert(
    fc.property(text, (written) => {
      const expected = written.replace(
        /\$(\$(?:\{[^}]*\})?)|\$\{([^}]*)\}/g,
        (_, escaped, name) => escaped ?? `<${name}>`,
      );
      expect(replacePlaceholders(written, (name) => `<${name}>`)).toBe(expected);
    }),
  );
});
