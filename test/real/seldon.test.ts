import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.js';
import { podTemplateOf } from '../../src/kube/pod-template.js';
import { errorsOf } from '../compile/compiling.js';
import { EXECUTOR, selectedBy, served } from '../compile/seldon/seldon.js';
import { useApiServer } from '../support/kubernetes.js';
import { SHARED } from '../support/podwright.js';

const FOLDER = join(SHARED, 'inputs/seldon');
const read = (file) => readFileSync(join(FOLDER, file), 'utf8');
const CASES = JSON.parse(read('names.json'));

const server = useApiServer();
beforeAll(async () => {
  for (const name of ['models', 'kubeflow']) {
    await server.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }, { store: true });
  }
});

const ofKind = (objects, wanted) => objects.filter(({ kind }) => kind === wanted);
const namesOf = (objects) => objects.map(({ metadata }) => metadata.name).sort();
const variable = ({ env }, wanted) => env?.find(({ name }) => name === wanted)?.value;
const containersOf = (deployment) => podTemplateOf(deployment).spec.containers;
const listensOn = (container, port) => container.ports?.some(({ containerPort }) => containerPort === port);

test('names.json covers every input', () => {
  const files = readdirSync(FOLDER).filter((file) => /\.(yaml|json)$/.test(file) && file !== 'names.json');
  expect(CASES.map(({ file }) => file).sort()).toEqual(files.sort());
});

describe.each(CASES)('$file', ({ file, deployments, services }) => {
  let objects = [];
  beforeAll(async () => {
    objects = (await served(read(file))).manifests;
  });

  test("has the operator's names", () => {
    expect(namesOf(ofKind(objects, 'Deployment'))).toEqual(deployments);
    expect(namesOf(ofKind(objects, 'Service'))).toEqual(services);
  });

  test('is accepted by the API server, and by check', async () => {
    expect(await server.refusals(objects)).toEqual([]);
    const findings = check(
      objects.map((object) => ({ object })),
      {},
    );
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  test('has Deployments and budgets that select only their own pods', () => {
    for (const object of [...ofKind(objects, 'Deployment'), ...ofKind(objects, 'PodDisruptionBudget')]) {
      expect(selectedBy(object, objects)).toEqual([object.metadata.name]);
    }
  });

  test('has Services that select exactly the pods that serve them', () => {
    for (const service of ofKind(objects, 'Service')) {
      const [name, ...others] = selectedBy(service, objects);
      const deployment = ofKind(objects, 'Deployment').find(({ metadata }) => metadata.name === name);
      const listener = containersOf(deployment).find((container) =>
        service.spec.ports.every(({ targetPort }) => listensOn(container, targetPort)),
      );
      expect([others, listener]).toEqual([[], expect.anything()]);
      const owner = listener.name === EXECUTOR ? listener.args[5] : variable(listener, 'PREDICTOR_ID');
      if (/^seldon-[0-9a-f]{32}$/.test(name)) continue;
      expect(service.metadata.name).toMatch(owner ? new RegExp(`-${owner}(-${listener.name})?$`) : name);
    }
  });

  test('has executors that reach the container of each node', () => {
    for (const deployment of ofKind(objects, 'Deployment')) {
      const executor = containersOf(deployment).find(({ name }) => name === EXECUTOR);
      if (!executor) continue;
      const nodes = [JSON.parse(Buffer.from(variable(executor, 'ENGINE_PREDICTOR'), 'base64').toString()).graph];
      for (const { name, endpoint, implementation, children = [] } of nodes) {
        nodes.push(...children);
        if (['RANDOM_ABTEST', 'AVERAGE_COMBINER'].includes(implementation)) continue;
        const host = endpoint.service_host.split('.')[0];
        const service = ofKind(objects, 'Service').find(({ metadata }) => metadata.name === host);
        const [wanted] = host === 'localhost' ? [deployment.metadata.name] : selectedBy(service, objects);
        const target = ofKind(objects, 'Deployment').find(({ metadata }) => metadata.name === wanted);
        const container = containersOf(target).find((each) => each.name === name);
        expect(listensOn(container, endpoint.service_port)).toBe(true);
      }
    }
  });
});

test.each([
  ['duplicate-predictor.json', 'duplicate-predictor'],
  ['no-container.json', 'missing-container'],
  ['traffic.json', 'invalid-traffic'],
])('invalid/%s is refused as %s', async (file, rule) => {
  expect(await errorsOf(read(`invalid/${file}`))).toContainEqual(expect.objectContaining({ rule }));
});

test('server-side apply takes our executor, and refuses one that lists its port twice', async () => {
  const [deployment] = ofKind((await served(read('v1alpha3.yaml'))).manifests, 'Deployment');
  const path = `/apis/apps/v1/namespaces/default/deployments/${deployment.metadata.name}?fieldManager=test&dryRun=All`;
  const apply = async () =>
    (await server.send('PATCH', path, JSON.stringify(deployment), 'application/apply-patch+yaml')).status;
  expect(await apply()).toBe(201);
  const { ports } = containersOf(deployment).at(-1);
  ports.push({ ...ports[0], name: 'http' });
  expect(await apply()).toBeGreaterThanOrEqual(400);
});

test('layered-labels.yaml gives each object and pod exactly its layers', async () => {
  const { manifests, warnings } = await served(read('layered-labels.yaml'));
  const workload = {
    labels: { 'from-metadata': 'm', 'from-spec': 's', winner: 'spec' },
    annotations: {
      'example.com/from-metadata': 'm',
      'example.com/from-spec': 's',
      'example.com/winner': 'spec',
      'iam.amazonaws.com/role': 'arn:aws:iam::123456789012:role/models',
    },
  };
  const over = (outer, labels, annotations) => ({
    labels: { ...outer.labels, ...labels },
    annotations: { ...outer.annotations, ...annotations },
  });
  const main = over(
    workload,
    { 'from-predictor': 'p', winner: 'predictor', version: 'v0.1', reviewed: '', build: '2' },
    { 'example.com/winner': 'predictor', foo: '@bar', 'whatever/schedule-actions': 'tests/data/schedule.json' },
  );
  const pod = over(
    main,
    { 'from-pod': 'c', winner: 'pod' },
    { 'example.com/from-pod': 'c', 'example.com/winner': 'pod' },
  );
  const isOperators = ([key, value]) =>
    /^(seldon|app|fluentd|prometheus\.io)/.test(key) || (key === 'version' && value === 'canary');
  const ours = (map) => Object.fromEntries(Object.entries(map).filter((entry) => !isOperators(entry)));
  const layered = ({ labels, annotations }) => ({ labels: ours(labels), annotations: ours(annotations) });

  expect(manifests).toHaveLength(7);
  for (const object of manifests) {
    const isMain = object.metadata.name.startsWith('iris-main');
    expect(layered(object.metadata)).toEqual(isMain ? main : workload);
    if (object.kind === 'Deployment') expect(layered(podTemplateOf(object).metadata)).toEqual(isMain ? pod : workload);
  }
  expect(JSON.stringify(manifests)).not.toMatch(/hijacked|misplaced/);
  expect(warnings).toContainEqual(expect.objectContaining({ rule: 'reserved-label', line: 32 }));
  expect(warnings).toContainEqual(expect.objectContaining({ rule: 'misplaced-metadata', line: 46 }));
});
