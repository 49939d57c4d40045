import { closest } from '../../findings/wording.js';
import { getOwn, isObject, type JsonObject, setOwn, valueAt } from '../../kube/json.js';
import { annotationKeyProblem } from '../../kube/names.js';
import validateScore from '../generated/score-validator.js';
import { pathOf } from '../schema-findings.js';

// A run with a schema error has failed, but it can go on to find the file's other errors, such as a misspelt output.
// So each faulty part is taken out or stood in for, in a way that causes no error of its own.

/** Says whether a fault leaves enough to go on with. `path` leads to the fault, from inside the section. */
type Repair = (section: JsonObject, path: readonly string[]) => boolean;

const REPAIRS: Readonly<Record<string, Repair>> = {
  metadata: repairMetadata,
  containers: repairContainers,
  service: repairService,
  resources: repairResources,
};

/** Changes a workload that the schema refuses until the compiler can read it, and says whether that worked. */
export function salvage(spec: JsonObject): boolean {
  validateScore(spec);
  const faults = (validateScore.errors ?? [])
    // A bad name does the compiler no harm.
    .filter(({ keyword, propertyName }) => keyword !== 'propertyNames' && propertyName === undefined)
    .map(({ instancePath, params }) => [
      ...pathOf(instancePath, spec),
      params.additionalProperty ?? params.missingProperty,
    ])
    .map((path) => path.filter((step) => step !== undefined).map(String));
  const isReadable = faults.every(([name = '', ...path]) => {
    const [repair, section] = [getOwn(REPAIRS, name), getOwn(spec, name)];
    // Without a section that is only misspelt, all that refers to it would look wrong.
    if (!repair) return !closest(name, Object.keys(REPAIRS));
    return isObject(section) && path.length > 0 && repair(section, path);
  });
  dropBadAnnotationKeys(spec);
  return isReadable;
}

/** The pod's layer would report them a second time. */
function dropBadAnnotationKeys(spec: JsonObject): void {
  const annotations = valueAt(spec, ['metadata', 'annotations']);
  if (!isObject(annotations)) return;
  for (const key of Object.keys(annotations)) if (annotationKeyProblem(key)) delete annotations[key];
}

function repairMetadata(metadata: JsonObject, [field, key]: readonly string[]): boolean {
  if (field === 'name') return typeof metadata.name === 'string';
  if (key !== undefined && isObject(metadata.annotations)) setOwn(metadata.annotations, key, '');
  else delete metadata.annotations;
  return !key?.startsWith('k8s.score.dev/');
}

const PROBES = ['livenessProbe', 'readinessProbe'];

function repairContainers(containers: JsonObject, [name = '', field = '', entry]: readonly string[]): boolean {
  const container = getOwn(containers, name);
  if (!isObject(container)) {
    setOwn(containers, name, { image: 'unknown' });
    return true;
  }
  const part = getOwn(container, field);
  const probe = PROBES.includes(field) ? field : closest(field, PROBES);
  if (field === 'image') container.image = 'unknown';
  else if (probe) container[probe] = { exec: { command: [] } };
  else if (entry !== undefined && isObject(part)) delete part[entry];
  else delete container[field];
  return true;
}

/** Provisioners look ports up by name and by number, so both stay where they can. */
function repairService(service: JsonObject, [field, name]: readonly string[]): boolean {
  if (field !== 'ports') return isObject(service.ports);
  if (name === undefined || !isObject(service.ports)) return false;
  const written = getOwn(service.ports, name);
  const number = isObject(written) ? valueAt(written, ['port']) : written;
  const port = typeof number === 'object' ? Number.NaN : Number(number);
  setOwn(service.ports, name, { port });
  return port > 0;
}

/** A shared resource keeps its identity, so that it is not provisioned for other workloads without its params. */
function repairResources(resources: JsonObject, [name = '']: readonly string[]): boolean {
  const written = getOwn(resources, name);
  const { type, class: ofClass, id } = isObject(written) ? written : {};
  const isShared = typeof type === 'string' && typeof id === 'string';
  const identity = isShared && { type, id, class: typeof ofClass === 'string' ? ofClass : undefined };
  setOwn(resources, name, { type: 'unknown', ...identity, isFaulty: true });
  return true;
}
