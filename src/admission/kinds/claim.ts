import type { PersistentVolumeClaim, PersistentVolumeClaimSpec } from '../../kube/generated/types.js';
import { getOwn } from '../../kube/json.js';
import { validateClaimSpec } from '../claim-spec.js';
import type { Field } from '../field.js';
import { nanosOf } from '../formats/numbers.js';
import { dropGatedFields, gatedFields, reportDropped } from '../gated-fields.js';
import { changeIn, RECREATE, reportChange } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { isLive } from '../metadata.js';
import { defaultClaimSpec } from '../pod/defaults.js';
import { ensureSpec } from '../workload.js';

const GATED = gatedFields({ AnyVolumeDataSource: 'dataSourceRef', VolumeAttributesClass: 'volumeAttributesClassName' });
const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

export const claim: KindRules<PersistentVolumeClaim> = {
  prepare(object) {
    const spec = ensureSpec(object);
    defaultClaimSpec(spec.value);
    dropGatedFields(spec, GATED);
    alignDataSources(spec);
  },

  validate: (object) => validateClaimSpec(object.or('spec', {})),

  validateUpdate(object, stored) {
    const [spec, before] = [object.or('spec', {}), stored.spec ?? {}];
    const annotation = object.at('metadata').at('annotations').entry(CLASS_ANNOTATION).spelled(`.${CLASS_ANNOTATION}`);
    const oldAnnotation = getOwn(stored.metadata.annotations, CLASS_ANNOTATION);
    const { storageClassName } = spec.value;
    const gainsClass =
      before.storageClassName === undefined && storageClassName === (oldAnnotation ?? storageClassName);
    const movesClassToField = gainsClass && oldAnnotation !== undefined && annotation.value === undefined;
    if ((annotation.value ?? '') !== (oldAnnotation ?? '') && !movesClassToField) {
      annotation.report('immutable-field', `${CLASS_ANNOTATION} cannot change once the claim exists`, RECREATE);
    }

    // Only a bound claim can be resized; without its status we take it to be bound.
    const mayBeBound = !isLive(stored.metadata) || stored.status?.phase === 'Bound';
    const fixedPartOf = (each: PersistentVolumeClaimSpec): PersistentVolumeClaimSpec => ({
      ...each,
      ...(!before.volumeName && { volumeName: undefined }),
      ...(gainsClass && { storageClassName: undefined }),
      ...(mayBeBound && {
        volumeAttributesClassName: undefined,
        resources: { ...each.resources, requests: { ...each.resources?.requests, storage: '1' } },
      }),
    });
    const change = changeIn('core.v1.PersistentVolumeClaimSpec', fixedPartOf(spec.value), fixedPartOf(before));
    if (change) reportChange(spec, change, spec, 'Undo the change, or make a new claim and copy the data.');
    else refuseShrinking(spec, stored);
  },
};

function alignDataSources(spec: Field<PersistentVolumeClaimSpec>): void {
  const { value: claimSpec, server } = spec;
  if (claimSpec.dataSourceRef?.namespace && !server.isOn('CrossNamespaceVolumeDataSource')) {
    reportDropped(spec.at('dataSourceRef'), 'CrossNamespaceVolumeDataSource');
    delete claimSpec.dataSourceRef;
  }
  const { dataSource, dataSourceRef } = claimSpec;
  if (dataSourceRef) {
    const { namespace, ...local } = dataSourceRef;
    if (!namespace) claimSpec.dataSource ??= local;
  } else if (dataSource) {
    const kind = `${dataSource.apiGroup ?? ''}/${dataSource.kind}`;
    if (kind === '/PersistentVolumeClaim' || kind === 'snapshot.storage.k8s.io/VolumeSnapshot') {
      if (server.isOn('AnyVolumeDataSource')) claimSpec.dataSourceRef = { ...dataSource };
      return;
    }
    const message =
      'dataSource is silently dropped, since it is neither a claim nor a snapshot.storage.k8s.io VolumeSnapshot';
    spec
      .at('dataSource')
      .report('dropped-field', message, 'Correct its apiGroup and kind, or use dataSourceRef.', 'warning');
    delete claimSpec.dataSource;
  }
}

function refuseShrinking(spec: Field<PersistentVolumeClaimSpec>, stored: PersistentVolumeClaim): void {
  const size = spec.or('resources', {}).or('requests', {}).at('storage');
  const oldSize = stored.spec?.resources?.requests?.storage;
  if (size.value === undefined || oldSize === undefined || nanosOf(size.value) >= nanosOf(oldSize)) return;
  const capacity = stored.status?.capacity?.storage;
  const message = `storage cannot shrink from ${oldSize}`;
  const help = 'Make a new claim and copy the data.';
  if (!spec.server.isOn('RecoverVolumeExpansionFailure') || nanosOf(size.value) <= nanosOf(capacity ?? 0)) {
    size.report('immutable-field', message, help);
  } else if (capacity === undefined) {
    size.report('immutable-field', `${message}, unless growing the volume to that size failed`, help, 'warning');
  }
}
