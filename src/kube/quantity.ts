export interface Quantity {
  /** Billionths, the finest step that Kubernetes keeps. */
  readonly nanos: bigint;
  readonly notation: 'decimal' | 'binary' | 'exponent';
}

export const NANOS_PER_UNIT = 10n ** 9n;
const MAX_BINARY_NANOS = (2n ** 63n - 1n) * NANOS_PER_UNIT;
/** Far beyond any real amount; keeps `1e999999999` from exhausting memory. */
const MAX_EXPONENT = 1000;
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
// Kubernetes asks for no digit: it reads "m" and "." as zero.
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|[eE]([+-]?\d+)|([numkMGTPE]?))$/;

/** Reads `100m`, `1.5Gi` or `1e3` as the API server does; gives nothing for what it refuses. */
export function parseQuantity(written: string | number | bigint): Quantity | undefined {
  const text = String(written).trim();
  const match = text === '' ? null : SYNTAX.exec(text);
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binarySuffix, exponent, decimalSuffix = ''] = match;

  let digits = BigInt(whole + fraction);
  if (binarySuffix) digits *= 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binarySuffix));
  const power = exponent ? Number(exponent) + 9 : DECIMAL_SUFFIXES.indexOf(decimalSuffix) * 3;
  const shift = Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, power)) - fraction.length;
  let size = shift >= 0 ? digits * 10n ** BigInt(shift) : divideRoundingUp(digits, 10n ** BigInt(-shift));
  if (binarySuffix && size > MAX_BINARY_NANOS) size = MAX_BINARY_NANOS;

  const notation = binarySuffix ? 'binary' : exponent ? 'exponent' : 'decimal';
  return { nanos: sign === '-' ? -size : size, notation };
}

/** The shortest exact spelling in the quantity's own notation: `1000m` is `1`, `1.5Gi` is `1536Mi`. */
export function formatQuantity({ nanos, notation }: Quantity): string {
  if (nanos === 0n) return '0';
  const units = nanos / NANOS_PER_UNIT;
  if (notation === 'binary' && nanos % NANOS_PER_UNIT === 0n && (units >= 1024n || units <= -1024n)) {
    const [amount, steps] = factorOut(units, 1024n, BINARY_SUFFIXES.length - 1);
    return `${amount}${BINARY_SUFFIXES[steps]}`;
  }
  if (notation === 'exponent') {
    const [amount, steps] = factorOut(nanos, 1000n, Number.POSITIVE_INFINITY);
    return steps === 3 ? `${amount}` : `${amount}e${steps * 3 - 9}`;
  }
  const [amount, steps] = factorOut(nanos, 1000n, DECIMAL_SUFFIXES.length - 1);
  return `${amount}${DECIMAL_SUFFIXES[steps]}`;
}

/** Thousandths, rounded up: how the scheduler counts cpu. */
export const millisOf = ({ nanos }: Quantity): number => Number(divideRoundingUp(nanos, 1_000_000n));

/** Whole units, rounded up: how the scheduler counts memory. */
export const unitsOf = ({ nanos }: Quantity): number => Number(divideRoundingUp(nanos, NANOS_PER_UNIT));

function divideRoundingUp(amount: bigint, divisor: bigint): bigint {
  return (amount + (amount < 0n ? 1n - divisor : divisor - 1n)) / divisor;
}

function factorOut(amount: bigint, factor: bigint, mostSteps: number): [rest: bigint, steps: number] {
  let [rest, steps] = [amount, 0];
  for (; steps < mostSteps && rest % factor === 0n; steps++) rest /= factor;
  return [rest, steps];
}
