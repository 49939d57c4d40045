import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from 'js-yaml';
import { compareBytes, type Json } from '../kube/json.js';
import { WRITE_SCHEMA } from './dialects.js';
import { quickWrite } from './quick-write.js';

export interface WriteOptions {
  /** Orders keys by their bytes, so that equal data gives equal text. */
  sortKeys?: boolean;
}

/** One document, in which every YAML dialect reads the same values. */
export function writeYaml(value: Json, { sortKeys = false }: WriteOptions = {}): string {
  return quickWrite(value, sortKeys, (part) => writeWithLibrary(part, sortKeys));
}

/** In a block, some readers lose a last line that holds only spaces. */
const quoteBlankEnd: ScalarStyleRule = (layout) => {
  const text = layout.node.value;
  if (/\n[ \t]/.test(text.slice(text.trimEnd().length))) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
};
const STYLE_RULES = [quoteBlankEnd, ...Object.values(DEFAULT_SCALAR_STYLE_RULES)];

export function writeWithLibrary(value: Json, sortKeys: boolean): string {
  return dump(value, {
    schema: WRITE_SCHEMA,
    noRefs: true,
    skipInvalid: true,
    lineWidth: -1,
    scalarStyleRules: STYLE_RULES,
    quoteStyle: 'double',
    sortKeys: sortKeys && compareBytes,
  });
}

export function writeYamlDocuments(values: readonly Json[], options?: WriteOptions): string {
  return values.map((value) => `---\n${writeYaml(value, options)}`).join('');
}
