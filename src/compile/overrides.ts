import { InputError } from '../findings/errors.js';
import { isObject, type Json, type JsonObject } from '../kube/json.js';
import { type Change, PatchError } from '../patch/change.js';
import { mergePatch } from '../patch/merge-patch.js';
import { overrideProperty } from '../patch/property.js';
import { parseYaml, readYaml } from '../yaml/read.js';
import type { Findings } from './findings.js';
import type { InputDocument } from './input-document.js';
import type { Overrides, SourceText } from './inputs.js';

/** `PATH=VALUE` from a flag. `label` names it in messages and provenance, without the value, which may be secret. */
export interface Assignment {
  label: string;
  path: string;
  /** Null deletes. */
  value: Json;
}

const RULE = 'invalid-override';

export function applyOverrides(
  document: InputDocument,
  { file, properties = [] }: Overrides,
  findings: Findings,
): void {
  if (file) findings.attempt(() => mergeFile(document, file, findings));
  for (const property of properties) {
    findings.attempt(() => {
      const assignment = parseAssignment('--override-property', property);
      document.record(assign(document.value, assignment), { source: { kind: 'flag', description: assignment.label } });
    });
  }
}

export function parseAssignment(flag: string, text: string): Assignment {
  const split = text.indexOf('=');
  if (split < 0) {
    const help = `Write ${text}=VALUE to set it, or ${text}= to delete it.`;
    throw InputError.of({ rule: RULE, message: `${flag} ${text} has no "="`, help });
  }
  const path = text.slice(0, split);
  const label = `${flag} ${path}`;
  try {
    return { label, path, value: parseYaml(text.slice(split + 1), { dialect: 'score' }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const help = 'The value is read as YAML: put text that holds punctuation in quotes.';
    throw InputError.of({ rule: RULE, message: `${label}: ${error.findings[0]?.message}`, help });
  }
}

export function assign(root: JsonObject, { label, path, value }: Assignment): Change[] {
  try {
    return overrideProperty(root, path, value);
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    throw InputError.of({ rule: RULE, message: `${label}: ${error.message}`, help: error.help });
  }
}

function mergeFile(document: InputDocument, { file, text }: SourceText, findings: Findings): void {
  const [yaml, second] = readYaml(text, { dialect: 'score', file });
  if (!yaml) return;
  if (!isObject(yaml.value)) {
    const message = 'an overrides file must be a map, like a Score file';
    throw InputError.of({ rule: RULE, message, ...yaml.locate([]) });
  }
  if (second) {
    // score-k8s ignores it, so applying it would change its users' clusters.
    const message = 'the overrides file holds a second YAML document, which is ignored';
    findings.warn({ rule: 'ignored-document', message, help: 'Merge it into the first.', ...second.locate([]) });
  }
  const source = { kind: 'flag', description: '--overrides-file', file } as const;
  document.record(mergePatch(document.value, yaml.value), { source, yaml });
}
