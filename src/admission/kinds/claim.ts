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

const GATED_SOURCE = gatedFields({ AnyVolumeDataSource: 'dataSourceRef' });
const GATED_CLASS = gatedFields({ VolumeAttributesClass: 'volumeAttributesClassName' });
const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

export const claim: KindRules<PersistentVolumeClaim> = {
  prepare(object, stored) {
    const spec = ensureSpec(object);
    defaultClaimSpec(spec.value);
    dropGatedFields(spec, GATED_CLASS);
    alignDataSources(spec, stored?.spec ?? {});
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
    keepAttributesClass(spec, stored);
  },
};

/** The server drops a source that it does not support, but only from a claim that had none `before`. */
function alignDataSources(spec: Field<PersistentVolumeClaimSpec>, before: PersistentVolumeClaimSpec): void {
  const { value: claimSpec, server } = spec;
  if (!before.dataSourceRef) dropGatedFields(spec, GATED_SOURCE);
  if (!before.dataSourceRef && claimSpec.dataSourceRef?.namespace && !server.isOn('CrossNamespaceVolumeDataSource')) {
    reportDropped(spec.at('dataSourceRef'), 'CrossNamespaceVolumeDataSource');
    delete claimSpec.dataSourceRef;
  }
  const { dataSource, dataSourceRef } = claimSpec;
  if (dataSourceRef) {
    const { namespace, ...local } = dataSourceRef;
    if (!namespace) claimSpec.dataSource ??= local;
  } else if (dataSource) {
    const kind = `${dataSource.apiGroup ?? ''}/${dataSource.kind}`;
    const hadSource = before.dataSource ?? before.dataSourceRef;
    if (hadSource || kind === '/PersistentVolumeClaim' || kind === 'snapshot.storage.k8s.io/VolumeSnapshot') {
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

/** From 1.34 a claim may give up its class, as long as the volume has not taken one on. */
function keepAttributesClass(spec: Field<PersistentVolumeClaimSpec>, stored: PersistentVolumeClaim): void {
  const name = spec.at('volumeAttributesClassName');
  if (name.value || !stored.spec?.volumeAttributesClassName) return;
  const [message, help] = ['volumeAttributesClassName cannot be removed', 'Keep it, or name another class.'];
  if (spec.server.minor < 34 || stored.status?.currentVolumeAttributesClassName !== undefined) {
    name.report('immutable-field', message, help);
  } else if (!isLive(stored.metadata)) {
    name.report('immutable-field', `${message}, unless the volume has yet to take on a class`, help, 'warning');
  }
}
