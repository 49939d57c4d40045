import { expect, test } from 'vitest';
import { emptyState } from '../../src/compile/state.js';
import { storedWorkloads, withoutWorkloads } from '../../src/compile/stored-workloads.js';
import { writeYamlDocuments } from '../../src/yaml/write.js';
import { compiled, errorsOf, ofKind, provisioner, score } from './compiling.js';

const provisioners = [
  provisioner('disk', { outputs: { source: { emptyDir: {} } } }),
  provisioner('claim', { outputs: { claimSpec: { accessModes: ['ReadWriteOnce'] } } }),
];
const resources = { one: { type: 'disk' }, two: { type: 'disk' }, claim: { type: 'claim' } };
const mounting = (name, target = '/data') => ({
  image: 'a',
  volumes: { [target]: { source: `\${resources.${name}}` } },
});
const mountedBy = ({ containers }) => containers.map(({ volumeMounts }) => volumeMounts[0].name);

test('an unsupported kind is an error, not a missing workload', async () => {
  const errors = await errorsOf(score({ metadata: ofKind('Statefulset') }));
  expect(errors).toMatchObject([{ rule: 'unsupported-kind', help: 'did you mean "StatefulSet"?' }]);
});

test('a claim on a Deployment is an error, not a missing workload', async () => {
  expect(await errorsOf(score({ main: mounting('claim'), resources }), { provisioners })).toMatchObject([
    { rule: 'invalid-volume' },
  ]);
});

test('containers that mount one resource at one path share one volume', async () => {
  const { spec } = (
    await compiled(score({ main: mounting('one'), containers: { side: mounting('one') }, resources }), { provisioners })
  ).pod();
  expect(spec.volumes).toHaveLength(1);
  expect(mountedBy(spec)).toEqual([spec.volumes[0].name, spec.volumes[0].name]);
});

test.each([
  ['resources', mounting('one'), mounting('two')],
  ['files', ...['a', 'b'].map((content) => ({ image: 'a', files: { '/etc/a': { content } } }))],
  [
    'sets of files',
    ...['a', 'b'].map((content) => ({ image: 'a', files: { '/etc/a': { content }, '/etc/b': { content } } })),
  ],
])(
  'containers that mount different %s at one path get a volume each, and the first keeps its name',
  async (_, main, side) => {
    const { spec } = (await compiled(score({ main, containers: { side }, resources }), { provisioners })).pod();
    const alone = (await compiled(score({ main, resources }), { provisioners })).pod().spec;
    expect(new Set(mountedBy(spec)).size).toBe(2);
    expect(spec.volumes.map(({ name }) => name)).toEqual(mountedBy(spec));
    expect(spec.volumes[0]).toEqual(alone.volumes[0]);
  },
);

test('one emptyDir at two paths stays two volumes, with a warning', async () => {
  const workload = score({ main: mounting('one'), containers: { side: mounting('one', '/other') }, resources });
  const { pod, warnings } = await compiled(workload, { provisioners });
  expect(pod().spec.volumes).toHaveLength(2);
  expect(warnings).toMatchObject([{ rule: 'split-volume' }]);
});

test('a workload that fails to convert is not saved', async () => {
  const state = emptyState();
  await errorsOf(score({ main: { files: { '/a': { source: 'gone' } } } }), { state });
  expect(state).toEqual(emptyState());
});

test('a stored workload that no longer converts is reported at its line, and can be removed', async () => {
  const broken = score({ main: { files: { '/a': { source: 'gone' } } }, resources: { one: { type: 'disk' } } });
  const { state } = await compiled([broken, score({ name: 'fine' })], { provisioners, files: { gone: 'a' } });
  expect(await errorsOf([], { provisioners, state })).toMatchObject([{ file: '0.yaml', line: 8 }]);
  expect(storedWorkloads(state).map(({ name }) => name)).toEqual(['fine', 'web']);
  const removal = withoutWorkloads(state, ['web']);
  expect(removal.unusedResources).toEqual(['disk.default#web.one']);
  expect((await compiled([], { provisioners, state: removal.state })).names).toEqual(['Deployment/fine']);
});

test('every document of a file is compiled, and workloads and ports come out in order of name', async () => {
  const service = { ports: { zz: { port: 1 }, aa: { port: 2 } } };
  const { names, get } = await compiled(writeYamlDocuments([score({ name: 'zz' }), score({ name: 'aa', service })]));
  expect(names).toEqual(['Service/aa', 'Deployment/aa', 'Deployment/zz']);
  expect(get('Service/aa').spec.ports.map(({ name }) => name)).toEqual(['aa', 'zz']);
});

test('--namespace skips cluster-scoped objects, and keeps with a warning one that a provisioner chose', async () => {
  const definition = { group: 'acme.io', scope: 'Cluster', names: { kind: 'Widget' } };
  const manifests = [
    { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'a' } },
    {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'a' },
      spec: definition,
    },
    { apiVersion: 'acme.io/v1', kind: 'Widget', metadata: { name: 'a' } },
    { apiVersion: 'acme.io/v1', kind: 'Gadget', metadata: { name: 'a' } },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', namespace: 'chosen' } },
  ];
  const result = await compiled(score({ resources: { it: { type: 'it' } } }), {
    provisioners: [provisioner('it', { manifests })],
    namespace: 'prod',
  });
  expect(result.manifests.map(({ metadata }) => metadata.namespace)).toEqual([
    undefined,
    undefined,
    undefined,
    'prod',
    'chosen',
    'prod',
  ]);
  expect(result.warnings).toMatchObject([{ rule: 'own-namespace' }]);
});

test('memory: 100K means 100k', async () => {
  const { pod } = await compiled(score({ main: { resources: { limits: { memory: '100K' } } } }));
  expect(pod().spec.containers[0].resources.limits.memory).toBe('100k');
});

test('a substituteValue that fails is an error, not a value', async () => {
  const state = emptyState();
  state.score.patching_templates = ['- {op: set, path: 0.a, value: "{{ substituteValue "web" "${metadata.nmae}" }}"}'];
  expect(await errorsOf(score(), { state })).toMatchObject([{ message: expect.stringContaining('no key "nmae"') }]);
});

test('before and metadata.labels take effect', async () => {
  const containers = { first: { image: 'a', before: { main: { ready: 'complete' } } } };
  const { pod } = await compiled(score({ metadata: { labels: { team: 'a' } }, containers }));
  expect(pod()).toMatchObject({ metadata: { labels: { team: 'a' } }, spec: { initContainers: [{ name: 'first' }] } });
});

test('every resource is given the one shared state, not a copy that grows with the project', async () => {
  const marking = provisioner('it', {
    init: '{{ $_ := set .Shared.seen .Id true }}',
    shared: 'count: {{ len .Shared.seen }}',
  });
  const state = emptyState();
  state.score.shared_state = { seen: {} };
  const workloads = ['aa', 'bb', 'cc'].map((name) => score({ name, resources: { it: { type: 'it' } } }));
  expect((await compiled(workloads, { provisioners: [marking], state })).state.score.shared_state.count).toBe(3);
});
