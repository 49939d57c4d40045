import { arithmetic } from './arithmetic.js';
import { builtins } from './builtins.js';
import { casing } from './casing.js';
import { certificates } from './certificates.js';
import { comparisons } from './comparisons.js';
import { dates } from './dates.js';
import { dicts } from './dicts.js';
import { encodings } from './encodings.js';
import { environment } from './environment.js';
import { floats } from './floats.js';
import { json } from './json.js';
import { lists } from './lists.js';
import { logic } from './logic.js';
import { passwords } from './passwords.js';
import { paths } from './paths.js';
import { prose } from './prose.js';
import { random } from './random.js';
import { regex } from './regex.js';
import { semver } from './semver.js';
import type { TemplateFunction } from './signature.js';
import { strings } from './strings.js';
import { urls } from './urls.js';

const FAMILIES = [
  arithmetic,
  builtins,
  casing,
  certificates,
  comparisons,
  dates,
  dicts,
  encodings,
  environment,
  floats,
  json,
  lists,
  logic,
  passwords,
  paths,
  prose,
  random,
  regex,
  semver,
  strings,
  urls,
];

/** Go's built-in functions and Sprig's. */
export const STANDARD_FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  FAMILIES.flatMap((family) => Object.entries(family)),
);
