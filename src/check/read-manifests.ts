import { InputError } from '../findings/errors.js';
import type { Finding } from '../findings/finding.js';
import { closest } from '../findings/wording.js';
import { isObject, type Json, type JsonObject, type Path } from '../kube/json.js';
import { groupOf, type KubeObject } from '../kube/object.js';
import { builtInKinds } from '../kube/schema.js';
import { readYaml, type YamlDocument } from '../yaml/read.js';
import type { Manifest } from './manifest.js';

export interface ManifestFile {
  manifests: WrittenManifest[];
  /** Why the text, or a document in it, could not be read or was skipped. */
  findings: Finding[];
}

export interface WrittenManifest extends Manifest {
  readonly document: YamlDocument;
  /** Where the object stands in its document: empty, unless it is an item of a List. */
  readonly root: Path;
}

/** The Kubernetes objects in a YAML or JSON text, with Lists opened. A text that does not parse is one finding. */
export function readManifests(text: string, file?: string): ManifestFile {
  const read: ManifestFile = { manifests: [], findings: [] };
  try {
    for (const document of readDocuments(text, file)) collect(document.value, document, [], read);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    read.findings.push(...error.findings);
  }
  // One note says enough about a file of many documents.
  const firstNote = read.findings.find(({ severity }) => severity === 'note');
  read.findings = read.findings.filter((finding) => finding.severity !== 'note' || finding === firstNote);
  return read;
}

/** kubectl also takes one JSON object after another, as `jq` prints them. YAML wants a marker between them. */
function readDocuments(text: string, file: string | undefined): YamlDocument[] {
  const isJson = /^\s*\{\s*"/.test(text);
  const marked = isJson ? text.replace(/(\}[ \t]*\r?\n(?:[ \t]*\r?\n)*)\{/g, '$1--- {') : text;
  const documents = readYaml(marked, { dialect: 'kubernetes', file });
  return marked === text ? documents : documents.map((document, i) => (i ? withoutMarker(document) : document));
}

function withoutMarker(document: YamlDocument): YamlDocument {
  const locate: YamlDocument['locate'] = (path, part) => {
    const location = document.locate(path, part);
    const isShifted = location.column && location.line === document.locate([]).line;
    return isShifted ? { ...location, column: Math.max(1, (location.column ?? 1) - '--- '.length) } : location;
  };
  return {
    value: document.value,
    locate,
    locateText: (path) => locate(path),
    styleAt: (path) => document.styleAt(path),
  };
}

function collect(value: Json, document: YamlDocument, root: Path, read: ManifestFile): void {
  const report = ({ at = [], ...problem }: Problem): void => {
    read.findings.push({ ...problem, ...document.locate([...root, ...at], 'key') });
  };
  if (Array.isArray(value) && value.some(hasType)) {
    report(BARE_LIST);
    for (const [i, item] of value.entries()) collect(item, document, [...root, i], read);
  } else if (!isObject(value)) {
    report(NOT_AN_OBJECT);
  } else if (isList(value)) {
    for (const [i, item] of (value.items ?? []).entries()) {
      collect(withTypeOfList(item, value), document, [...root, 'items', i], read);
    }
  } else {
    const problem = whyNotAnObject(value);
    if (problem) report(problem);
    else read.manifests.push(manifestOf(value, document, root));
  }
}

function manifestOf(value: JsonObject, document: YamlDocument, root: Path): WrittenManifest {
  value.metadata ??= {};
  return {
    object: value as KubeObject,
    document,
    root,
    locate: (path, part) => document.locate([...root, ...path], part),
  };
}

const isText = (value: Json | undefined): value is string => typeof value === 'string' && value !== '';

const hasType = (value: Json): boolean => isObject(value) && isText(value.apiVersion) && isText(value.kind);

function isList(value: JsonObject): value is JsonObject & { kind: string; items?: Json[] | null } {
  const { kind, items } = value;
  return isText(kind) && kind.endsWith('List') && (Array.isArray(items) || (kind === 'List' && items == null));
}

/** The API server leaves the type off the items of a `PodList`. */
function withTypeOfList(item: Json, list: JsonObject & { kind: string }): Json {
  if (!isObject(item) || list.kind === 'List' || item.kind || item.apiVersion) return item;
  return { apiVersion: list.apiVersion, kind: list.kind.slice(0, -'List'.length), ...item };
}

type Problem = Pick<Finding, 'rule' | 'severity' | 'message' | 'help'> & { at?: Path };

const NOT_AN_OBJECT: Problem = {
  rule: 'not-kubernetes',
  severity: 'note',
  message: 'skipped: this is not a Kubernetes object',
};

const BARE_LIST: Problem = {
  rule: 'malformed-object',
  severity: 'warning',
  message: 'kubectl does not read a bare list of objects',
  help: 'Separate the objects with "---", or make them the "items" of a "kind: List".',
};

function whyNotAnObject(value: JsonObject): Problem | undefined {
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

function isBuiltInVersion(apiVersion: string): boolean {
  return [...builtInKinds().values()].some((entries) => entries.some((entry) => entry.apiVersion === apiVersion));
}

function missingType(value: JsonObject, key: 'apiVersion' | 'kind'): Problem {
  const misspelt = closest(key, Object.keys(value));
  return {
    rule: 'malformed-object',
    severity: 'error',
    message: `the object has no "${key}"`,
    help: misspelt ? `Write "${key}" for "${misspelt}".` : `Add "${key}".`,
    at: [misspelt ?? key],
  };
}
