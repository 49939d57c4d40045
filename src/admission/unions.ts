import { listInWords } from '../findings/wording.js';
import type { Field } from './field.js';

/** The rules for each of several fields that exclude one another, in the order in which the server looks for them. */
export type Members<Union> = { readonly [Name in keyof Union]?: (member: Field<NonNullable<Union[Name]>>) => void };

/** Checks the first member that is set and refuses any other. `spellings` holds the server's names for the latter. */
export function validateUnion<Union extends object>(
  union: Field<Union>,
  members: Members<Union>,
  spellings: Readonly<Record<string, string>> = {},
): void {
  const names = Object.keys(members) as (keyof Union & string)[];
  const given = names.filter((name) => union.value[name] !== undefined);
  const first = given[0];
  const member = first && union.given(first);
  if (!first || !member) union.report('required-field', `${union.name} needs one of ${listInWords(names, 'or')}`);
  else members[first]?.(member);
  for (const other of given.slice(1)) {
    const extra = union.at(other).spelled(`.${spellings[other] ?? other}`);
    extra.forbidden(`together with ${first}`, 'Keep one of them.');
  }
}

/** For unions whose faults the server reports on the whole. */
export function requireExactlyOne<Union>(union: Field<Union>, names: readonly (keyof Union & string)[]): void {
  const given = names.filter((name) => union.value[name] !== undefined);
  if (given.length === 0) union.report('required-field', `${union.name} needs one of ${listInWords(names, 'or')}`);
  if (given.length > 1) union.invalid(`has ${listInWords(given)}, which exclude each other`, 'Keep one of them.');
}
