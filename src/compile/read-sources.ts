import { createHash, randomBytes } from 'node:crypto';
import { InputError } from '../findings/errors.js';
import { formatLocation } from '../findings/finding.js';
import {
  clone,
  compareBytes,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  setOwn,
  sortedEntries,
  valueAt,
} from '../kube/json.js';
import { parseYaml, readYaml, type YamlDocument } from '../yaml/read.js';
import { writeYaml } from '../yaml/write.js';
import type { Findings } from './findings.js';
import { FRONT_ENDS } from './front-ends.js';
import { InputDocument } from './input-document.js';
import type { CompileInput, Overrides, Settings, SourceText } from './inputs.js';
import { applyOverrides } from './overrides.js';
import { fillImages, readScore, SCORE_SOURCE } from './score/read-score.js';
import { scoreWorkload } from './score/score-workload.js';
import type { ProjectState } from './state.js';
import type { FrontEnd, Workload } from './workload.js';

interface Reading {
  /** The next state, which receives each document. */
  state: ProjectState;
  overrides: Overrides;
  settings: Settings;
  findings: Findings;
}

/** One document, under the name that the state keeps it by. */
interface Stored {
  name: string;
  document: InputDocument;
  workloads: Workload[];
}

/** Adds the sources to `state`, and gives the workloads of all that it then holds, in order of name. */
export function readSources(input: CompileInput, state: ProjectState, findings: Findings): Workload[] {
  const { overrides = {}, settings = {} } = input;
  const fresh = new Map<string, Stored>();
  for (const source of input.sources.toSorted((left, right) => compareBytes(left.file, right.file))) {
    for (const yaml of findings.attempt(() => documentsOf(source, overrides)) ?? []) {
      const stored = store(yaml, source.file, { state, overrides, settings, findings });
      if (!stored) continue;
      warnIfRepeated(stored, fresh.get(stored.name), findings);
      fresh.set(stored.name, stored);
    }
  }
  const earlier = Object.keys({ ...state.score.workloads, ...state.own.documents }).filter((name) => !fresh.has(name));
  return [...fresh.values()]
    .flatMap((stored) => stored.workloads)
    .concat(recallDocuments(state, earlier, settings, findings))
    .sort((left, right) => compareBytes(left.name, right.name));
}

/** The workloads of documents that earlier runs stored. */
export function recallDocuments(
  { score, own }: ProjectState,
  names: readonly string[],
  settings: Settings,
  findings: Findings,
): Workload[] {
  return names.flatMap((name) => {
    const workload = getOwn(score.workloads, name);
    if (workload) {
      const origin = getOwn(own.origins, name);
      const places = origin?.digest === digestOf(workload.spec) ? origin.places : {};
      const document = new InputDocument(
        clone(workload.spec),
        { source: { ...SCORE_SOURCE, file: workload.file } },
        places,
      );
      const spec = readScore(document, findings);
      return spec ? scoreWorkload(spec, document, workload.instance_suffix ?? '', findings) : [];
    }
    const { file, yaml = '', places } = getOwn(own.documents, name) ?? {};
    const value = parseYaml(yaml, { dialect: 'kubernetes' });
    const frontEnd = isObject(value) ? frontEndFor(value) : undefined;
    if (isObject(value) && frontEnd) {
      const document = new InputDocument(value, { source: { ...frontEnd.source, file } }, places);
      return frontEnd.workloadsOf(document, settings, findings);
    }
    const help = 'Upgrade podwright, or remove it with "podwright workloads remove".';
    return (
      findings.error({ rule: 'invalid-state', message: `the state holds ${name}, which cannot be read`, help }) ?? []
    );
  });
}

