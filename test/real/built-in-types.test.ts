import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { podTemplateOf } from '../../src/kube/pod-template.js';
import { parseYaml } from '../../src/yaml/read.js';
import { builtInResourcesFor, compileWorkloads, workloadWith } from '../support/built-in-types.js';
import { binary, useApiServer } from '../support/kubernetes.js';
import { ROOT, SHARED } from '../support/podwright.js';

const KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob'];
// The oldest server is there after `npm run generate:schema`.
const VERSIONS = ['1.34', '1.29'].filter(
  (version) => version === '1.34' || existsSync(binary('kube-apiserver', version)),
);
const CONTROLLER_LABELS = {
  'pod-template-hash': 'a',
  'controller-revision-hash': 'b',
  'batch.kubernetes.io/controller-uid': 'c',
};

const objectsOf = async (workload) => (await compileWorkloads([workload])).manifests;

function restrictedPodOf(objects) {
  const { metadata, spec } = objects.map(podTemplateOf).find(Boolean);
  const labels = { ...metadata.labels, ...CONTROLLER_LABELS };
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'pod', namespace: 'restricted', labels }, spec };
}

describe.each(VERSIONS)('Kubernetes %s', (version) => {
  const server = useApiServer({ version });
  beforeAll(async () => {
    const metadata = { name: 'restricted', labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
    await server.create({ apiVersion: 'v1', kind: 'Namespace', metadata }, { store: true });
  });

  describe.each(KINDS)('on a %s', (kind) => {
    test.each(Object.values(builtInResourcesFor(kind)))('accepts $type', async (it) => {
      expect(await server.refusals(await objectsOf(workloadWith({ it }, { kind })))).toEqual([]);
    });

    test('accepts all types together, and admits their pod as restricted', async () => {
      const objects = await objectsOf(workloadWith(builtInResourcesFor(kind), { kind }));
      expect(await server.refusals([...objects, restrictedPodOf(objects)])).toEqual([]);
    });
  });

  test('admits a privileged pod as restricted only after security-context', async () => {
    const securityContext = {
      privileged: true,
      runAsUser: 0,
      runAsNonRoot: false,
      capabilities: { add: ['SYS_ADMIN'] },
      seccompProfile: { type: 'Unconfined' },
    };
    const spec = { securityContext: { runAsUser: 0 }, initContainers: [{ name: 'migrate', securityContext }] };
    const loose = { type: 'workload', params: { patches: [{ target: 'pod', patch: { spec } }] } };
    const statusWith = async (resources) =>
      (await server.create(restrictedPodOf(await objectsOf(workloadWith(resources))))).status;
    expect(await statusWith({ loose })).toBe(403);
    expect(await statusWith({ loose, tight: { type: 'security-context' } })).toBe(201);
  });

  test.each([
    [
      'horizontal-pod-autoscaler',
      { targetMemoryUtilizationPercentage: 70, behavior: { scaleDown: { stabilizationWindowSeconds: 60 } } },
    ],
    ['pod-disruption-budget', { minAvailable: '50%', unhealthyPodEvictionPolicy: 'IfHealthyBudget' }],
    ['topology-spread', { hosts: 'required', maxSkew: 2, minZones: 3 }],
    ['service-account', { name: 'a.b', automountToken: true }],
    ['security-context', { useImageUser: true, bindLowPorts: true, readOnlyRootFilesystem: true }],
  ])('accepts %s with %j', async (type, params) => {
    const objects = await objectsOf(workloadWith({ hardening: { type: 'security-context' }, it: { type, params } }));
    expect(await server.refusals([...objects, restrictedPodOf(objects)])).toEqual([]);
  });

  test.each([
    join(ROOT, 'examples/production/score.yaml'),
    join(SHARED, 'inputs/community/horizontal-pod-autoscaler/score.yaml'),
  ])('accepts the objects of %s', async (file) => {
    const objects = await objectsOf(parseYaml(readFileSync(file, 'utf8'), { dialect: 'score' }));
    expect(objects.map(({ kind }) => kind)).toContain('HorizontalPodAutoscaler');
    expect(await server.refusals(objects)).toEqual([]);
  });
});
