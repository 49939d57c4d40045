import type { DownwardAPIVolumeFile, ObjectFieldSelector, ResourceFieldSelector } from '../../kube/generated/types.js';
import { annotationKeyProblem, qualifiedNameProblem } from '../../kube/names.js';
import type { Field } from '../field.js';
import { fileMode } from '../formats/numbers.js';
import { projectedFilePath } from '../formats/text.js';
import { requireExactlyOne } from '../unions.js';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const VOLUME_FIELDS = [...IDENTITY, 'metadata.labels', 'metadata.annotations'];
export const VARIABLE_FIELDS = [
  ...IDENTITY,
  ...['spec.nodeName', 'spec.serviceAccountName', 'status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs'],
];
const RESOURCES = ['limits', 'requests'].flatMap((side) =>
  ['cpu', 'memory', 'ephemeral-storage'].map((name) => `${side}.${name}`),
);
const BYTE_DIVISORS = '1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei'.split(' ');

export function validateDownwardFile(file: Field<DownwardAPIVolumeFile>): void {
  file.required('path')?.check(projectedFilePath);
  file.given('mode')?.check(fileMode);
  requireExactlyOne(file, ['fieldRef', 'resourceFieldRef']);
  const [field, resource] = [file.given('fieldRef'), file.given('resourceFieldRef')];
  if (field) validateFieldReference(field, VOLUME_FIELDS);
  else if (resource?.required('containerName', 'in a volume')) validateResourceReference(resource);
}

export function validateFieldReference(reference: Field<ObjectFieldSelector>, choices: readonly string[]): void {
  const path = reference.required('fieldPath');
  if (!path) return;
  if (reference.value.apiVersion !== 'v1') {
    reference.at('apiVersion').spelled('.fieldPath').oneOf(['v1']);
    return;
  }
  const [, map, key] = /^metadata\.(labels|annotations)\['(.*)'\]$/s.exec(path.value) ?? [];
  if (key !== undefined) path.spelled('').checkKey(key, map === 'labels' ? qualifiedNameProblem : annotationKeyProblem);
  else if (path.value === 'status.hostIPs' && !path.server.isOn('PodHostIPs'))
    path.spelled('').invalid('needs the PodHostIPs gate');
  else if (!choices.includes(path.value === 'spec.host' ? 'spec.nodeName' : path.value)) {
    path.oneOf([...choices, "metadata.labels['KEY']", "metadata.annotations['KEY']"]);
  }
}

export function validateResourceReference(reference: Field<ResourceFieldSelector>): void {
  const { resource = '', divisor = '0' } = reference.value;
  const isHugePages = /^(?:limits|requests)\.hugepages-/.test(resource);
  if (!isHugePages) reference.at('resource').oneOf(RESOURCES);
  if (divisor === '0' || !(isHugePages || RESOURCES.includes(resource))) return;
  reference
    .at('divisor')
    .withValue(String(divisor))
    .oneOf(resource.endsWith('.cpu') ? ['1m', '1'] : BYTE_DIVISORS);
}
