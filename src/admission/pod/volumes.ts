import type { EphemeralVolumeSource, Volume } from '../../kube/generated/types.js';
import { dnsLabelProblem, dnsSubdomainProblem } from '../../kube/names.js';
import { validateClaimSpec } from '../claim-spec.js';
import type { Field } from '../field.js';
import { between, fileMode, notNegativeQuantity } from '../formats/numbers.js';
import { descendingPath, matching, withoutBacksteps } from '../formats/text.js';
import { validateAnnotations, validateLabels } from '../labels.js';
import { type Members, validateUnion } from '../unions.js';
import { PULL_POLICIES } from './containers.js';
import { validateDownwardFile } from './downward-api.js';
import { validateKeyFiles, validateProjection } from './projections.js';
import * as drivers from './volume-drivers.js';

const HOST_PATH_TYPES = [
  '',
  'DirectoryOrCreate',
  'Directory',
  'FileOrCreate',
  'File',
  'Socket',
  'CharDevice',
  'BlockDevice',
];
const partition = between(0, 255);

export const SOURCES: Members<Volume> = {
  emptyDir: (source) => source.given('sizeLimit')?.check(notNegativeQuantity),
  hostPath(source) {
    if (source.required('path')?.check(withoutBacksteps)) source.at('type').oneOf(HOST_PATH_TYPES);
  },
  gitRepo(source) {
    source.required('repository');
    source.filled('directory')?.check(descendingPath);
  },
  gcePersistentDisk(source) {
    const disk = source.spelled('.persistentDisk');
    disk.required('pdName');
    disk.given('partition')?.check(partition);
  },
  awsElasticBlockStore(source) {
    source.required('volumeID');
    source.given('partition')?.check(partition);
  },
  secret(source) {
    source.required('secretName');
    source.given('defaultMode')?.check(fileMode);
    validateKeyFiles(source.each('items'));
  },
  nfs(source) {
    source.required('server');
    source.required('path')?.check(matching(/^\//, 'must be an absolute path'));
  },
  iscsi: drivers.validateIscsi,
  glusterfs: requiring('endpoints', 'path'),
  flocker: drivers.validateFlocker,
  persistentVolumeClaim: requiring('claimName'),
  rbd: requiring('monitors', 'image'),
  cinder(source) {
    source.required('volumeID');
    source.given('secretRef')?.required('name');
  },
  cephfs: requiring('monitors'),
  quobyte: drivers.validateQuobyte,
  downwardAPI(source) {
    source.given('defaultMode')?.check(fileMode);
    for (const file of source.each('items')) validateDownwardFile(file.reportedAt(source));
  },
  fc: drivers.validateFibreChannel,
  flexVolume: drivers.validateFlexVolume,
  configMap(source) {
    source.required('name');
    source.given('defaultMode')?.check(fileMode);
    validateKeyFiles(source.each('items'));
  },
  azureFile: requiring('secretName', 'shareName'),
  vsphereVolume: requiring('volumePath'),
  photonPersistentDisk: requiring('pdID'),
  portworxVolume: requiring('volumeID'),
  azureDisk: drivers.validateAzureDisk,
  storageos(source) {
    source.required('volumeName')?.check(dnsLabelProblem);
    source.filled('volumeNamespace')?.check(dnsLabelProblem);
    source.given('secretRef')?.required('name');
  },
  projected: validateProjection,
  scaleIO: requiring('gateway', 'system', 'volumeName'),
  csi: drivers.validateCsi,
  ephemeral: validateEphemeral,
  image: (source) => source.at('pullPolicy').oneOf(PULL_POLICIES),
};

/** The server's own spellings, slips and all. */
const SECOND_SOURCE_SPELLINGS = { cephfs: 'cephFS', downwardAPI: 'downwarAPI' };

/** Gives the volumes by name. */
export function validateVolumes(volumes: readonly Field<Volume>[]): Map<string, Volume> {
  const names = new Set();
  for (const volume of volumes) {
    const { name = '', iscsi } = volume.value;
    volume.required('name')?.check(dnsLabelProblem).uniqueIn(names);
    validateUnion(volume, SOURCES, SECOND_SOURCE_SPELLINGS);
    if (iscsi?.initiatorName !== undefined && Buffer.byteLength(`${name}:${iscsi.targetPortal ?? ''}`) > 64) {
      volume.at('name').invalid('and iscsi.targetPortal may have 63 characters together when initiatorName is set');
    }
  }
  return new Map(volumes.map(({ value }) => [value.name ?? '', value]));
}

/** The rules that hold once the pod has a name, from which the claims of its ephemeral volumes take theirs. */
export function validateVolumesOfPod(volumes: readonly Field<Volume>[], podName: string): void {
  const ephemeral = volumes.filter(({ value }) => value.ephemeral && value.name && podName);
  const ownClaims = new Set(ephemeral.map(({ value }) => `${podName}-${value.name}`));
  for (const volume of ephemeral) {
    const problem = dnsSubdomainProblem(`${podName}-${volume.value.name}`);
    if (problem) volume.at('name').invalid(`is joined to the pod's name to name a claim, which ${problem}`);
  }
  for (const volume of volumes) {
    volume.given('image')?.required('reference');
    const claim = volume.given('persistentVolumeClaim')?.given('claimName');
    if (claim && ownClaims.has(claim.value)) claim.invalid("is the claim of one of the pod's own ephemeral volumes");
  }
}

function requiring<Name extends string>(...names: Name[]): (source: Field<Partial<Record<Name, unknown>>>) => void {
  return (source) => {
    for (const name of names) source.required(name);
  };
}

function validateEphemeral(source: Field<EphemeralVolumeSource>): void {
  const template = source.required('volumeClaimTemplate');
  if (!template) return;
  const metadata = template.or('metadata', {});
  validateLabels(metadata.at('labels'));
  validateAnnotations(metadata.at('annotations'));
  for (const [name, field] of metadata.withValue<Record<string, unknown>>(metadata.value).entries()) {
    const isSet = field.value || (name === 'deletionGracePeriodSeconds' && field.value === 0);
    if (isSet && name !== 'labels' && name !== 'annotations') {
      field
        .spelled(name === 'uid' ? '.uID' : `.${name}`)
        .forbidden('in a claim template, which takes only labels and annotations');
    }
  }
  validateClaimSpec(template.or('spec', {}));
}
