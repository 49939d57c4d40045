import { arithmetic } from './arithmetic.js';
import { builtins } from './builtins.js';
import { casing } from './casing.js';
import { comparisons } from './comparisons.js';
import { dicts } from './dicts.js';
import { encodings } from './encodings.js';
import { json } from './json.js';
import { lists } from './lists.js';
import { logic } from './logic.js';
import { random } from './random.js';
import type { TemplateFunction } from './signature.js';
import { strings } from './strings.js';

const FAMILIES = [arithmetic, builtins, casing, comparisons, dicts, encodings, json, lists, logic, random, strings];

/** Go's built-in functions and Sprig's. */
export const STANDARD_FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  FAMILIES.flatMap((family) => Object.entries(family)),
);
