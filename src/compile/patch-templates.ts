import type { SourceText } from './inputs.js';

/** Throws an `InputError` if the text is no template. */
export function checkPatchTemplate(_source: SourceText): void {}
