import { metricFromV2beta1 } from '../../../kube/autoscaler-metrics.js';
import { type DecodeFault, decodeAs } from '../../../kube/decode.js';
import { formatPath, isObject, type Json, type JsonObject, type Path, valueAt } from '../../../kube/json.js';
import type { Findings } from '../../findings.js';
import validateSeldon from '../../generated/seldon-validator.js';
import type { InputDocument } from '../../input-document.js';
import { helpFor } from '../../provision/manifests.js';
import { schemaFindings, type Validator } from '../../schema-findings.js';
import type { SeldonDeployment } from '../spec.js';

const PREDICTOR = ['spec', 'predictors', '*'];
const COMPONENT = [...PREDICTOR, 'componentSpecs', '*'];

/** Where a SeldonDeployment holds a type of Kubernetes, and what it needs before it is decoded. */
const KUBERNETES_PARTS: [pattern: string[], struct: string, prepare?: (part: JsonObject) => JsonObject][] = [
  [['metadata'], 'meta.v1.ObjectMeta', withoutLayer],
  [[...PREDICTOR, 'svcOrchSpec', 'resources'], 'core.v1.ResourceRequirements'],
  [[...PREDICTOR, 'svcOrchSpec', 'env', '*'], 'core.v1.EnvVar'],
  [[...PREDICTOR, 'explainer', 'containerSpec'], 'core.v1.Container'],
  [[...COMPONENT, 'metadata'], 'meta.v1.ObjectMeta', withoutLayer],
  [[...COMPONENT, 'spec'], 'core.v1.PodSpec'],
  [[...COMPONENT, 'hpaSpec', 'metrics', '*'], 'autoscaling.v2.MetricSpec', metricFromV2beta1],
  [[...COMPONENT, 'hpaSpec', 'metricsv2', '*'], 'autoscaling.v2.MetricSpec'],
];

/** A copy of the document without its unknown fields, which are warnings. Nothing if a field is missing or mistyped. */
export function readStructure(document: InputDocument, findings: Findings): SeldonDeployment | undefined {
  const value = withoutNulls(document.value) as JsonObject;
  const errors = findings.errorCount;
  checkOwnFields(value, document, findings);
  for (const [pattern, struct, prepare] of KUBERNETES_PARTS) {
    for (const [path, part] of mapsAt(value, pattern)) {
      const { object, faults } = decodeAs(struct, prepare?.(part) ?? part);
      for (const fault of faults) reportFault(fault, path, document, findings);
      for (const key of Object.keys(part)) if (prepare !== withoutLayer || !isLayerField(key)) delete part[key];
      Object.assign(part, object);
    }
  }
  return findings.errorCount === errors ? (value as SeldonDeployment) : undefined;
}

/** The maps that hold `labels` and `annotations`, whatever else is wrong with the document. */
export function layerHolders(value: JsonObject): { workload: Path[]; component: Path[]; pod: Path[] } {
  const pathsAt = (pattern: string[]): Path[] => mapsAt(value, pattern).map(([path]) => path);
  return {
    workload: [['metadata'], ['spec']],
    component: pathsAt(PREDICTOR),
    pod: pathsAt([...COMPONENT, 'metadata']),
  };
}

function checkOwnFields(value: JsonObject, document: InputDocument, findings: Findings): void {
  if (validateSeldon(value)) return;
  const all = validateSeldon.errors ?? [];
  const unknown = all.filter(({ params }) => params.additionalProperty !== undefined);
  const located = { value, locate: (path: Path, part?: 'key' | 'value') => document.locate(path, part) };
  const describe = (errors: Validator['errors'], rule: string) =>
    schemaFindings(
      Object.assign(() => false, { errors }),
      located,
      rule,
    );
  const wrong = all.filter(({ params }) => params.additionalProperty === undefined);
  for (const finding of describe(wrong, 'invalid-seldon')) findings.add(finding);
  for (const finding of describe(unknown, 'unknown-field')) findings.add({ ...finding, severity: 'warning' });
  for (const { instancePath, params } of unknown) {
    const [[, holder] = []] = mapsAt(value, instancePath.split('/').slice(1));
    delete holder?.[params.additionalProperty ?? ''];
  }
}

function reportFault(fault: DecodeFault, base: Path, document: InputDocument, findings: Findings): void {
  const path = [...base, ...fault.path];
  const message = `${formatPath(path)} ${fault.message}`;
  if (fault.fault === 'wrong-type') {
    findings.error({ rule: 'invalid-seldon', message, help: helpFor(fault), ...document.locate(path) });
    return;
  }
  document.sourceAt(path);
  const place = document.locate(path, 'key');
  const [field = ''] = fault.path;
  if (base.at(-1) === 'spec' && (field === 'metadata' || isLayerField(field))) {
    findings.warn({
      rule: 'misplaced-metadata',
      message: `${formatPath(path)} has no effect: a pod spec has no ${field}`,
      help: `Move it to componentSpecs[].metadata${field === 'metadata' ? '' : `.${field}`}, beside "spec".`,
      ...place,
    });
  } else findings.warn({ rule: 'unknown-field', message, help: helpFor(fault), ...place });
}

const isLayerField = (key: string | number | undefined): boolean => key === 'labels' || key === 'annotations';

/** Labels and annotations are checked as layers. */
function withoutLayer(metadata: JsonObject): JsonObject {
  return { ...metadata, labels: undefined, annotations: undefined };
}

/** As Kubernetes reads them: a null field is absent, and a null label or annotation is empty. */
function withoutNulls(value: Json, key?: string): Json {
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(
    ([name, child]) => [name, child ?? (isLayerField(key) ? '' : null)] as const,
  );
  return Object.fromEntries(
    entries.flatMap(([name, child]) => (child === null ? [] : [[name, withoutNulls(child, name)]])),
  );
}

/** `*` stands for each item of a list. */
function mapsAt(value: Json | undefined, [step, ...rest]: readonly string[], path: Path = []): [Path, JsonObject][] {
  if (step === undefined) return isObject(value) ? [[path, value]] : [];
  const keys = !Array.isArray(value) ? [step] : step === '*' ? [...value.keys()] : [Number(step)];
  return keys.flatMap((key) => mapsAt(valueAt(value, [key]), rest, [...path, key]));
}
