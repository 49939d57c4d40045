import { OperationError } from '../findings/errors.js';
import { didYouMean, listSome } from '../findings/wording.js';

const MOST_LISTED = 12;

export function requireKnown(what: string, name: string, known: readonly string[]): void {
  if (!known.includes(name)) throw unknownName(what, name, known);
}

export function unknownName(what: string, name: string, known: readonly string[]): OperationError {
  const choices = known.length ? `Choose from ${listSome(known, MOST_LISTED)}.` : 'There is none at all.';
  return new OperationError(`there is no ${what} "${name}"`, {
    help: [didYouMean(name, known), choices].filter(Boolean).join(' '),
  });
}
