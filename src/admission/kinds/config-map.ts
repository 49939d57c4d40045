import type { ConfigMap } from '../../kube/generated/types.js';
import { getOwn } from '../../kube/json.js';
import type { Labels } from '../../kube/selector.js';
import type { Field } from '../field.js';
import { dataKey } from '../formats/text.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';

const MAX_DATA_BYTES = 1024 * 1024;

export const configMap: KindRules<ConfigMap> = {
  validate(object) {
    const { data, binaryData } = object.value;
    for (const [key, entry] of [...object.at('data').entries(), ...object.at('binaryData').entries()])
      entry.checkKey(key, dataKey);
    for (const [key, entry] of object.at('data').entries()) {
      if (getOwn(binaryData, key) !== undefined)
        entry.report('duplicate-value', `the key "${key}" is in binaryData too`, 'Remove one.');
    }
    limitSize(
      object.at(data ? 'data' : 'binaryData').spelled('[]'),
      bytesIn(data, 'utf8') + bytesIn(binaryData, 'base64'),
    );
  },

  validateUpdate(object, stored) {
    if (stored.immutable) keepFields(object, stored, 'core.v1.ConfigMap', ['immutable', 'data', 'binaryData']);
  },
};

export function bytesIn(data: Labels | undefined, encoding: BufferEncoding): number {
  return Object.values(data ?? {}).reduce((sum, value) => sum + Buffer.byteLength(value, encoding), 0);
}

export function limitSize(data: Field<Labels | undefined>, bytes: number): void {
  if (bytes > MAX_DATA_BYTES)
    data.invalid(`may hold ${MAX_DATA_BYTES} bytes in all, but holds ${bytes}`, 'Split it, or use a volume.');
}