function documentsOf({ file, text }: SourceText, overrides: Overrides): YamlDocument[] {
  const documents = readYaml(text, { dialect: 'score', file });
  if (!documents.length) throw InputError.of({ rule: 'invalid-score', message: 'the file holds no workload', file });
  if (documents.length > 1 && (overrides.file || overrides.properties?.length)) {
    const message = `overrides apply to one workload, but the file holds ${documents.length}`;
    throw InputError.of({ rule: 'invalid-override', message, file, help: 'Give each workload a file of its own.' });
  }
  if (documents.every(({ value }) => !isObject(value) || !frontEndFor(value))) return documents;
  // Kubernetes objects are written for Kubernetes' reader, to which `yes` is true.
  return readYaml(text, { dialect: 'kubernetes', file }).map((asKubernetes, index) =>
    isObject(asKubernetes.value) && frontEndFor(asKubernetes.value) ? asKubernetes : (documents[index] ?? asKubernetes),
  );
}

const frontEndFor = (value: JsonObject): FrontEnd | undefined => FRONT_ENDS.find((each) => each.accepts(value));

function store(yaml: YamlDocument, file: string, reading: Reading): Stored | undefined {
  const { value } = yaml;
  const frontEnd = isObject(value) ? frontEndFor(value) : undefined;
  if (!isObject(value) || (!frontEnd && value.kind && !value.containers)) {
    const message = `this is ${isObject(value) ? `a ${value.kind}` : 'not a map'}, but generate reads workloads`;
    const help = 'A Score file starts with "apiVersion: score.dev/v1b1". For manifests, use "podwright check".';
    return reading.findings.error({ rule: 'invalid-score', message, help, ...yaml.locate(['kind']) });
  }
  const document = new InputDocument(value, { source: { ...(frontEnd?.source ?? SCORE_SOURCE), file }, yaml });
  applyOverrides(document, reading.overrides, reading.findings);
  return frontEnd ? storeOther(document, file, frontEnd, reading) : storeScore(document, file, reading);
}

function storeScore(
  document: InputDocument,
  file: string,
  { state, overrides, findings }: Reading,
): Stored | undefined {
  const spec = readScore(document, findings);
  if (!spec) return undefined;
  fillImages(spec, document, overrides.image, findings);
  const { name } = spec.metadata;
  const suffix = getOwn(state.score.workloads, name)?.instance_suffix || `-${randomBytes(5).toString('hex')}`;
  setOwn(state.score.workloads, name, { spec, file, instance_suffix: suffix });
  setOwn(state.own.origins, name, { digest: digestOf(spec), places: document.places });
  return { name, document, workloads: [scoreWorkload(spec, document, suffix, findings)] };
}

function storeOther(document: InputDocument, file: string, frontEnd: FrontEnd, reading: Reading): Stored {
  const name = `${document.value.kind}/${valueAt(document.value, ['metadata', 'name'])}`;
  setOwn(reading.state.own.documents, name, { file, yaml: writeYaml(document.value), places: document.places });
  return { name, document, workloads: frontEnd.workloadsOf(document, reading.settings, reading.findings) };
}

function warnIfRepeated({ name, document }: Stored, earlier: Stored | undefined, findings: Findings): void {
  if (!earlier) return;
  const here = document.locate(['metadata', 'name']);
  const there = formatLocation(earlier.document.locate(['metadata', 'name']));
  if (there === formatLocation(here)) return;
  const message = `"${name}" is also defined at ${there}, and this definition replaces that one`;
  findings.warn({ rule: 'duplicate-workload', message, help: 'Give each workload a name of its own.', ...here });
}

/** The order of keys does not count, since score-k8s sorts them when it saves the state. */
function digestOf(spec: JsonObject): string {
  const inOrder = (value: Json): Json => {
    if (typeof value !== 'object' || value === null) return String(value);
    return Array.isArray(value)
      ? value.map(inOrder)
      : sortedEntries(value).map(([key, child]) => [key, inOrder(child ?? null)]);
  };
  return createHash('sha256')
    .update(JSON.stringify(inOrder(spec)))
    .digest('base64url')
    .slice(0, 16);
}
