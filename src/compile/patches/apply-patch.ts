import { isObject, type Path, valueAt } from '../../kube/json.js';
import { isKubeObject, type KubeObject, nameOf } from '../../kube/object.js';
import { podTemplatePath } from '../../kube/pod-template.js';
import { type FieldType, fieldsOf } from '../../kube/schema.js';
import { type Change, PatchError } from '../../patch/change.js';
import { fieldOf, POD_TEMPLATE_TYPE, typeOfObject } from '../../patch/field-types.js';
import { applyOperation, type Operation } from '../../patch/json-patch.js';
import type { Pointer } from '../../patch/pointer.js';
import { strategicMerge, withoutIdentity } from '../../patch/strategic-merge.js';
import type { Patch } from './patch.js';

/** Applies a patch to one of its targets. The changes' paths start at the object. Throws `PatchError`. */
export function applyPatch(object: KubeObject, patch: Patch): Change[] {
  const [name, { apiVersion, kind, metadata }] = [nameOf(object), object];
  const changes =
    'operation' in patch ? applyOperation(object, aimed(patch.operation, patch.target, object)) : merge(object, patch);
  if (isKubeObject(object)) return changes;
  Object.assign(object, { apiVersion, kind, metadata });
  throw new PatchError(`${name} would be left without its apiVersion, kind or metadata`);
}

/** The operation with paths that start at the object. */
export function aimed(operation: Operation, target: Patch['target'], object: KubeObject): Operation {
  const rooted = (pointer: Pointer): Pointer =>
    target === 'pod' || (target === 'workload' && isOnlyPodField(pointer, object))
      ? [...podPathOf(object).map(String), ...pointer]
      : pointer;
  return { ...operation, path: rooted(operation.path), ...('from' in operation && { from: rooted(operation.from) }) };
}

function merge(object: KubeObject, patch: Extract<Patch, { merge: unknown }>): Change[] {
  if (patch.target !== 'pod') return strategicMerge(object, withoutIdentity(patch.merge), typeOfObject(object));
  const podPath = podPathOf(object);
  const pod = valueAt(object, podPath);
  const changes = isObject(pod) ? strategicMerge(pod, withoutIdentity(patch.merge), POD_TEMPLATE_TYPE) : [];
  return changes.map((change) => ({ ...change, path: [...podPath, ...change.path] }));
}

function podPathOf(object: KubeObject): Path {
  const path = podTemplatePath(object);
  if (path && isObject(valueAt(object, path))) return path;
  throw new PatchError(`${nameOf(object)} has no pod template`);
}

/** `/spec/serviceAccountName` is such a field of a Deployment; `/spec/activeDeadlineSeconds` is not, of a Job. */
function isOnlyPodField([top, field]: Pointer, object: KubeObject): boolean {
  const specHas = (type: FieldType): boolean => {
    const spec = fieldOf(type, 'spec').type;
    return typeof spec === 'object' && 'struct' in spec && fieldsOf(spec.struct).has(field ?? '');
  };
  return top === 'spec' && !specHas(typeOfObject(object)) && specHas(POD_TEMPLATE_TYPE);
}
