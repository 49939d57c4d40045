import { expect, test } from 'vitest';
import { admit } from '../../src/admission/admit.js';
import {
  claim,
  container,
  errorsOf,
  faultyFields,
  job,
  object,
  pod,
  podRunning,
  service,
  workload,
} from './objects.js';

const withClaim = (storage) => workload('StatefulSet', { volumeClaimTemplates: [claim(storage)] });
const LIVE = { uid: 'one', resourceVersion: '7', creationTimestamp: '2025-01-01T00:00:00Z' };
const exported = (given, fields = {}) => ({
  ...admit({ ...given, metadata: { ...given.metadata, ...LIVE } }).object,
  ...fields,
});
const probing = (livenessProbe) => workload('Deployment', {}, { containers: [container({ livenessProbe })] });
const badServiceName = workload('StatefulSet', { serviceName: 'Old_Name' });
const scheduled = pod({ nodeName: 'node-1', volumes: [{ name: 'token', emptyDir: {} }] });
const prefixed = (given) => ({ ...given, metadata: { ...given.metadata, generateName: '!' } });
const suspended = (metadata, spec) => job({ suspend: true, template: { ...job().spec.template, metadata }, ...spec });
const ownSelector = { selector: { matchLabels: { app: 'web' } } };
const dualStack = (ipFamilyPolicy, ipFamilies = ['IPv4', 'IPv6']) => service({ ipFamilyPolicy, ipFamilies });
const source = { kind: 'PersistentVolumeClaim', name: 'data' };
const routedTo = (resource) => object('networking.k8s.io/v1', 'Ingress', { spec: { defaultBackend: { resource } } });
const relabelling = (seLinuxChangePolicy) => workload('Deployment', {}, { securityContext: { seLinuxChangePolicy } });
const gold = claim('1Gi', { volumeAttributesClassName: 'gold' });

test.each([
  ['an unchanged Job', job(), job()],
  ['a Job that the cluster holds', exported(job()), job()],
  ['more parallelism, while completions stay at their default', job(), job({ parallelism: 2 })],
  [
    'other nodes for a suspended Job',
    job({ suspend: true }),
    job({ suspend: true }, { nodeSelector: { disk: 'ssd' } }),
  ],
  ['the same size in other units', withClaim('1Gi'), withClaim('1073741824')],
  ['a new image', pod(), podRunning({ image: 'nginx:2' })],
  ['a pod to which the cluster has added', exported(scheduled), pod()],
  [
    'another kind of probe than the cluster holds',
    exported(probing({ tcpSocket: { port: 80 } })),
    probing({ grpc: { port: 80 } }),
  ],
  [
    'Recreate in place of the default strategy',
    workload('Deployment'),
    workload('Deployment', { strategy: { type: 'Recreate' } }),
  ],
  ['a balancer that becomes a plain Service', service({ type: 'LoadBalancer' }), service()],
  ['a fault from before its rule', badServiceName, badServiceName],
  ['any generateName on a Deployment that exists', workload('Deployment'), prefixed(workload('Deployment'))],
  [
    'OnDelete with a null that clears the partition',
    workload('StatefulSet'),
    workload('StatefulSet', { updateStrategy: { type: 'OnDelete', rollingUpdate: null } }),
  ],
  ['other labels for a suspended Job', job({ suspend: true }), suspended({ labels: { tier: 'back' } })],
  ['null for the labels of a suspended Job', job({ suspend: true }), suspended({ labels: null })],
  ['a Job that never had labels', suspended(undefined), suspended(undefined)],
  ['a Job with no labels that the cluster holds', exported(suspended(undefined)), suspended(undefined)],
  ['SingleStack beside the families that a Service had', dualStack('RequireDualStack'), dualStack('SingleStack')],
  ['two families under the policy that a Service had', dualStack('PreferDualStack'), dualStack(undefined)],
  [
    'a struct that is left empty, which apply removes',
    workload('Deployment', {}, { os: { name: 'linux' } }),
    workload('Deployment', {}, { os: {} }),
  ],
  ['a gated SELinux policy in place of another', relabelling('Recursive'), relabelling('MountOption')],
  ['a larger claim', claim('1Gi'), claim('2Gi')],
])('allows %s', (_, previous, given) => {
  expect(faultyFields(given, { previous })).toEqual([]);
});

