import fc from 'fast-check';
import { expect, it } from 'vitest';
import { STANDARD_FUNCTIONS } from '../../src/template/functions/all.js';
import { TemplateError } from '../../src/template/template.js';
import { failure, render } from './render.js';

const DOUBLED = '{{ $a := repeat 9999 "x" }}{{ range 60 }}{{ $a = list $a $a }}{{ end }}';

it.each([
  ['an empty loop', '{{ range 99999999999 }}{{ end }}', 'steps'],
  ['recursion', '{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}', 'call each other'],
  ['output', '{{ $s := repeat 1000000 "x" }}{{ range 99 }}{{ $s }}{{ end }}', 'output is longer'],
  ['doubling text', '{{ $s := "x" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}', 'steps'],
  ['repeat', '{{ repeat 99999999999 "x" }}', 'text would be longer'],
  ['indent', '{{ repeat 99999 "\\n" | indent 99999 }}', 'text would be longer'],
  ['widths', '{{ printf (repeat 99 "%999999[1]d") 1 }}', 'text would be longer'],
  ['until', '{{ until 99999999999 }}', 'list would be longer'],
  ['random text', '{{ randAlpha 99999999999 }}', 'steps'],
  ['printing a doubled list', `${DOUBLED}{{ $a }}`, 'cannot print or copy'],
  ['a forgiving function', `${DOUBLED}{{ toJson $a }}`, 'cannot print or copy'],
  ['a map in itself', '{{ $d := dict }}{{ set $d "d" $d }}', 'contains itself'],
  ['parentheses', `{{ ${'('.repeat(9999)}1${')'.repeat(9999)} }}`, 'nested more than'],
  ['blocks', '{{ if 1 }}'.repeat(9999), 'nested more than'],
])('refuses a blow-up through %s', (_, text, reason) => expect(failure(text).reason).toContain(reason));

/** An error with a cause is an exception that the engine did not mean to throw. */
function rendersOrExplains(text) {
  try {
    render(text);
  } catch (error) {
    expect(error).toBeInstanceOf(TemplateError);
    expect(error.cause).not.toBeInstanceOf(TypeError);
    expect(error.line).toBeLessThanOrEqual(text.split('\n').length);
  }
}

it('fuzz: any text renders or gets a template error', () => {
  const words =
    '{{ {{- }} -}} if else end range with define block template break $x := = , . .m .l ( ) | 1 0x 1e "a" " \' ` \\ nil print /* */ \n'.split(
      ' ',
    );
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...words, ' ', ' ', '}}{{'), weight: 9 },
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  fc.assert(fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => rendersOrExplains(`{{${pieces.join('')}}}`)));
});

it('fuzz: any function answers any arguments or gets a template error', () => {
  const quick = [...STANDARD_FUNCTIONS.keys()].filter((name) => !/^gen|bcrypt|htpasswd|derivePassword/.test(name));
  const argument = fc.oneof(
    fc.constantFrom('.s', '.u', '.f', '.l', '.m', '.nil', '.gone', 'now', '(semver "1")', '0', '-1', '3'),
    fc.string().map((text) => JSON.stringify(text)),
  );
  fc.assert(
    fc.property(fc.constantFrom(...quick), fc.array(argument, { maxLength: 3 }), (name, args) =>
      rendersOrExplains(`{{ ${name} ${args.join(' ')} }}`),
    ),
  );
});
