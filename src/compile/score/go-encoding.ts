// score-k8s passes these values through Kubernetes' Go types, which respell them.
import { isObject, type Json, type JsonObject, setOwn } from '../../kube/json.js';
import { canonicalQuantity } from '../../kube/scalars.js';
import type { FieldType } from '../../kube/schema.js';
import { fieldOf } from '../../patch/field-types.js';

/** Go keeps the spelling when the digits could not be fewer at this scale: `1.250`, but not `1.25`. */
const KEPT_AS_WRITTEN = /^0*[1-9]\d{0,8}\.(?:\d{3}){1,3}(?<!000)[kMGTPE]?$/;

export const spellQuantity = (written: string): string =>
  KEPT_AS_WRITTEN.test(written) ? written : (canonicalQuantity(written) ?? written);

/** Fields whose zero value means something other than their absence. */
const KEEPS_ZERO = /^(?:optional|storageClassName|volumeAttributesClassName|apiGroup|type|defaultMode|mode|lun)$/;

/** A copy with canonical quantities, and without the fields that only say `false`, `""` or `[]`. */
export function respelt(value: Json, type: FieldType): Json {
  if (type === 'quantity' && (typeof value === 'string' || typeof value === 'number')) return spellQuantity(`${value}`);
  if (Array.isArray(value)) return value.map((item, index) => respelt(item, fieldOf(type, index).type));
  if (!isObject(value)) return value;
  const struct = typeof type === 'object' && 'struct' in type ? type.struct : undefined;
  const copy: JsonObject = {};
  for (const [key, child = null] of Object.entries(value)) {
    const isZero = child === false || child === '' || (Array.isArray(child) && !child.length);
    const isDropped = isZero && struct && !KEEPS_ZERO.test(key) && !/CSI|AzureDisk/.test(struct);
    if (!isDropped) setOwn(copy, key, respelt(child, fieldOf(type, key).type));
  }
  return copy;
}
