import { remembering } from '../../kube/maps.js';
import { parseQuantity } from '../../kube/quantity.js';
import type { Format } from '../field.js';

export const MAX_INT32 = 2 ** 31 - 1;

export function between(least: number, most: number): Format<number> {
  return (value) => (value < least || value > most ? `must be between ${least} and ${most}` : undefined);
}

export function atMost(most: number, when = ''): Format<number> {
  return (value) => (value > most ? `must be no more than ${most}${when && ` ${when}`}` : undefined);
}

export function atMostItems(most: number): Format<readonly unknown[]> {
  return ({ length }) => (length > most ? `may have ${most} entries at most, but has ${length}` : undefined);
}

export const notNegative: Format<number> = (value) => (value < 0 ? 'must not be negative' : undefined);

export const positive: Format<number> = (value) => (value > 0 ? undefined : 'must be greater than 0');

export const portNumber = between(1, 65535);

export const userOrGroupId = between(0, MAX_INT32);

export const fileMode: Format<number> = (mode) =>
  mode < 0 || mode > 0o777
    ? 'must be between 0 and 511: a mode without a leading 0 is decimal, so 0644 is 420'
    : undefined;

/** Decoding has already refused what is no quantity. */
const nanosIn = remembering((quantity) => parseQuantity(quantity)?.nanos ?? 0n);
export const nanosOf = (quantity: string | number): bigint => nanosIn(`${quantity}`);

export const notNegativeQuantity: Format<string | number> = (quantity) =>
  String(quantity).startsWith('-') ? 'must not be negative' : undefined;

export const positiveQuantity: Format<string | number> = (quantity) =>
  nanosOf(quantity) > 0n ? undefined : 'must be greater than 0';

const PERCENTAGE = /^\d+%$/;

export const countOrPercentage: Format<string | number> = (value) => {
  if (typeof value === 'number') return notNegative(value);
  return PERCENTAGE.test(value) ? undefined : 'must be a whole number without quotes, or a percentage such as "25%"';
};

export const countOrShare: Format<string | number> = (value) => {
  const isOverAll = typeof value === 'string' && Number.parseInt(value, 10) > 100;
  return countOrPercentage(value) ?? (isOverAll ? 'must not be over 100%' : undefined);
};

export const isZero = (value: string | number | undefined): boolean => value === 0 || /^0+%$/.test(String(value));
