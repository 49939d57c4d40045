import { createHash, randomUUID } from 'node:crypto';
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
  sortedKeys,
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
import { salvage } from './score/salvage.js';
import { scoreWorkload } from './score/score-workload.js';
import type { ProjectState } from './state.js';
import { type FrontEnd, uidsUsedBy, type Workload } from './workload.js';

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
export async function readSources(input: CompileInput, state: ProjectState, findings: Findings): Promise<Workload[]> {
  const reading = { state, overrides: input.overrides ?? {}, settings: input.settings ?? {}, findings };
  const fresh = new Map<string, Stored>();
  for (const source of input.sources.toSorted((left, right) => compareBytes(left.file, right.file))) {
    for (const yaml of findings.attempt(() => documentsOf(source, reading.overrides)) ?? []) {
      const stored = await store(yaml, source.file, reading);
      if (!stored) continue;
      warnIfRepeated(stored, fresh.get(stored.name), findings);
      fresh.set(stored.name, stored);
    }
  }
  const earlier = (stored: object): string[] => Object.keys(stored).filter((name) => !fresh.has(name));
  return [
    ...[...fresh.values()].flatMap((stored) => stored.workloads),
    ...earlier(state.score.workloads).flatMap((name) => recallScore(state, name, findings) ?? []),
    ...(await Promise.all(earlier(state.own.documents).map((name) => recallOther(name, reading)))).flat(),
  ].sort((left, right) => compareBytes(left.name, right.name));
}

/** A Score workload that an earlier run stored; nothing if it is no longer valid. */
export function recallScore({ score, own }: ProjectState, name: string, findings: Findings): Workload | undefined {
  const { spec: stored = {}, file, instance_suffix: suffix = '' } = getOwn(score.workloads, name) ?? {};
  const origin = getOwn(own.origins, name);
  const places = origin?.digest === digestOf(stored) ? origin.places : {};
  const document = new InputDocument(clone(stored), { source: { ...SCORE_SOURCE, file } }, places);
  const spec = readScore(document, findings);
  return spec && scoreWorkload(spec, document, suffix, findings);
}

async function recallOther(name: string, { state, settings, findings }: Reading): Promise<Workload[]> {
  const { file, yaml = '', places } = getOwn(state.own.documents, name) ?? {};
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
}

function documentsOf({ file, text }: SourceText, overrides: Overrides): YamlDocument[] {
  const documents = readYaml(text, { dialect: 'score', file, needsPositions: true });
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

async function store(yaml: YamlDocument, file: string, reading: Reading): Promise<Stored | undefined> {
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
  const spec = readScore(document, findings, salvage);
  if (!spec) return undefined;
  fillImages(spec, document, overrides.image, findings);
  const { name } = spec.metadata;
  const suffix = getOwn(state.score.workloads, name)?.instance_suffix || randomSuffix();
  setOwn(state.score.workloads, name, { spec, file, instance_suffix: suffix });
  setOwn(state.own.origins, name, { digest: digestOf(spec), places: document.places });
  return { name, document, workloads: [scoreWorkload(spec, document, suffix, findings)] };
}

/** Node draws UUIDs from a buffer, which makes them its quickest random digits. */
const randomSuffix = (): string => `-${randomUUID().slice(-10)}`;

async function storeOther(
  document: InputDocument,
  file: string,
  frontEnd: FrontEnd,
  reading: Reading,
): Promise<Stored> {
  const { state, overrides, settings, findings } = reading;
  const name = `${document.value.kind}/${valueAt(document.value, ['metadata', 'name'])}`;
  if (overrides.image) findings.warn({ rule: 'unused-flag', message: `--image has no effect on ${name}`, file });
  const yaml = writeYaml(document.value);
  const workloads = await frontEnd.workloadsOf(document, settings, findings);
  setOwn(state.own.documents, name, { file, yaml, places: document.places, resources: uidsUsedBy(workloads) });
  return { name, document, workloads };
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
  return createHash('sha256')
    .update(JSON.stringify(inOrder(spec)))
    .digest('base64url')
    .slice(0, 16);
}

function inOrder(value: Json): Json {
  if (typeof value !== 'object' || value === null) return `${value}`;
  return Array.isArray(value) ? value.map(inOrder) : sortedKeys(value).map((key) => [key, inOrder(value[key] ?? null)]);
}
