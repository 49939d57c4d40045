import { expect, test } from 'vitest';
import { budget, workload } from '../../support/cluster-objects.js';
import { useControlPlane } from '../../support/control-plane.js';

const real = useControlPlane();

test('a budget counts a ReplicaSet whose Deployment is gone by its own size', async () => {
  const set = workload('web', { kind: 'ReplicaSet', replicas: 3 });
  set.metadata.ownerReferences = [
    { apiVersion: 'apps/v1', kind: 'Deployment', name: 'gone', uid: '1', controller: true },
  ];
  const items = [set, budget('web', { maxUnavailable: 1 })];
  await real.kubectl(['create', '-f', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  const expectedPods = async () => (await real.get('PodDisruptionBudget', 'web')).status.expectedPods;
  await expect.poll(expectedPods, { timeout: 20_000 }).toBe(3);
});
