import { formatPath, getOwn, isEqual, isObject, type Json, type Path } from '../kube/json.js';
import { type FieldType, fieldsOf } from '../kube/schema.js';
import type { Field } from './field.js';
import { nanosOf } from './formats/numbers.js';

export const RECREATE = 'Undo the change, or delete the object and create it again.';

// OpenAPI does not say which fields are pointers in Go. In the others, a zero value is the same as none.
const POINTER_STRINGS = new Set(['storageClassName', 'volumeAttributesClassName', 'apiGroup', 'loadBalancerClass']);
const PLAIN_FIELDS = new Set(
  `hostNetwork hostPID hostIPC stdin stdinOnce tty readOnly chapAuthDiscovery chapAuthSession sslEnabled hostPort
  initialDelaySeconds partition lun divisor metadata spec status resources podAffinityTerm preference`.split(/\s+/),
);
const POINTER_ONLY_IN = new Map([
  ['namespace', 'core.v1.TypedObjectReference'],
  ['readOnly', 'core.v1.CSIVolumeSource'],
  ['resources', 'core.v1.PodSpec'],
]);

/** Refuses a change to any of the named fields of a struct. */
export function keepFields<Value extends object>(
  now: Field<Value>,
  before: Value,
  struct: string,
  names: readonly (keyof Value & string)[],
): void {
  for (const name of names) {
    const change = changeIn(struct, { [name]: now.value[name] }, { [name]: before[name] });
    if (change) reportChange(now, change, now.at(name));
  }
}

/** Points at the very value that changed, while the server names only the `whole` that holds it. */
export function reportChange(owner: Field<unknown>, change: Path, whole: Field<unknown>, help = RECREATE): void {
  const message = `${formatPath(change)} cannot change once the object exists`;
  owner.descend(change).reportedAt(whole).report('immutable-field', message, help);
}

/** Where two values of a struct first differ as the server compares them: quantities by amount, empty as absent. */
export function changeIn(struct: string, now: object | undefined, before: object | undefined): Path | undefined {
  return firstChange({ struct }, now as Json | undefined, before as Json | undefined);
}

function firstChange(type: FieldType, now: Json | undefined, before: Json | undefined): Path | undefined {
  if (now === before) return undefined;
  if (type === 'quantity' && now && before) return nanosOf(String(now)) === nanosOf(String(before)) ? undefined : [];
  if (typeof type === 'string') return isEqual(now, before) ? undefined : [];
  if ('list' in type) {
    const [items, oldItems] = [Array.isArray(now) ? now : [], Array.isArray(before) ? before : []];
    if (items.length !== oldItems.length) return [];
    return firstAmong(items.keys(), (i) => firstChange(type.list, items[i], oldItems[i]));
  }
  if ('struct' in type && !(now && before)) return [];
  const [map, oldMap] = [isObject(now) ? now : {}, isObject(before) ? before : {}];
  return firstAmong(new Set([...Object.keys(map), ...Object.keys(oldMap)]), (key) => {
    if ('map' in type) return firstChange(type.map, getOwn(map, key), getOwn(oldMap, key));
    const fieldType = fieldsOf(type.struct).get(key)?.type ?? 'any';
    const zero = POINTER_ONLY_IN.get(key) === type.struct ? undefined : zeroOf(key, fieldType);
    return firstChange(fieldType, map[key] ?? zero, oldMap[key] ?? zero);
  });
}

function firstAmong<Step extends string | number>(
  steps: Iterable<Step>,
  changeAt: (step: Step) => Path | undefined,
): Path | undefined {
  for (const step of steps) {
    const change = changeAt(step);
    if (change) return [step, ...change];
  }
  return undefined;
}

function zeroOf(name: string, type: FieldType): Json | undefined {
  if (type === 'string') return POINTER_STRINGS.has(name) ? undefined : '';
  if (!PLAIN_FIELDS.has(name)) return undefined;
  if (typeof type !== 'string') return {};
  return type === 'boolean' ? false : type === 'quantity' ? '0' : 0;
}
