import { withoutCredentials } from '../findings/credentials.js';
import type { Problem } from './rule.js';

const HIDDEN = '***';
const QUOTED = /(?<=")(?:[^"\\]|\\.)*(?=")/;
/** In `password=x`, or `{password:x}` with no space, YAML sees one key. */
const GLUED_VALUE = /(?<=[=:\s]).+/s;

/** A message quotes what is wrong, and a password in the wrong place is still a password. */
export function masked(problem: Problem, field: string): { message: string; field: string } {
  const { object, path, message } = problem;
  const key = String(path.at(-1));
  if (object.kind === 'Secret' && path[0] !== 'metadata' && GLUED_VALUE.test(key)) {
    return {
      message: message.replace(QUOTED, (text) => text.replace(GLUED_VALUE, HIDDEN)),
      field: field.replace(key, () => key.replace(GLUED_VALUE, HIDDEN)),
    };
  }
  const hide = (quotation: string): string => `"${withoutCredentials(quotation.slice(1, -1), () => HIDDEN)}"`;
  return { message: message.replace(/"(?:[^"\\]|\\.)*"/g, hide), field };
}
