import type { Json } from './json.js';
import { remembering } from './maps.js';
import { formatQuantity, parseQuantity } from './quantity.js';
import type { Scalar } from './schema.js';

type TypedScalar = Exclude<Scalar, 'any'>;

export const EXPECTED_SCALARS: Readonly<Record<TypedScalar, string>> = {
  string: 'a string',
  boolean: 'true or false',
  int32: 'a whole number of 32 bits',
  int64: 'a whole number of 64 bits',
  number: 'a number',
  bytes: 'base64 text',
  time: 'a time such as 2025-01-31T12:00:00Z',
  'micro-time': 'a time such as 2025-01-31T12:00:00.000000Z',
  quantity: 'a quantity such as 500m or 1Gi',
  'int-or-string': 'a whole number of 32 bits or a string',
};

/** The value as the API server would store it, or nothing if its decoder refuses it. */
export function decodeScalar(type: TypedScalar, value: Json): Json | undefined {
  switch (type) {
    case 'string':
      return typeof value === 'string' ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'int32':
      return fitsIn(value, 31) ? value : undefined;
    case 'int64':
      return fitsIn(value, 63) ? value : undefined;
    case 'number':
      return typeof value === 'bigint' || Number.isFinite(value) ? value : undefined;
    case 'int-or-string':
      return typeof value === 'string' || fitsIn(value, 31) ? value : undefined;
    case 'quantity':
      return typeof value === 'object' || typeof value === 'boolean' ? undefined : canonicalQuantity(String(value));
    case 'bytes':
      return decodeBytes(value);
    case 'time':
    case 'micro-time':
      return typeof value === 'string' && isTime(value, type) ? value : undefined;
  }
}

export function zeroOf(type: Scalar): Json {
  if (type === 'any') return null;
  if (type === 'boolean') return false;
  if (type === 'quantity') return '0';
  return type.startsWith('int') || type === 'number' ? 0 : '';
}

function fitsIn(value: Json, bits: number): boolean {
  if (typeof value !== 'bigint' && !(typeof value === 'number' && Number.isInteger(value))) return false;
  return value >= -(2 ** bits) && value < 2 ** bits;
}

export const canonicalQuantity = remembering((written) => {
  const quantity = parseQuantity(written);
  return quantity && formatQuantity(quantity);
});

function decodeBytes(value: Json): string | undefined {
  if (Array.isArray(value)) {
    // Go reads a list of small numbers as bytes too.
    const bytes = value.map((item) => (item === null ? 0 : fitsIn(item, 8) ? Number(item) : -1));
    return bytes.every((byte) => byte >= 0) ? Buffer.from(bytes).toString('base64') : undefined;
  }
  if (typeof value !== 'string') return undefined;
  const text = value.replace(/[\r\n]/g, '');
  return text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text) ? text : undefined;
}

const TIME =
  /^(\d{4})-(\d\d)-(\d\d)T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,](\d+))?(?:Z|[+-]([01]\d|2[0-4]):[0-6]\d)$/;

function isTime(text: string, type: 'time' | 'micro-time'): boolean {
  const [, year, month, day, fraction] = TIME.exec(text) ?? [];
  if (!year || (type === 'micro-time' && fraction?.length !== 6)) return false;
  const date = new Date(Date.UTC(2000 + (Number(year) % 400), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1;
}
