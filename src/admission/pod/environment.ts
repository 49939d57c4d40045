import type { Container, EnvVarSource, FileKeySelector, Volume } from '../../kube/generated/types.js';
import { dnsLabelProblem, dnsSubdomainProblem } from '../../kube/names.js';
import type { Field } from '../field.js';
import { asPrefix, dataKey, relaxedVariableName, strictVariableName, withoutBacksteps } from '../formats/text.js';
import { requireExactlyOne } from '../unions.js';
import { VARIABLE_FIELDS, validateFieldReference, validateResourceReference } from './downward-api.js';

const SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'] as const;

export function validateEnvironment(container: Field<Container>, volumes: ReadonlyMap<string, Volume>): void {
  const variableName = container.server.isOn('RelaxedEnvironmentVariableValidation')
    ? relaxedVariableName
    : strictVariableName;
  for (const variable of container.each('env')) {
    variable.required('name')?.check(variableName);
    const source = variable.given('valueFrom');
    if (source) validateSource(source, volumes);
    if (variable.value.value) source?.forbidden('together with value', 'Keep one of them.');
  }
  for (const source of container.each('envFrom')) {
    source.filled('prefix')?.check(variableName);
    requireExactlyOne(source.spelled(''), ['configMapRef', 'secretRef']);
    for (const kind of ['configMapRef', 'secretRef'] as const) {
      source.given(kind)?.required('name')?.check(asPrefix(dnsSubdomainProblem));
    }
  }
}

function validateSource(source: Field<EnvVarSource>, volumes: ReadonlyMap<string, Volume>): void {
  requireExactlyOne(source, source.server.isOn('EnvFiles') ? [...SOURCES, 'fileKeyRef'] : SOURCES);
  const [field, resource, file] = [
    source.given('fieldRef'),
    source.given('resourceFieldRef'),
    source.given('fileKeyRef'),
  ];
  if (field) validateFieldReference(field, VARIABLE_FIELDS);
  if (resource) validateResourceReference(resource);
  if (file) validateFileReference(file, volumes);
  for (const reference of [source.given('configMapKeyRef'), source.given('secretKeyRef')]) {
    reference?.required('name')?.check(dnsSubdomainProblem);
    reference?.required('key')?.check(dataKey);
  }
}

function validateFileReference(file: Field<FileKeySelector>, volumes: ReadonlyMap<string, Volume>): void {
  file.required('key')?.check(relaxedVariableName);
  file.required('path')?.check(withoutBacksteps);
  const name = file.required('volumeName')?.check(dnsLabelProblem);
  name?.refersTo(volumes, 'volume of the pod');
  const volume = name && volumes.get(name.value);
  if (volume && !volume.emptyDir) name.invalid('must name an emptyDir volume');
}
