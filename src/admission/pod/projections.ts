import type {
  ClusterTrustBundleProjection,
  KeyToPath,
  PodCertificateProjection,
  ProjectedVolumeSource,
  VolumeProjection,
} from '../../kube/generated/types.js';
import { dnsLabelProblem, dnsSubdomainProblem } from '../../kube/names.js';
import type { Field, Format } from '../field.js';
import { between, fileMode } from '../formats/numbers.js';
import { atMostBytes, projectedFilePath } from '../formats/text.js';
import { validateSelector } from '../labels.js';
import { requireExactlyOne } from '../unions.js';
import { validateDownwardFile } from './downward-api.js';

const SOURCES = [
  'secret',
  'configMap',
  'downwardAPI',
  'serviceAccountToken',
  'clusterTrustBundle',
  'podCertificate',
] as const;
const CERTIFICATE_PATHS = ['credentialBundlePath', 'keyPath', 'certificateChainPath'] as const;
const KEY_TYPES = ['RSA3072', 'RSA4096', 'ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519'];
const DAY_SECONDS = 24 * 60 * 60;

export function validateKeyFiles(files: readonly Field<KeyToPath>[]): void {
  for (const file of files) {
    file.required('key');
    file.required('path')?.check(projectedFilePath);
    file.given('mode')?.check(fileMode);
  }
}

export function validateProjection(volume: Field<ProjectedVolumeSource>): void {
  volume.given('defaultMode')?.check(fileMode);
  const taken = new Set();
  for (const source of volume.each('sources')) {
    if (Object.keys(source.value).length > 1) requireExactlyOne(source, SOURCES);
    for (const path of validateSource(source)) path?.reportedAt(volume).uniqueIn(taken);
    const token = source.given('serviceAccountToken');
    token?.given('expirationSeconds')?.check(between(600, 2 ** 32));
    const tokenPath = token?.reportedAt(volume).required('path');
    if (volume.server.minor >= 30) tokenPath?.ratcheted().check(projectedFilePath);
  }
}

/** Gives the paths of the files that the source makes. */
function* validateSource(source: Field<VolumeProjection>): Iterable<Field<string> | undefined> {
  for (const keys of [source.given('secret'), source.given('configMap')]) {
    if (!keys) continue;
    keys.required('name');
    validateKeyFiles(keys.each('items'));
    for (const file of keys.each('items')) yield file.filled('path');
  }
  const downward = source.given('downwardAPI');
  for (const file of downward?.each('items') ?? []) {
    validateDownwardFile(file.reportedAt(downward));
    yield file.filled('path');
  }
  const [bundle, certificate] = [source.given('clusterTrustBundle'), source.given('podCertificate')];
  if (bundle) {
    validateTrustBundle(bundle);
    yield bundle.required('path')?.check(projectedFilePath);
  }
  if (certificate) {
    validateCertificate(certificate);
    for (const name of CERTIFICATE_PATHS) yield certificate.filled(name)?.check(projectedFilePath);
  }
}

function validateTrustBundle(bundle: Field<ClusterTrustBundleProjection>): void {
  requireExactlyOne(bundle, ['name', 'signerName']);
  const [name, signer] = [bundle.given('name'), bundle.given('signerName')];
  if (name && signer) return;
  signer?.check(signerName);
  // A bundle that has a signer carries it before the last colon.
  name?.check((text) => dnsSubdomainProblem(text.replace(/^[^/]+:/, '')));
  if (name) bundle.given('labelSelector')?.forbidden('together with name');
  else validateSelector(bundle.given('labelSelector'));
}

function validateCertificate(certificate: Field<PodCertificateProjection>): void {
  const signer = certificate.required('signerName')?.check(signerName);
  certificate.at('keyType').oneOf(KEY_TYPES);
  const days = /^(?:[^/]*\.)?kubernetes\.io(?:\/|$)/.test(signer?.value ?? '') ? 1 : 91;
  certificate.given('maxExpirationSeconds')?.check(between(3600, days * DAY_SECONDS));
  if (!CERTIFICATE_PATHS.some((name) => certificate.value[name]))
    certificate.invalid(`needs one of ${CERTIFICATE_PATHS.join(', ')}`);
}

const signerName: Format = (name) => {
  const [domain = '', path, ...rest] = name.split('/');
  const labels = domain.split('.');
  const isValid =
    path !== undefined &&
    !rest.length &&
    labels.length > 1 &&
    !labels.some(dnsLabelProblem) &&
    !path.split('.').some(dnsSubdomainProblem);
  return isValid
    ? (atMostBytes(253)(domain) ?? atMostBytes(571)(name))
    : 'must be a domain and a name, such as "example.com/signer"';
};
