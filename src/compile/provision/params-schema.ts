import { createRequire } from 'node:module';
import type { Ajv2020 } from 'ajv/dist/2020.js';
import { InputError, messageOf } from '../../findings/errors.js';
import type { Location } from '../../findings/finding.js';
import { clone, isObject, type JsonObject, type Path, valueAt } from '../../kube/json.js';
import { schemaFindings, type Validator } from '../schema-findings.js';
import type { Provisioner } from './provisioner.js';

/**
 * A resource's params with the defaults of its provisioner's `params_schema`. Throws an `InputError` with all that
 * breaks the schema. `locate` takes a path from `params` down.
 */
export function checkedParams(
  provisioner: Provisioner,
  params: JsonObject,
  locate: (path: Path, part?: 'key' | 'value') => Location,
): JsonObject {
  const validate = validatorOf(provisioner);
  if (!validate) return params;
  const value = { params: clone(params) };
  const validateParams: Validator = () => {
    const isValid = validate(value.params);
    validateParams.errors = validate.errors?.map((error) => ({
      ...error,
      instancePath: `/params${error.instancePath}`,
    }));
    return isValid;
  };
  const findings = schemaFindings(
    validateParams,
    { value, locate: (path, part) => locate(path.slice(1), part) },
    'invalid-params',
  );
  if (!findings.length) return value.params;
  throw new InputError(findings.map((finding) => ({ ...finding, message: `${provisioner.type}: ${finding.message}` })));
}

const validators = new WeakMap<Provisioner, Validator>();
let ajv: Ajv2020 | undefined;

function validatorOf(provisioner: Provisioner): Validator | undefined {
  const path = [provisioner.index, 'params_schema'];
  const schema = valueAt(provisioner.document.value, path);
  if (!isObject(schema)) return undefined;
  try {
    ajv ??= loadAjv();
    const validate = validators.get(provisioner) ?? (ajv.compile(schema) as Validator);
    validators.set(provisioner, validate);
    return validate;
  } catch (error) {
    const message = `the params_schema of ${provisioner.uri} is not a JSON Schema: ${messageOf(error)}`;
    throw InputError.of({ rule: 'invalid-provisioner', message, ...provisioner.document.locate(path) });
  }
}

function loadAjv(): Ajv2020 {
  const { Ajv2020 } = createRequire(import.meta.url)('ajv/dist/2020.js') as typeof import('ajv/dist/2020.js');
  return new Ajv2020({
    allErrors: true,
    verbose: true,
    useDefaults: true,
    ownProperties: true,
    allowUnionTypes: true,
    strictTypes: false,
    addUsedSchema: false,
    logger: false,
    keywords: ['errorMessage', 'patternErrorMessage'],
    // Compiling the meta-schema would double the cost, and strict mode refuses an unknown or mistyped keyword anyway.
    meta: false,
    validateSchema: false,
    code: { optimize: false },
  });
}
