import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';

/** Compiles regular expressions in Go's syntax, which match in linear time. Most runs need none, so it loads late. */
export const loadRe2 = (): typeof RE2JS => (createRequire(import.meta.url)('re2js') as typeof import('re2js')).RE2JS;
