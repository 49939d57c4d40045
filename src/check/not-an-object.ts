import type { Finding } from '../findings/finding.js';
import { closest } from '../findings/wording.js';
import { isObject, type Json, type JsonObject, type Path } from '../kube/json.js';
import { groupOf } from '../kube/object.js';
import { builtInKinds } from '../kube/schema.js';

export type DocumentProblem = Pick<Finding, 'rule' | 'severity' | 'message' | 'help'> & { at?: Path };

export const NOT_AN_OBJECT: DocumentProblem = {
  rule: 'not-kubernetes',
  severity: 'note',
  message: 'skipped: this is not a Kubernetes object',
};

export const BARE_LIST: DocumentProblem = {
  rule: 'malformed-object',
  severity: 'warning',
  message: 'kubectl does not read a bare list of objects',
  help: 'Separate the objects with "---", or make them the "items" of a "kind: List".',
};

export function whyNotAnObject(value: JsonObject): DocumentProblem | undefined {
  const { apiVersion, kind, metadata } = value;
  const isBuiltInKind = isText(kind) && builtInKinds().has(kind);
  if (isText(apiVersion) && isText(kind)) {
    // Kustomize, kind, kubeadm and kubeconfigs borrow the form of an object for their settings.
    const isSettings = groupOf(apiVersion).endsWith('.config.k8s.io') || !(isBuiltInKind || metadata || value.spec);
    if (isSettings) return { ...NOT_AN_OBJECT, message: `skipped: a ${kind} is not an object of a cluster` };
    if (metadata == null || isObject(metadata)) return undefined;
    return { rule: 'malformed-object', severity: 'error', message: '"metadata" must be a map', at: ['metadata'] };
  }
  if (isText(apiVersion) && apiVersion.startsWith('score.dev/')) {
    return { ...NOT_AN_OBJECT, help: 'It is a Score file: run "podwright generate" on it, then "podwright check".' };
  }
  const isMeantAsObject = isObject(metadata) && (isBuiltInKind || (isText(apiVersion) && isBuiltInVersion(apiVersion)));
  return isMeantAsObject ? missingType(value, isText(kind) ? 'apiVersion' : 'kind') : NOT_AN_OBJECT;
}

export const isText = (value: Json | undefined): value is string => typeof value === 'string' && value !== '';

function isBuiltInVersion(apiVersion: string): boolean {
  return [...builtInKinds().values()].some((entries) => entries.some((entry) => entry.apiVersion === apiVersion));
}

function missingType(value: JsonObject, key: 'apiVersion' | 'kind'): DocumentProblem {
  const misspelt = closest(key, Object.keys(value));
  return {
    rule: 'malformed-object',
    severity: 'error',
    message: `the object has no "${key}"`,
    help: misspelt ? `Write "${key}" for "${misspelt}".` : `Add "${key}".`,
    at: [misspelt ?? key],
  };
}
