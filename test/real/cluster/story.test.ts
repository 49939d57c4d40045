import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isHealthy } from '../../../src/kube/pod-status.js';
import { definition, documents, node } from '../../support/cluster-objects.js';
import { useControlPlane, watchLowestReady } from '../../support/control-plane.js';
import { SHARED, scratchFolder, writeFiles } from '../../support/podwright.js';

const real = useControlPlane();

function project(files) {
  const cwd = scratchFolder(files);
  const run = async (...args) => {
    const result = await real.podwright(args, { cwd });
    expect(result.status, result.stderr + result.stdout).toBe(0);
    return result;
  };
  return { cwd, run };
}

test('Online Boutique goes through generate, apply, snapshot, rehearse and drain', async () => {
  await real.cluster.load(['a', 'b', 'c'].map((zone) => node(`${zone}1`, { zone, cpu: '8' })));
  await real.kubectl(['apply', '-f', '-'], documents([definition('HTTPRoute', 'gateway.networking.k8s.io')]));
  const inputs = join(SHARED, 'inputs/online-boutique');
  const scoreFiles = readdirSync(inputs).filter((file) => file.endsWith('.yaml'));
  const { run } = project();
  await run(
    'init',
    '--no-sample',
    '--provisioners',
    join(SHARED, 'inputs/community/service/10-service.provisioners.yaml'),
  );
  await run('generate', ...scoreFiles.map((file) => join(inputs, file)));
  const diff = (await run('apply', '--dry-run')).stdout;
  await run('apply', '--wait', '--yes');
  const passwords = (await real.kubectl(['get', 'secrets', '-o', 'jsonpath={.items[*].data.password}'])).split(' ');
  for (const password of [...passwords, ...passwords.map(atob)]) expect(diff).not.toContain(password);
  const readyPods = async () => (await real.cluster.list('Pod')).filter(isHealthy).length;
  await real.cluster.settle();
  const running = await readyPods();
  expect(running).toBeGreaterThanOrEqual(scoreFiles.length);

  const versions = () =>
    real.kubectl(['get', 'deploy,sts,svc,secret,cm', '-o', 'jsonpath={.items[*].metadata.resourceVersion}']);
  const before = await versions();
  expect((await run('apply', '--wait', '--prune')).stdout).toMatch(/^0 created, 0 changed, \d+ unchanged\.$/m);
  expect(await versions()).toBe(before);

  await run('snapshot', '--output', 'cluster.yaml');
  const { rehearsals } = JSON.parse(
    (await run('rehearse', '--cluster=cluster.yaml', '--scenario=drain', '--node=a1', '--format=json')).stdout,
  );
  expect(rehearsals[0].runs[0].workloads).toHaveLength(running);

  expect(await real.cluster.podsOn('a1')).not.toEqual([]);
  await run('drain', 'a1', '--delete-emptydir-data', '--yes');
  await real.cluster.settle();
  expect([await real.cluster.podsOn('a1'), await readyPods()]).toEqual([[], running]);
});

test('adding horizontal-pod-autoscaler to a running workload of 5 pods never takes it below 5', async () => {
  await real.cluster.load([node('n1')]);
  const score = (resources) => ({
    'score.yaml': JSON.stringify({
      apiVersion: 'score.dev/v1b1',
      metadata: { name: 'web' },
      containers: { main: { image: 'main:1', resources: { requests: { cpu: '100m' } } } },
      resources,
    }),
  });
  const { cwd, run } = project(score({ size: { type: 'workload', params: { replicas: 5 } } }));
  await run('init', '--no-sample');
  await run('generate', 'score.yaml');
  await run('apply', '--wait', '--yes');
  await real.cluster.settle();
  const lowest = await watchLowestReady(real.cluster, 'app.kubernetes.io/name');

  writeFiles(cwd, score({ scaler: { type: 'horizontal-pod-autoscaler', params: { minReplicas: 2, maxReplicas: 9 } } }));
  await run('generate', 'score.yaml');
  expect((await run('apply', '--wait', '--yes')).stdout).toContain('HorizontalPodAutoscaler/web in default created');
  await real.cluster.settle();
  expect(lowest).toEqual({ web: 5 });
  expect((await real.get('Deployment', 'web')).spec.replicas).toBe(5);

  // Once the autoscaler has chosen a size, applying again leaves it.
  await real.kubectl(['scale', 'deployment/web', '--replicas=7']);
  await run('apply', '--yes');
  expect((await real.get('Deployment', 'web')).spec.replicas).toBe(7);
});
