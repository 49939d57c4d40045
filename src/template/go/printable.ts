import { LimitExceeded } from '../error.js';
import { MAX_PRINTED_VALUES } from '../limits.js';
import { isList, Typed, type Value } from '../values.js';

/** Lists that hold one another twice over are small in memory and vast in print. Counting finds that out quickly. */
export function printable<Checked extends Value>(value: Checked): Checked {
  if (typeof value === 'object') countValues(value, new Map());
  return value;
}

function countValues(value: Value, counts: Map<object, number>): number {
  if (typeof value !== 'object' || value === null) return 1;
  if (value instanceof Typed) return countValues(value.plain(), counts);
  let count = counts.get(value);
  if (count !== undefined) return count;
  count = 1;
  for (const member of isList(value) ? value : Object.values(value)) count += countValues(member, counts);
  if (count > MAX_PRINTED_VALUES)
    throw new LimitExceeded(`cannot print or copy more than ${MAX_PRINTED_VALUES} values at once`);
  counts.set(value, count);
  return count;
}
