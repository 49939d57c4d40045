import type { PersistentVolumeClaimSpec, TypedObjectReference } from '../kube/generated/types.js';
import { dnsLabelProblem, dnsSubdomainProblem } from '../kube/names.js';
import type { Field } from './field.js';
import { positiveQuantity } from './formats/numbers.js';
import { validateSelector } from './labels.js';

const ACCESS_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod'];

/** For claims, and for the templates of them in StatefulSets and ephemeral volumes. */
export function validateClaimSpec(spec: Field<PersistentVolumeClaimSpec>): void {
  validateAccessModes(spec);
  const size = spec.or('resources', {}).at('requests').spelled('').entry('storage');
  if (size.value === undefined) size.missing('under resources.requests');
  else size.withValue(size.value).check(positiveQuantity);

  validateSelector(spec.given('selector'));
  spec.filled('storageClassName')?.check(dnsSubdomainProblem);
  if (spec.server.isOn('VolumeAttributesClass')) spec.filled('volumeAttributesClassName')?.check(dnsSubdomainProblem);
  spec.given('volumeMode')?.oneOf(['Filesystem', 'Block']);

  const [source, reference] = [spec.given('dataSource'), spec.given('dataSourceRef')];
  if (source) validateDataSource(source);
  if (reference) validateDataSource(reference);
  if (!source || !reference) return;
  const isSame = (['apiGroup', 'kind', 'name'] as const).every((name) => source.value[name] === reference.value[name]);
  if (reference.value.namespace) source.spelled('').forbidden('when dataSourceRef has a namespace');
  else if (!isSame) source.spelled('').invalid('must be the same as dataSourceRef', 'Keep one of them.');
}

export function validateAccessModes(spec: Field<{ accessModes?: string[] }>): void {
  const modes = spec.required('accessModes');
  for (const mode of spec.each('accessModes')) mode.spelled('').oneOf(ACCESS_MODES);
  if (modes?.value.includes('ReadWriteOncePod') && modes.value.some((mode) => mode !== 'ReadWriteOncePod')) {
    modes.invalid('cannot have another mode beside ReadWriteOncePod');
  }
}

function validateDataSource(source: Field<TypedObjectReference>): void {
  source.required('name');
  source.filled('namespace')?.check(dnsLabelProblem);
  const kind = source.required('kind');
  if (!source.filled('apiGroup')?.ratcheted().check(dnsSubdomainProblem)) {
    kind?.spelled('').oneOf(['PersistentVolumeClaim'], 'when there is no apiGroup');
  }
}
