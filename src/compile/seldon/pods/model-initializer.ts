import type { Container, PodSpec, VolumeMount } from '../../../kube/generated/types.js';
import { fitted, truncated } from '../names.js';
import type { Build } from '../plan.js';
import type { StoredModel } from '../spec.js';
import { addMount, addVolume } from './container.js';

export const MODEL_FOLDER = '/mnt/models';

const CLAIM_SCHEME = 'pvc://';
const CLAIM = { name: 'kfserving-pvc-source', mountPath: '/mnt/pvc' };

/** Adds the init container that copies a model to where `reader` finds it. One of the user's may take its place. */
export function addModelInitializer(model: StoredModel, reader: Container, pod: PodSpec, build: Build): void {
  const { modelUri } = model;
  if (!modelUri) return;
  const { origins, settings } = build;
  const source = origins.sourceAt([model, 'modelUri']);
  const name = truncated(`${reader.name}-model-initializer`);
  const mount = { name: truncated(`${reader.name}-provision-location`), mountPath: MODEL_FOLDER };
  addMount(reader, origins.credit({ ...mount, readOnly: true }, source));
  addVolume(pod, origins.credit({ name: mount.name, emptyDir: {} }, source));
  pod.initContainers ??= [];
  if (pod.initContainers.some((container) => container.name === name)) {
    for (const key of ['envSecretRefName', 'storageInitializerImage']) {
      origins.ignore([model, key], `the pod has its own init container "${name}"`);
    }
    return;
  }
  const claim = modelUri.startsWith(CLAIM_SCHEME) ? mountClaim(model, reader, pod, build) : undefined;
  const initializer: Container = {
    name,
    image: model.storageInitializerImage || settings.storageInitializer.image,
    imagePullPolicy: 'IfNotPresent',
    args: [claim?.uri ?? modelUri, MODEL_FOLDER],
    volumeMounts: claim ? [claim.mount, mount] : [mount],
    resources: settings.storageInitializer.resources,
  };
  const chosen = model.storageInitializerImage && origins.sourceAt([model, 'storageInitializerImage']);
  origins.credit(initializer, chosen || origins.sourceOfSetting('storageInitializer', 'image'), 'image');
  origins.credit(initializer, origins.sourceOfSetting('storageInitializer', 'resources'), 'resources');
  pod.initContainers.push(origins.credit(initializer, source));
  addStorageSecret(model, initializer, build);
  if (!claim && !initializer.envFrom) warnOfLookup(model, pod, build);
}

export function addStorageSecret(model: StoredModel, container: Container, { settings, origins }: Build): void {
  const name = model.envSecretRefName || settings.predictiveUnit.defaultEnvSecretRefName;
  if (!name) return;
  const source = model.envSecretRefName
    ? origins.sourceAt([model, 'envSecretRefName'])
    : origins.sourceOfSetting('predictiveUnit', 'defaultEnvSecretRefName');
  container.envFrom ??= [];
  container.envFrom.push(origins.credit({ secretRef: { name } }, source));
}

/** The reader mounts the claim too, since some initializers link to the files rather than copy them. */
function mountClaim(model: StoredModel, reader: Container, pod: PodSpec, { origins }: Build) {
  const [claimName = '', ...folders] = (model.modelUri ?? '').slice(CLAIM_SCHEME.length).split('/');
  if (!claimName) origins.refuse([model, 'modelUri'], { message: `a claim is named as ${CLAIM_SCHEME}CLAIM/PATH` });
  const holder = pod.volumes?.find(({ name }) => name === CLAIM.name);
  const isTaken = holder && holder.persistentVolumeClaim?.claimName !== claimName;
  const name = isTaken ? fitted(`${CLAIM.name}-${claimName.replaceAll('.', '-')}`) : CLAIM.name;
  const mount: VolumeMount = { ...CLAIM, name, readOnly: true };
  addVolume(pod, origins.credit({ name, persistentVolumeClaim: { claimName } }, origins.sourceAt([model, 'modelUri'])));
  addMount(reader, mount);
  return { mount, uri: `${CLAIM.mountPath}/${folders.join('/')}` };
}

function warnOfLookup(model: StoredModel, pod: PodSpec, { origins }: Build): void {
  const account = model.serviceAccountName || pod.serviceAccountName;
  if (!account) return;
  const words = {
    message: `storage credentials in the Secrets of service account "${account}" are not used: compiling is offline`,
    help: 'Name a Secret with envSecretRefName. An account that has a cloud identity needs nothing more.',
  };
  origins.warn([model.serviceAccountName ? model : pod, 'serviceAccountName'], words, 'credentials-not-read');
}
