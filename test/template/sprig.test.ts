// Each result here is what Go gives, with Sprig 3.3.
import { describe, expect, it } from 'vitest';
import { TemplateError } from '../../src/template/template.js';
import { render } from './render.js';

describe('Sprig', () => {
  it.each([
    ['{{ trunc 3 .u }} {{ substr 1 3 .u }} {{ trunc 2 .u | b64enc }} {{ "/4A=" | b64dec | b64enc }}', 'hé é aMM= /4A='],
    [
      '{{ abbrev 8 .s }} {{ abbrevboth 6 9 "abcdefghijklmnopq" }} {{ wrap 4 "ab cdefg  h" }} {{ wrapWith 3 "/" "abcdefg" }}',
      'Hello... ...ghi... ab\ncdefg\n h abc/def/g',
    ],
  ])('measures text in bytes: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ trimAll "$-" "-$a$-" }} {{ trimPrefix "He" .s }} {{ replace "" "." "ab" }} {{ replace "l" "$&" .s }}',
      'a llo World .a.b. He$&$&o Wor$&d',
    ],
    [
      '{{ indent 2 "a\\nb" }}|{{ cat 1 nil "a" }}|{{ quote nil "é\\t" }}|{{ plural "a" "b" 0 }}',
      '  a\n  b|1 a|"é\\t"|b',
    ],
    [
      '{{ splitn "," 2 "a,b,c" }} {{ splitList "," "" | len }} {{ index (split "," "a") "_9" | quote }}',
      'map[_0:a _1:b,c] 1 ""',
    ],
    [
      '{{ upper "straße" }} {{ lower "ΟΔΟΣ" }} {{ title "o\'neil éa" }} {{ swapcase "aB é" }} {{ initials "a bc  d" }}',
      "STRAßE οδοσ O'Neil Éa Ab É abd",
    ],
    [
      '{{ snakecase "NoHTTPS" }} {{ snakecase "http2xxOK" }} {{ kebabcase "Bld4Floor3rd a.B" }} {{ camelcase "_two__words_x" }}',
      'no_https http_2xx_ok bld4-floor-3rd-a.b _Two_WordsX',
    ],
  ])('edits text: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ add 9223372036854775807 1 }} {{ mod -7 3 }} {{ max "5" 2.9 }} {{ int "010" }} {{ int "3.0" }} {{ toDecimal 17 }}',
      '-9223372036854775808 -1 5 8 3 15',
    ],
    [
      '{{ addf 0.1 0.2 }} {{ divf 2 3 }} {{ subf 1 0.9 }} {{ round -2.5 0 }} {{ float64 "1e3" }} {{ floor "x" }}',
      '0.3 0.6666666666666667 0.1 -3 1000 0',
    ],
    ['{{ seq 3 }}|{{ seq 2 -2 -3 }}|{{ until -2 }}|{{ untilStep 5 0 1 }}', '1 2 3|2 0 -2|[0 -1]|[]'],
  ])('computes: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ prepend .ns 0 }} {{ initial .l }} {{ reverse .ns }} {{ without .l "a" }} {{ concat .ns .l }} {{ slice .l 2 }}',
      '[0 3 1 2] [b a c] [2 1 3] [b c] [3 1 2 b a c a] [c a]',
    ],
    [
      '{{ uniq (list 1 1.0 (add 0 1) (list 1) (list 1) 1) }} {{ toJson (rest .el) }} {{ mustChunk 2 .ns }}',
      '[1 1 1 [1]] null [[3 1] [2]]',
    ],
    [
      '{{ $k := splitList "," "b,B,a" }}{{ $_ := sortAlpha $k }}{{ $k }} {{ typeOf $k }} {{ deepEqual $k (list "B" "a" "b") }}',
      '[B a b] []string false',
    ],
  ])('works on lists: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ $d := dict "a" 1 }}{{ $_ := set $d "b" nil }}{{ $_ := unset $d "a" }}{{ $d }} {{ omit .m "a" }}',
      'map[b:<nil>] map[k-k:v z:1]',
    ],
    [
      '{{ mergeOverwrite (dict "a" 1 "b" 2 "m" (dict "x" 1)) (dict "a" 0 "b" nil "m" (dict "y" 2)) }}',
      'map[a:0 b:<nil> m:map[x:1 y:2]]',
    ],
    [
      '{{ merge (dict "a" 0 "l" (list 1)) (dict "a" 5 "n" nil "l" (list 2)) }} {{ merge .gone .m.a }}',
      'map[a:5 l:[1]] map[b:c]',
    ],
  ])('works on maps: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ b32enc "ab" }} {{ b32dec "MFRGG===" }} {{ b64dec "a" }}; {{ b32dec "M1" }} {{ sha512sum "" | trunc 8 }}',
      'MFRA==== abc illegal base64 data at input byte 0; illegal base32 data at input byte 1 cf83e135',
    ],
    [
      '{{ toRawJson (list "<" 1e21 1e-7 2.0) }} {{ toPrettyJson (list (dict) (list 1)) }} {{ toJson (float64 "NaN") }}',
      '["<",1e+21,1e-7,2] [\n  {},\n  [\n    1\n  ]\n] ',
    ],
  ])('encodes: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ regexReplaceAll "(?P<v>[aeiou])" .s "<${v}$1$$$9>" }} {{ regexReplaceAll "l*" .s "-" }}',
      'H<ee$>ll<oo$> W<oo$>rld -H-e-o- -W-o-r-d-',
    ],
    [
      '{{ regexSplit "o" .s 2 }} {{ regexSplit "" "a😀" -1 | toJson }} {{ regexFindAll "x" .s -1 | toJson }}',
      '[Hell  World] ["a","😀"] null',
    ],
  ])('matches patterns: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ semverCompare "^0.2.1" "0.3.0" }} {{ semverCompare "1.x || 3 - 4" "4.9" }} {{ semverCompare ">1.2, !=1.4" "1.3.1" }}',
      'false true true',
    ],
    [
      '{{ (semver "1.0.0-rc.10").Compare (semver "1.0.0-rc.9") }} {{ (semver "v1.2-a+b").IncMinor }} {{ semver "v2" | toJson }}',
      '1 1.3.0 "2.0.0"',
    ],
  ])('compares versions: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ base "" }} {{ base "/" }} {{ dir "a" }} {{ clean "a/../../b//" }} {{ ext "a.b/c" }}|{{ osDir "/a/b/" }}',
      '. / . ../b |/a/b',
    ],
    [
      '{{ urlParse "PG://u:p%40@[::1]:5/a%2Fb?x#y%20" | toJson }}',
      '{"fragment":"y ","host":"[::1]:5","hostname":"::1","opaque":"","path":"/a/b","query":"x","scheme":"pg","userinfo":"u:p%40"}',
    ],
    [
      '{{ urlJoin (dict "scheme" "https" "host" "h" "path" "a b" "userinfo" "u:p" "query" "q=1") }}',
      'https://u:p@h/a%20b?q=1',
    ],
  ])('handles paths and URLs: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    [
      '{{ dateInZone "Monday January 2 002 03:04:05.000pm MST Z07:00" 1690000000 "America/New_York" }}',
      'Saturday July 22 203 12:26:40.000am EDT -04:00',
    ],
    [
      '{{ dateInZone "15:04 MST" 1700000000 "Europe/Berlin" }} {{ dateInZone "MST" 0 "Nowhere" }} {{ htmlDate 86400 }}',
      '23:13 CET UTC 1970-01-02',
    ],
    [
      '{{ $t := toDate "Jan _2 06 3:04PM -0700" "feb 29 24 1:30PM +0530" }}{{ $t }} {{ $t.Weekday }} {{ $t.AddDate 1 0 0 | toJson }}',
      '2024-02-29 13:30:00 +0530 +0530 Thursday "2025-03-01T13:30:00+05:30"',
    ],
    [
      '{{ $t := toDate "2006" "2020" }}{{ ($t | dateModify "1.5h").Sub $t }} {{ int $t.Month }} {{ toDate "2006" "x" }}',
      '1h30m0s 1 0001-01-01 00:00:00 +0000 UTC',
    ],
    ['{{ duration "3725" }} {{ duration 5 }} {{ durationRound "1500h" }}', '1h2m5s 0s 2mo'],
  ])('handles dates: %s', (template, output) => expect(render(template)).toBe(output));

  it.each([
    '{{ substr 9 2 .s }}',
    '{{ div 1 0 }}',
    '{{ divf 1 0 }}',
    '{{ first .s }}',
    '{{ slice .l 3 1 }}',
    '{{ set .gone "a" 1 }}',
    '{{ mustToJson (float64 "Inf") }}',
    '{{ regexFind "[" .s }}',
    '{{ semverCompare "one" "1" }}',
    '{{ urlParse "http://h:port" }}',
    '{{ mustToDate "2006-01-02" "2023-02-29" }}',
    '{{ toDate "2006" "2020" | mustDateModify "1d" }}',
  ])('refuses %s', (template) => expect(() => render(template)).toThrow(TemplateError));
});
