// Each result here is what Go gives, with Sprig 3.3.
import { describe, expect, it } from 'vitest';
import { TemplateError } from '../../src/template/template.js';
import { render } from './render.js';

describe('the template language', () => {
  it.each([
    ['a {{- 1 -}} b {{-3}}', 'a1b -3'],
    ['x {{- /* gone */ -}} y{{/* }} */}}', 'xy'],
  ])('trims and comments: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      "{{ 0x_ff }} {{ 0o10 }} {{ 010 }} {{ 0b101 }} {{ 2_500 }} {{ '\\n' }} {{ 'é' }} {{ 0x1p-2 }} {{ 1+2i }}",
      '255 8 8 5 2500 10 233 0.25 (1+2i)',
    ],
    [
      '{{ 5.0 }} {{ .5 }} {{ 2e6 }} {{ 1e-7 }} {{ 9223372036854775807 }} {{ kindOf 5.0 }}',
      '5 0.5 2e+06 1e-07 9223372036854775807 float64',
    ],
    ['{{ "\\xc3\\xa9\\101\\U0001F600" }}{{ `\\n` }}', 'éA😀\\n'],
  ])('reads literals: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ .nil }} {{ .gone }} {{ .gone.x }} {{ (.nil).x }} {{ list .nil .gone }}',
      '<no value> <no value> <no value> <no value> [<nil> <nil>]',
    ],
    ['{{ hasKey .gone "a" }}', 'false'],
  ])('tells nil from no value: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    ['{{ if .z }}a{{ else if .e }}b{{ else }}c{{ end }}', 'c'],
    ['{{ with .gone }}a{{ else with .i }}{{ . }}{{ end }}', '7'],
    [
      '{{ range $n := 5 }}{{ if eq $n 1 }}{{ continue }}{{ else if eq $n 3 }}{{ break }}{{ end }}{{ $n }}{{ end }}',
      '02',
    ],
    ['{{ range $k, $v := dict "b" 1 "10" 2 "9" 3 }}{{ $k }}={{ $v }} {{ end }}', '10=2 9=3 b=1 '],
    ['{{ range 2 }}{{ range $.el }}{{ else }}{{ break }}{{ end }}x{{ end }}', 'xx'],
    ['{{ range -1 }}a{{ else }}none{{ end }}', 'none'],
  ])('branches and loops: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    ['{{ $v := 1 }}{{ if true }}{{ $v := 2 }}{{ $v = 3 }}{{ end }}{{ $v }}', '1'],
    ['{{ $v := 0 }}{{ range $v = .ns }}{{ end }}{{ $v }}', '2'],
    ['{{ if false }}{{ $v = 1 }}{{ end }}fine', 'fine'],
  ])('scopes variables: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    ['{{ template "t" .i }}{{ define "t" }}[{{ $ }}]{{ end }}', '[7]'],
    ['{{ block "t" 1 }} {{ end }}{{ define "t" }}late{{ end }}', 'late'],
  ])('calls templates: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ eq (add 3 4) .i }} {{ gt 2.6 .f }} {{ eq .gone nil }} {{ eq .m nil }} {{ le "a" "a" }}',
      'true true true false true',
    ],
    ['{{ and 1 "" (fail "x") }}|{{ or .gone 0 "c" }}|{{ 2 | and 1 }}', '|c|2'],
  ])('compares by type: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([['{{ repeat 2.0 "x" }} {{ round 1.26 1 1 }}', 'xx 1.2']])('checks arguments: %s', (template, output) =>
    expect(render(template)).toBe(output),
  );

  it.each([
    ['{{ index .m "a" "b" }} {{ index .m "gone" }} {{ index "é" 1 }} {{ index .l (add 0 1) }}', 'c <no value> 169 a'],
  ])('indexes: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ printf "%5d|%-5d|%05d|%+d|%x|%#o|%b|%c|%q|%#U" 1 2 -3 4 255 8 5 233 65 233 }}',
      "    1|2    |-0003|+4|ff|010|101|é|'A'|U+00E9 'é'",
    ],
    [
      '{{ printf "%.2f|%.0f|%8.3e|%g|%G|%#g|%x|%v" 2.675 2.5 1234.5678 1e21 1e-9 1.0 1.5 100000.0 }}',
      '2.67|2|1.235e+03|1e+21|1E-09|1.00000|0x1.8p+00|100000',
    ],
    [
      '{{ printf "%6.2s|%-4s|%q|%+q|%#q|% x|%X" .u "a" "\\x00\\"" .u "a" "ab" "é" }}',
      '    hé|a   |"\\x00\\""|"h\\u00e9llo \\u2713"|`a`|61 62|C3A9',
    ],
    [
      '{{ printf "%v|%#v|%d|%T|%t" .m .l .ns .m .t }}',
      'map[a:map[b:c n:<nil>] k-k:v z:1]|[]interface {}{"b", "a", "c", "a"}|[3 1 2]|map[string]interface {}|true',
    ],
    ['{{ printf "%[2]s %[1]s|%[5]d|%*d" "a" "b" }}', 'b a|%!d(BADINDEX)|%!(BADWIDTH)%!d(MISSING)'],
    ['{{ printf "%*d|%.*f|%d|%+s|%" 3 1 1 .f "x" 1 }}', '  1|2.5|%!d(string=x)|%!s(int=+1)|%!(NOVERB)'],
    ['{{ html "<&>" 1 }} {{ js "\\n\\u2028" }} {{ urlquery "a+b ~" }}', '&lt;&amp;&gt;1 \\u000A\\u2028 a%2Bb+~'],
  ])('formats: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    '{{ 08 }}',
    '{{ 9223372036854775808 }}',
    '{{ "\\q" }}',
    "{{ 'ab' }}",
    '{{ .nil.x }}',
    '{{ range list nil }}{{ .x }}{{ end }}',
    '{{ hasKey .nil "a" }}',
    '{{ nil }}',
    '{{ with .i }}a{{ else if .i }}b{{ end }}',
    '{{ range .s }}{{ end }}',
    '{{ range $i, $n := 2 }}{{ end }}',
    '{{ $v := 1 }}{{ define "t" }}{{ $v }}{{ end }}',
    '{{ define "t" }}a{{ end }}{{ define "t" }}b{{ end }}',
    '{{ template "gone" }}',
    '{{ if true }}{{ define "t" }}{{ end }}{{ end }}',
    '{{ eq 1 1.0 }}',
    '{{ lt true false }}',
    '{{ eq .m .m }}',
    '{{ until (add 1 1) }}',
    '{{ upper 1 }}',
    '{{ upper }}',
    '{{ 1 2 }}',
    '{{ .m.z 2 }}',
    '{{ call .s }}',
    '{{ index .m "gone" "x" }}',
    '{{ index .m 1 }}',
    '{{ index .l -1 }}',
  ])('refuses %s', (template) => expect(() => render(template)).toThrow(TemplateError));
});
