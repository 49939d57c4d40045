import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import validateScore from '../../src/compile/generated/score-validator.js';
import { emptyState } from '../../src/compile/state.js';
import { clone, valueAt } from '../../src/kube/json.js';
import { DEFAULT_PROVISIONERS } from '../../src/project/defaults/index.js';
import { compiled, ofKind, pathsIn, provisioner, score } from '../compile/compiling.js';
import { useApiServer } from '../support/kubernetes.js';
import { SHARED } from '../support/podwright.js';

const INPUTS = join(SHARED, 'inputs');
const read = (path) => readFileSync(join(INPUTS, path), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(INPUTS, folder), { recursive: true })
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file));
const withDefaults = (...files) => [
  ...files.map((file) => ({ file, text: read(file) })),
  { file: 'zz-default.provisioners.yaml', text: DEFAULT_PROVISIONERS },
];
const BOUTIQUE = filesIn('online-boutique', /\.yaml$/).map(read);
const SERVICE = 'community/service/10-service.provisioners.yaml';

describe('the real API server', () => {
  const server = useApiServer();

  test('accepts every object of Online Boutique', async () => {
    const { manifests } = await compiled(BOUTIQUE, { provisionerFiles: withDefaults(SERVICE) });
    expect(manifests.filter(({ kind }) => kind === 'Deployment')).toHaveLength(11);
    expect(await server.refusals(manifests)).toEqual([]);
  });

  test.each(['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob'])(
    'accepts a %s with layers, sidecars, and containers that mount the same paths',
    async (kind) => {
      const mounts = {
        files: { '/etc/a': { content: 'a' }, '/etc/b': { content: 'b' }, '/opt/c': { content: 'c', mode: '600' } },
        volumes: { '/data': { source: '${resources.disk}' } },
        resources: { limits: { memory: '100K' } },
      };
      const readinessProbe = { httpGet: { port: 80, path: '/' } };
      const workload = score({
        metadata: { labels: { team: '' }, ...ofKind(kind, { 'podwright/schedule': '@daily', foo: '@bar' }) },
        main: mounts,
        containers: {
          first: { image: 'a', ...mounts, before: { main: { ready: 'complete' } } },
          proxy: { image: 'a', ...mounts, readinessProbe, before: { first: { ready: 'healthy' } } },
        },
        service: { ports: { http: { port: 80 } } },
        resources: { disk: { type: 'disk' } },
      });
      const provisioners = [provisioner('disk', { outputs: { source: { emptyDir: {} } } })];
      const { manifests } = await compiled(workload, { provisioners, settings: { labels: { org: 'no' } } });
      expect(await server.refusals(manifests)).toEqual([]);
    },
  );
});

test.each(filesIn('community', /\.provisioners\.yaml$/))('%s renders for its own examples', async (file) => {
  const examples = filesIn(join(file, '..'), /^score.*\.yaml$/).map(read);
  const others = filesIn('community', /(redis-dapr-pubsub|10-service)\.provisioners\.yaml$/);
  const { state } = await compiled(examples, { provisionerFiles: withDefaults(file, ...others), namespace: 'apps' });
  const used = Object.values(state.score.resources).map((resource) => resource.provisioner);
  expect(used).toContain(/uri: (\S+)/.exec(read(file))[1]);
});

test.each(filesIn('community', /\.tpl$/))('%s changes the output', async (file) => {
  const options = { provisionerFiles: withDefaults(SERVICE), namespace: 'apps', generateNamespace: true };
  const workload = score({ resources: { cache: { type: 'redis' } } });
  const plain = await compiled(workload, options);
  const state = { ...emptyState(), score: { ...plain.state.score, patching_templates: [read(file)] } };
  expect((await compiled(workload, { ...options, state })).manifests).not.toEqual(plain.manifests);
});

test("our Score schema gives the specification's verdicts", () => {
  const validateOriginal = new Ajv({ strict: false }).compile(JSON.parse(read('score-spec/score-v1b1.json')));
  const annotations = { 'example.com/key': 'a' };
  const amounts = { cpu: '1', memory: '1Gi' };
  const httpGet = { scheme: 'HTTP', host: 'h', port: 1, path: '/', httpHeaders: [{ name: 'A', value: 'b' }] };
  const whole = score({
    metadata: { annotations, labels: { a: 'b' } },
    main: {
      command: ['a'],
      args: ['a'],
      variables: { A: 'a' },
      files: {
        '/a': { content: 'a', mode: '644', noExpand: true },
        '/b': { source: 'b' },
        '/c': { binaryContent: '' },
      },
      volumes: { '/d': { source: 'a', path: 'b', readOnly: true } },
      before: { old: { ready: 'started' } },
      resources: { limits: amounts, requests: amounts },
      livenessProbe: { httpGet },
      readinessProbe: { exec: { command: ['a'] } },
    },
    containers: {
      old: { image: 'a', files: [{ target: '/a', content: 'a' }], volumes: [{ target: '/d', source: 'a' }] },
    },
    service: { ports: { http: { port: 1, targetPort: 2, protocol: 'UDP' } } },
    resources: { db: { type: 'db', class: 'big', id: 'a.b', params: { a: 1 }, metadata: { annotations } } },
  });
  const texts = [
    '',
    'a',
    'ab',
    'A-b',
    'a-',
    'a.b',
    'a..b',
    'a_b',
    'a=b',
    'ab.cd/Ef',
    'a.b/cd',
    'a'.repeat(63),
    'a'.repeat(64),
  ];
  const words = [
    '0',
    '0.5',
    '1.',
    '10m',
    '1.5m',
    '01',
    '1k',
    '1K',
    '1Ei',
    '1mi',
    '0644',
    '888',
    'TCP',
    'HTTPS',
    'healthy',
  ];
  const values = [...texts, ...words, null, true, 0, 1.5, 65535, 65536, [], ['a'], [1], [{}], {}, { a: 1 }];
  const keys = [...texts, 'target', 'source', 'content', 'binaryContent', 'labels'];

  const verdicts = { true: 0, false: 0 };
  function compare(change, path) {
    const changed = clone(whole);
    change(valueAt(changed, path.slice(0, -1)), path.at(-1));
    const verdict = validateOriginal(changed);
    verdicts[verdict]++;
    if (validateScore(changed) !== verdict) expect.fail(`should be ${verdict}: ${JSON.stringify(changed)}`);
  }
  for (const path of pathsIn(whole).slice(1)) {
    compare((holder, key) => (Array.isArray(holder) ? holder.pop() : delete holder[key]), path);
    for (const value of values) compare((holder, key) => Object.assign(holder, { [key]: value }), path);
    for (const name of keys) compare((holder, key) => Object.assign(holder, { [name]: holder[key] }), path);
  }
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(500);
});
