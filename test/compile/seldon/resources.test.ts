import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { check } from '../../../src/check/check.js';
import { BUILT_IN_PROVISIONERS, DEFAULT_PROVISIONERS } from '../../../src/project/defaults/index.js';
import { project, score as scoreText } from '../../support/project.js';
import { errorsOf, score } from '../compiling.js';
import { component, custom, MAIN, prepackaged, seldon, served } from './seldon.js';

const provisionerFiles = [{ file: 'default.yaml', text: DEFAULT_PROVISIONERS }, ...BUILT_IN_PROVISIONERS];
const asking = (resources) => ({ annotations: { 'podwright/resources': JSON.stringify(resources) } });

test('all six built-in types serve a predictor in its own namespace, and leave the next alone', async () => {
  const resources = {
    account: { type: 'service-account' },
    autoscaler: { type: 'horizontal-pod-autoscaler' },
    budget: { type: 'pod-disruption-budget' },
    hardening: { type: 'security-context' },
    spread: { type: 'topology-spread' },
    tuning: { type: 'workload', params: { patches: [{ target: 'pod', patch: { spec: { priorityClassName: 'p' } } }] } },
  };
  const predictors = [
    prepackaged('SKLEARN_SERVER', {}, { traffic: 100, replicas: 2, labels: { team: 'ml' }, ...asking(resources) }),
    custom({ name: 'next' }),
  ];
  const output = await served(seldon(predictors, { metadata: { namespace: 'ml' } }), { provisionerFiles });
  const { get, pod, selected, manifests } = output;
  const name = 'shop-main-0-model';
  for (const kind of ['ServiceAccount', 'HorizontalPodAutoscaler', 'PodDisruptionBudget']) {
    expect(get(`${kind}/${name}`).metadata).toMatchObject({ namespace: 'ml', labels: { team: 'ml' } });
  }
  expect(selected(`PodDisruptionBudget/${name}`)).toEqual([name]);
  expect(get(MAIN).spec.replicas).toBeUndefined();
  expect(pod(MAIN).spec).toMatchObject({ serviceAccountName: name, priorityClassName: 'p' });
  expect(pod(MAIN).spec.topologySpreadConstraints[0].labelSelector).toEqual(get(MAIN).spec.selector);
  expect(JSON.stringify(manifests)).not.toContain('podwright/resources');
  const unrestricted = check(
    manifests.map((object) => ({ object })),
    { podSecurity: 'restricted' },
  );
  const refused = unrestricted.filter(({ severity }) => severity === 'error').map(({ object }) => object.name);
  expect(new Set(refused)).toEqual(new Set(['shop-next-0-model']));
});

test('a request reaches every Deployment at or below it, and the inner of one name wins', async () => {
  const sized = (replicas) => asking({ size: { type: 'workload', params: { replicas } } });
  const componentSpecs = [component('model'), component('cache', { metadata: sized(7) })];
  const source = seldon(custom({ componentSpecs, explainer: { type: 'ALE' } }), sized(3));
  const { manifests } = await served(source, { provisionerFiles });
  expect(manifests.filter(({ kind }) => kind === 'Deployment').map(({ spec }) => spec.replicas)).toEqual([3, 7, 3]);
});

test("a variable takes a resource's outputs, secret ones by reference, and other text stays", async () => {
  const env = [
    { name: 'PASSWORD', value: '${resources.db.password}' },
    { name: 'PORT', value: '${resources.db.port}' },
    { name: 'SHELL_TEXT', value: '$$HOME ${USER}' },
  ];
  const componentSpecs = [component({ name: 'model', image: 'a', env })];
  const source = seldon(custom({ componentSpecs, ...asking({ db: { type: 'postgres' } }) }));
  const { container } = await served(source, { provisionerFiles });
  expect(container('model').env.slice(0, 3)).toEqual([
    { name: 'PASSWORD', valueFrom: { secretKeyRef: { name: expect.stringMatching(/^pg-/), key: 'password' } } },
    { name: 'PORT', value: '5432' },
    env[2],
  ]);
});

test("a Score workload finds a predictor's Service", async () => {
  const resources = { api: { type: 'service-port', params: { workload: 'shop-main-0-model', port: 'http' } } };
  const main = { variables: { URL: '${resources.api.hostname}:${resources.api.port}' } };
  const { env } = await served([seldon(custom()), score({ main, resources })], { provisionerFiles });
  expect(env('main', 'Deployment/web').URL).toBe('shop-main:8000');
});

test('an unknown type is an error in the annotation', async () => {
  const [error] = await errorsOf(seldon(custom(asking({ db: { type: 'postgress' } }))), { provisionerFiles });
  expect(error).toMatchObject({ rule: 'no-provisioner', file: '0.yaml', help: expect.stringContaining('"postgres"') });
});

test('the example is remembered, explained at its own lines, listed and removed', async () => {
  const example = (file) => readFileSync(new URL(`../../../examples/seldon/${file}`, import.meta.url), 'utf8');
  const files = Object.fromEntries(['fraud.yaml', 'podwright.yaml'].map((file) => [file, example(file)]));
  const { must, manifests, write } = await project({ ...files, 'web.yaml': scoreText('web') });
  await must('generate', 'fraud.yaml');
  const first = manifests();
  write({ 'fraud.yaml': '' });
  await must('generate', 'web.yaml');
  expect(manifests()).toEqual(expect.arrayContaining(first));

  const lineOf = (text) => files['fraud.yaml'].split('\n').findIndex((line) => line.includes(text)) + 1;
  for (const [field, text] of [
    ['spec.replicas', 'replicas: 3'],
    ['spec.template.spec.initContainers[0].args', 'fraud/41'],
    ['spec.template.spec.topologySpreadConstraints', 'spread:'],
  ]) {
    const { stdout } = await must('explain', 'Deployment/fraud-stable-0-scorer', field);
    expect(stdout).toContain(`fraud.yaml:${lineOf(text)}`);
  }

  expect((await must('workloads', 'list')).stdout).toContain('SeldonDeployment/fraud');
  await must('workloads', 'remove', 'SeldonDeployment/fraud', '--yes');
  await must('generate', 'web.yaml');
  expect(manifests().map(({ metadata }) => metadata.name)).toEqual(['web']);
}, 60_000);
