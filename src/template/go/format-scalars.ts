import { checkTextLength } from '../limits.js';
import { toBytes } from './bytes.js';
import { formatFloat } from './numbers.js';
import { isPrintable, quote } from './quote.js';

/** One `%` directive. Each formatter gives undefined for a verb that its type lacks. */
export interface Directive {
  verb: string;
  /** Any of `+-# 0`. */
  flags: string;
  width?: number;
  precision?: number;
  /** `%+v` names fields rather than signing numbers, except where it stands in for a wrong verb. */
  showsPlus?: boolean;
}

export function pad(text: string, { flags, width }: Directive, filler = flags.includes('0') ? '0' : ' '): string {
  if (!width) return text;
  const missing = Math.max(0, width - [...text.slice(0, width * 2)].length);
  return flags.includes('-') ? text + ' '.repeat(missing) : filler.repeat(missing) + text;
}

export function formatText(text: string, directive: Directive): string | undefined {
  const { verb, flags, precision } = directive;
  if (verb === 'x' || verb === 'X') return pad(hexBytes(text, directive), directive);
  const shown = precision === undefined ? text : [...text.slice(0, precision * 2)].slice(0, precision).join('');
  if (verb === 's' || (verb === 'v' && !flags.includes('#'))) return pad(shown, directive);
  if (verb === 'v') return pad(quote(shown), directive);
  if (verb !== 'q') return undefined;
  const isRaw = flags.includes('#') && !/[`\ufeff\p{Cs}]|[^\t -~\x80-\u{10ffff}]/u.test(shown);
  return pad(isRaw ? `\`${shown}\`` : quote(shown, { asciiOnly: flags.includes('+') }), directive);
}

function hexBytes(text: string, { verb, flags, precision }: Directive): string {
  const prefix = flags.includes('#') ? '0x' : '';
  const digits = toBytes(text).subarray(0, precision).toString('hex');
  checkTextLength(digits.length);
  const spelled = flags.includes(' ') ? digits.replace(/../g, ` ${prefix}$&`).slice(1) : digits && prefix + digits;
  return verb === 'X' ? spelled.toUpperCase() : spelled;
}

const BASES: Readonly<Record<string, number>> = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 };

export function formatInteger(value: bigint, directive: Directive): string | undefined {
  const { verb, flags, precision } = directive;
  if ('cqU'.includes(verb)) return formatRune(value, directive);
  const base = BASES[verb];
  if (!base) return undefined;
  if (precision === 0 && value === 0n) return pad('', directive, ' ');
  const sign = signOf(value < 0, directive);
  const length = precision ?? zeroPaddedLength(directive, sign);
  const digits = (value < 0 ? -value : value).toString(base).padStart(length, '0');
  const alternate = { 2: '0b', 8: digits.startsWith('0') ? '' : '0', 16: '0x' }[base] ?? '';
  const spelled = (verb === 'O' ? '0o' : '') + (flags.includes('#') ? alternate : '') + digits;
  return pad(sign + (verb === 'X' ? spelled.toUpperCase() : spelled), directive, ' ');
}

function formatRune(value: bigint, directive: Directive): string {
  const { verb, flags, precision = 0 } = directive;
  const isValid = value >= 0 && value <= 0x10ffff && (value < 0xd800 || value > 0xdfff);
  const character = isValid ? String.fromCodePoint(Number(value)) : '\ufffd';
  if (verb === 'c') return pad(character, directive);
  if (verb === 'q') return pad(quote(character, { mark: "'", asciiOnly: flags.includes('+') }), directive);
  const code = BigInt.asUintN(64, value).toString(16).toUpperCase().padStart(Math.max(precision, 4), '0');
  const sample = flags.includes('#') && isValid && isPrintable(character) ? ` '${character}'` : '';
  return pad(`U+${code}${sample}`, directive, ' ');
}

export function formatReal(value: number, directive: Directive): string | undefined {
  const { verb, flags } = directive;
  if (!'vbeEfFgGxX'.includes(verb)) return undefined;
  const sign = signOf(value < 0 || Object.is(value, -0), directive);
  if (Number.isNaN(value)) return pad(`${sign}NaN`, directive, ' ');
  if (!Number.isFinite(value)) return pad(`${sign || '+'}Inf`, directive, ' ');
  const form = verb === 'v' ? 'g' : verb.toLowerCase();
  const precision = directive.precision ?? ('ef'.includes(form) ? 6 : undefined);
  let digits = formatFloat(Math.abs(value), form, precision);
  if (flags.includes('#') && verb !== 'v' && verb !== 'b')
    digits = withPoint(digits, 'gGx'.includes(verb) ? (precision ?? 6) : 0);
  if ('EGX'.includes(verb)) digits = digits.toUpperCase();
  return pad(sign + digits.padStart(zeroPaddedLength(directive, sign), '0'), directive, ' ');
}

/** The `#` flag keeps the decimal point, and trailing zeros up to a number of significant digits. */
function withPoint(number: string, significant: number): string {
  const exponentAt = number.search(/[ep][+-]/);
  const mantissa = exponentAt < 0 ? number : number.slice(0, exponentAt);
  const present = mantissa.replace('.', '').replace(/^0+/, '').length || 1;
  const zeros = '0'.repeat(Math.max(0, significant - present));
  return mantissa + (mantissa.includes('.') ? '' : '.') + zeros + number.slice(mantissa.length);
}

function signOf(isNegative: boolean, { verb, flags, showsPlus }: Directive): string {
  if (isNegative) return '-';
  if (showsPlus || (flags.includes('+') && verb !== 'v')) return '+';
  return flags.includes(' ') ? ' ' : '';
}

const zeroPaddedLength = ({ flags, width = 0 }: Directive, sign: string): number =>
  flags.includes('0') && !flags.includes('-') ? width - sign.length : 0;
