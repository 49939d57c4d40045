import type { Secret } from '../../kube/generated/types.js';
import { isObject, setOwn } from '../../kube/json.js';
import type { Field } from '../field.js';
import { dataKey } from '../formats/text.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { bytesIn, limitSize } from './config-map.js';

/** The keys that came from `stringData`, so that findings can point there. */
const plainKeys = new WeakMap<Secret, ReadonlySet<string>>();

export const secret: KindRules<Secret> = {
  prepare({ value: object }) {
    object.type ||= 'Opaque';
    if (!object.stringData) return;
    object.data ??= {};
    for (const [key, text] of Object.entries(object.stringData))
      setOwn(object.data, key, Buffer.from(text).toString('base64'));
    plainKeys.set(object, new Set(Object.keys(object.stringData)));
    delete object.stringData;
  },

  validate(object) {
    for (const key of Object.keys(object.value.data ?? {})) placeOf(object, key).checkKey(key, dataKey);
    limitSize(
      object.at(plainKeys.has(object.value) ? 'stringData' : 'data').spelled('.data'),
      bytesIn(object.value.data, 'base64'),
    );
    validateType(object);
  },

  validateUpdate(object, stored) {
    keepFields(object, stored, 'core.v1.Secret', stored.immutable ? ['type', 'immutable', 'data'] : ['type']);
  },
};

/** Has no value, so that no message can quote one. */
function placeOf(object: Field<Secret>, key: string): Field<undefined> {
  const map = plainKeys.get(object.value)?.has(key) ? 'stringData' : 'data';
  return object.at(map).spelled('.data').entry(key).withValue(undefined);
}

function validateType(object: Field<Secret>): void {
  const { type, data = {} } = object.value;
  const when = `in a Secret of type ${type}`;
  switch (type) {
    case 'kubernetes.io/service-account-token': {
      const account = object.at('metadata').at('annotations').entry('kubernetes.io/service-account.name');
      if (!account.value) account.missing(when);
      break;
    }
    case 'kubernetes.io/dockercfg':
    case 'kubernetes.io/dockerconfigjson': {
      const key = `.${type.slice('kubernetes.io/'.length)}`;
      if (data[key] === undefined) placeOf(object, key).missing(when);
      else if (!isJsonMap(data[key])) placeOf(object, key).invalid('must hold a JSON object');
      break;
    }
    case 'kubernetes.io/basic-auth':
      if (data.username === undefined && data.password === undefined)
        placeOf(object, 'username').missing(`${when}, or else password`);
      break;
    case 'kubernetes.io/ssh-auth':
      if (!data['ssh-privatekey']) placeOf(object, 'ssh-privatekey').missing(when);
      break;
    case 'kubernetes.io/tls':
      for (const key of ['tls.crt', 'tls.key']) if (data[key] === undefined) placeOf(object, key).missing(when);
  }
}

function isJsonMap(base64 = ''): boolean {
  try {
    const value: unknown = JSON.parse(Buffer.from(base64, 'base64').toString());
    return value === null || isObject(value);
  } catch {
    return false;
  }
}
