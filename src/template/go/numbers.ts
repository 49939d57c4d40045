/** An integer as Go source spells it: `-12`, `0x1f`, `0755`, `0b11`, `1_000`. */
export function parseInteger(text: string): bigint | undefined {
  const match = /^([+-]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o?(?:_?[0-7])+|0|[1-9](?:_?\d)*)$/i.exec(text.slice(0, 400));
  if (!match?.[2] || text.length > 400) return undefined;
  const magnitude = BigInt(match[2].replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
  return match[1] === '-' ? -magnitude : magnitude;
}

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

/** Decimal digits with an optional sign. Past the range of an `int64`, the nearest one. */
export function parseDecimal(text: string): bigint | undefined {
  if (!/^[+-]?\d+$/.test(text)) return undefined;
  if (Math.abs(Number(text)) < 1e19 && fitsInt64(BigInt(text))) return BigInt(text);
  return text.startsWith('-') ? -(2n ** 63n) : 2n ** 63n - 1n;
}

/** A float as Go reads it. Undefined if it is malformed or too large. */
export function parseFloat64(spelling: string): number | undefined {
  if (/^[+-]?inf(inity)?$/i.test(spelling)) return spelling.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(spelling)) return Number.NaN;
  const text = spelling.replace(/0x/i.test(spelling) ? /(?<=[\da-fx])_(?=[\da-f])/gi : /(?<=\d)_(?=\d)/g, '');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : parseHexFloat(text);
  return Number.isFinite(value) ? value : undefined;
}

function parseHexFloat(text: string): number {
  const [, sign, whole = '', fraction = '', exponent] =
    /^([+-]?)0x([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(text) ?? [];
  return (
    (sign === '-' ? -1 : 1) * Number.parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length)
  );
}

/** Spells a finite number that is not negative, as `%e`, `%f`, `%g`, `%x` or `%b` would. */
export function formatFloat(value: number, verb: string, precision?: number): string {
  if (verb === 'b' || verb === 'x') return formatBinaryFloat(value, verb, precision);
  if (verb === 'f') return fixedForm(digitsOf(value, precision, 'decimals'), precision);
  if (verb === 'e')
    return exponentForm(digitsOf(value, precision === undefined ? undefined : precision + 1), precision);
  const significant = precision === undefined ? undefined : Math.max(precision, 1);
  const number = digitsOf(value, significant);
  const exponent = number.point - 1;
  return exponent < -4 || exponent >= (significant ?? 6) ? exponentForm(number) : fixedForm(number);
}

/** The value is 0.`digits` × 10^`point`. The digits have no trailing zeros. */
interface Digits {
  digits: string;
  point: number;
}

/** With no `count`, the fewest digits that read back the same. Otherwise exact, with ties rounded to even. */
export function digitsOf(value: number, count?: number, unit: 'significant' | 'decimals' = 'significant'): Digits {
  if (value === 0) return { digits: '', point: 1 };
  if (count === undefined) {
    const [mantissa = '', exponent] = value.toExponential().split('e');
    return { digits: mantissa.replace('.', ''), point: Number(exponent) + 1 };
  }
  const { mantissa, exponent } = binaryParts(value);
  const exact = exponent < 0 ? mantissa * 5n ** BigInt(-exponent) : mantissa << BigInt(exponent);
  const scale = Math.min(exponent, 0);
  const dropped = Math.max(0, unit === 'decimals' ? -scale - count : String(exact).length - count);
  const kept = String(divideToEven(exact, 10n ** BigInt(dropped)));
  return kept === '0' ? digitsOf(0) : { digits: kept.replace(/0+$/, ''), point: kept.length + dropped + scale };
}

function divideToEven(dividend: bigint, divisor: bigint): bigint {
  const [quotient, twiceRest] = [dividend / divisor, (dividend % divisor) * 2n];
  return twiceRest > divisor || (twiceRest === divisor && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

function binaryParts(value: number): { mantissa: bigint; exponent: number } {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, value);
  const biased = view.getUint16(0) >> 4;
  const fraction = BigInt.asUintN(52, view.getBigUint64(0));
  return { mantissa: biased ? fraction + 2n ** 52n : fraction, exponent: Math.max(biased, 1) - 1075 };
}

function fixedForm({ digits, point }: Digits, decimals = 0): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  return whole + decimalPart(point < 0 ? '0'.repeat(-point) + digits : digits.slice(point), decimals);
}

function exponentForm({ digits, point }: Digits, decimals = 0): string {
  return `${digits[0] ?? '0'}${decimalPart(digits.slice(1), decimals)}e${signedExponent(point - 1)}`;
}

const decimalPart = (digits: string, length: number): string =>
  digits || length ? `.${digits.padEnd(length, '0')}` : '';
const signedExponent = (value: number): string => (value < 0 ? '-' : '+') + String(Math.abs(value)).padStart(2, '0');

function formatBinaryFloat(value: number, verb: 'b' | 'x', precision = -1): string {
  const { mantissa, exponent } = binaryParts(value);
  if (verb === 'b') return `${mantissa}p${exponent < 0 ? '' : '+'}${exponent}`;
  if (value === 0) return `0x0${decimalPart('', Math.max(precision, 0))}p+00`;
  const shift = 53 - mantissa.toString(2).length;
  const dropped = precision < 0 ? 0 : Math.max(13 - precision, 0);
  const digits = divideToEven(mantissa << BigInt(shift), 16n ** BigInt(dropped)).toString(16);
  const fraction = decimalPart(digits.slice(1).replace(/0+$/, ''), Math.max(precision, 0));
  return `0x1${fraction}p${signedExponent(exponent + 52 - shift + Number(digits.startsWith('2')))}`;
}