test.each([
  [
    'a new selector',
    workload('Deployment'),
    workload('Deployment', { selector: { matchExpressions: [{ key: 'app', operator: 'Exists' }] } }),
    'spec.selector',
  ],
  ['a new image in a Job', job(), job({}, { containers: [container({ image: 'nginx:2' })] }), 'spec.template'],
  ['a variable for a running pod', pod(), podRunning({ env: [{ name: 'A' }] }), 'spec'],
  ['empty resources for a pod that had none', pod(), pod({ resources: {} }), 'spec'],
  [
    'a false that the server tells from none',
    pod({ volumes: [{ name: 'a', csi: { driver: 'a' } }] }),
    pod({ volumes: [{ name: 'a', csi: { driver: 'a', readOnly: false } }] }),
    'spec',
  ],
  [
    'an empty namespace that the server tells from none',
    claim('1Gi', { dataSourceRef: source }),
    claim('1Gi', { dataSourceRef: { ...source, namespace: '' } }),
    'spec',
  ],
  [
    'a gated SELinux policy in place of none',
    relabelling(),
    relabelling('MountOption'),
    'spec.template.spec.securityContext.seLinuxChangePolicy',
  ],
  ['a Service that turns headless', service(), service({ clusterIP: 'None' }), 'spec.clusterIPs[0]'],
  [
    'OnDelete beside the partition that was filled in',
    workload('StatefulSet'),
    workload('StatefulSet', { updateStrategy: { type: 'OnDelete' } }),
    'spec.updateStrategy.rollingUpdate',
  ],
  [
    'a claim below its capacity',
    exported(claim('2Gi'), { status: { phase: 'Bound', capacity: { storage: '2Gi' } } }),
    claim('1Gi'),
    'spec.resources.requests.storage',
  ],
  [
    'a new fault under a newer rule',
    workload('StatefulSet'),
    workload('StatefulSet', {}, { containers: [{ name: 'app' }] }),
    'spec.template.spec.containers[0].image',
  ],
  ['a bad generateName on a Job that exists', job(), prefixed(job()), 'metadata.generateName'],
  ['a Job that loses its map of labels', job({ suspend: true }), suspended({}), 'spec.template.metadata.labels'],
  [
    'another value for a generated label',
    job({ suspend: true }),
    suspended({ labels: { 'job-name': 'other' } }),
    'spec.template.metadata.labels[job-name]',
  ],
  [
    'a manual selector that is no longer called one',
    job({ suspend: true, manualSelector: true, ...ownSelector }),
    job({ suspend: true, ...ownSelector }),
    'spec.selector',
  ],
  ['a second family with no policy for it', service(), dualStack(undefined), 'spec.ipFamilyPolicy'],
  [
    'one family fewer without SingleStack',
    dualStack('PreferDualStack'),
    dualStack('PreferDualStack', ['IPv4']),
    'spec.ipFamilyPolicy',
  ],
  [
    'a list of families that the server has since completed',
    dualStack('RequireDualStack', ['IPv4']),
    dualStack('RequireDualStack', ['IPv4']),
    'spec.ipFamilyPolicy',
  ],
  [
    'an empty name for the class that a volume has taken on',
    exported(gold, { status: { phase: 'Bound', currentVolumeAttributesClassName: 'gold' } }),
    claim('1Gi', { volumeAttributesClassName: '' }),
    'spec.volumeAttributesClassName',
  ],
])('refuses %s', (_, previous, given, field) => {
  expect(faultyFields(given, { previous })).toEqual([field]);
});

test.each([
  [
    'a reference that is left empty, which apply keeps',
    routedTo({ kind: 'Bucket', name: 'files' }),
    routedTo({}),
    'spec.defaultBackend.resource.kind',
  ],
  [
    'a data source that is left empty',
    claim('1Gi', { dataSourceRef: source }),
    claim('1Gi', { dataSourceRef: {} }),
    'spec.dataSourceRef.name',
  ],
  [
    'a gated namespace, which is not dropped from a source in use',
    claim('1Gi', { dataSourceRef: source }),
    claim('1Gi', { dataSourceRef: { ...source, namespace: 'team' } }),
    'spec',
  ],
  [
    'an unknown kind, which is not dropped from a source in use',
    claim('1Gi', { dataSource: source }),
    claim('1Gi', { dataSource: { apiGroup: 'example.com', kind: 'Backup', name: 'data' } }),
    'spec',
  ],
])('refuses, among other faults, %s', (_, previous, given, field) => {
  expect(faultyFields(given, { previous })).toContain(field);
});

test("a Service's generateName is judged again before 1.34", () => {
  const [previous, given] = [service(), prefixed(service())];
  expect(faultyFields(given, { previous, kubernetesVersion: '1.33' })).toEqual(['metadata.generateName']);
  expect(faultyFields(given, { previous, kubernetesVersion: '1.34' })).toEqual([]);
});

test('a claim cannot give up its attributes class before 1.34', () => {
  const options = { previous: gold, kubernetesVersion: '1.33', featureGates: { VolumeAttributesClass: true } };
  expect(faultyFields(claim('1Gi'), options)).toEqual(['spec.volumeAttributesClassName']);
});

test("a StatefulSet's history limit can change from 1.33", () => {
  const [previous, given] = [workload('StatefulSet'), workload('StatefulSet', { revisionHistoryLimit: 3 })];
  expect(faultyFields(given, { previous, kubernetesVersion: '1.32' })).toEqual(['spec']);
  expect(faultyFields(given, { previous, kubernetesVersion: '1.33' })).toEqual([]);
});

test('points at the value that changed, where the server names only the spec', () => {
  const path = ['spec', 'volumeClaimTemplates', 0, 'spec', 'resources', 'requests', 'storage'];
  expect(errorsOf(withClaim('2Gi'), { previous: withClaim('1Gi') })).toMatchObject([
    { rule: 'immutable-field', field: 'spec', path },
  ]);
});

test.each([
  ['a claim that gives up its attributes class', gold, claim('1Gi')],
  ['a smaller claim', claim('2Gi'), claim('1Gi')],
  ['an address that may be the allocated one', service(), service({ clusterIP: '10.96.0.7' })],
])('only warns of %s, since the cluster decides', (_, previous, given) => {
  expect(admit(given, { previous }).findings).toMatchObject([{ rule: 'immutable-field', severity: 'warning' }]);
});
