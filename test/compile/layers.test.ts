import fc from 'fast-check';
import { expect, test } from 'vitest';
import { historyOf } from '../../src/compile/provenance/provenance.js';
import { referenceTo } from '../../src/kube/object.js';
import { podTemplateOf } from '../../src/kube/pod-template.js';
import { compiled, errorsOf, ofKind, provisioner, score } from './compiling.js';

const provisioners = [
  provisioner('db', {
    manifests: `
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: "{{ .Id }}", labels: {role: db}}
  spec:
    selector: {matchLabels: {role: db}}
    template: {metadata: {labels: {role: db}}}
    volumeClaimTemplates: [{metadata: {name: data}}]`,
  }),
];
const resources = { own: { type: 'db' }, shared: { type: 'db', id: 'shared' } };
const service = { ports: { http: { port: 80 } } };
const RESERVED = ['name', 'instance', 'managed-by'].map((word) => `app.kubernetes.io/${word}`);
const unreserved = (labels) => Object.fromEntries(Object.entries(labels).filter(([key]) => !RESERVED.includes(key)));

const keys = fc.constantFrom('team', 'tier', 'acme.io/cost', 'role', 'constructor', ...RESERVED);
const labels = fc.dictionary(keys, fc.constantFrom('', 'team', 'tier', 'no', '0755', 'a.b'), { noNullPrototype: true });
const annotations = fc.dictionary(keys, fc.oneof(fc.constantFrom('', '@bar', 'team', 'a: b\n'), fc.string()), {
  noNullPrototype: true,
});
const layer = fc.record({ labels, annotations }, { noNullPrototype: true });
const kinds = fc.constantFrom('Deployment', 'StatefulSet', 'DaemonSet', 'Job');

test('the inner layer wins, nothing else is added, nothing leaks between workloads, and selectors do not move', async () => {
  await fc.assert(
    fc.asyncProperty(layer, layer, layer, kinds, async (project, aa, bb, kind) => {
      const workloads = (layers) =>
        ['aa', 'bb'].map((name) => {
          const metadata = { ...layers[name], ...ofKind(kind, layers[name]?.annotations) };
          return score({ name, metadata, service, resources, main: { files: { '/a': { content: 'a' } } } });
        });
      const plain = await compiled(workloads({}), { provisioners });
      const layered = await compiled(workloads({ aa, bb }), { provisioners, settings: project, state: plain.state });
      expect(layered.names).toEqual(plain.names);

      for (const [index, object] of layered.manifests.entries()) {
        const before = plain.manifests[index];
        const { name } = object.metadata;
        const own = { aa, bb }[name.slice(0, 2)] ?? {};
        const expected = ({ labels, annotations }, podAnnotations) => ({
          labels: { ...unreserved({ ...project.labels, ...own.labels }), ...labels },
          annotations: { ...project.annotations, ...podAnnotations, ...annotations },
        });
        const actual = ({ labels = {}, annotations = {} }) => ({ labels, annotations });
        expect(actual(object.metadata)).toEqual(expected(before.metadata));
        if (podTemplateOf(object)) {
          const podLayer = name.length === 2 ? own.annotations : {};
          expect(actual(podTemplateOf(object).metadata)).toEqual(expected(podTemplateOf(before).metadata, podLayer));
        }
        expect(object.spec?.selector).toEqual(before.spec?.selector);
        expect(object.spec?.volumeClaimTemplates).toEqual(before.spec?.volumeClaimTemplates);
      }
    }),
    { numRuns: 40 },
  );
});

test("labels reach a CronJob's Jobs and pods", async () => {
  const metadata = { labels: { team: 'a' }, ...ofKind('CronJob', { 'podwright/schedule': '@daily' }) };
  const { jobTemplate } = (await compiled(score({ metadata }))).get('CronJob/web').spec;
  expect([jobTemplate.metadata.labels.team, jobTemplate.spec.template.metadata.labels.team]).toEqual(['a', 'a']);
});

test('an object that the resources of several workloads make takes only the project layer', async () => {
  const manifests = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'server' } }];
  const workloads = ['aa', 'bb', 'cc'].map((name) =>
    score({ name, metadata: { labels: { [name]: 'x' } }, resources: { it: { type: 'it' } } }),
  );
  const { get } = await compiled(workloads, {
    provisioners: [provisioner('it', { manifests })],
    settings: { labels: { org: 'o' } },
  });
  expect(get('ConfigMap/server').metadata.labels).toEqual({ org: 'o' });
});

test('the history of a label shows which layer won and what it overrode', async () => {
  const { get, provenance } = await compiled(score({ metadata: { labels: { team: '' } } }), {
    settings: { labels: { team: 'all' } },
  });
  expect(historyOf(provenance, referenceTo(get('Deployment/web')), ['metadata', 'labels', 'team'])).toMatchObject([
    { source: { layer: 'project' }, value: 'all' },
    { source: { layer: 'workload', file: '0.yaml', line: 5 }, value: '', previous: 'all' },
  ]);
});

test('an attempt on a reserved label gets one warning for each layer', async () => {
  const attempt = { labels: { 'app.kubernetes.io/instance': 'x' } };
  const { warnings } = await compiled(score({ metadata: attempt, service }), { settings: attempt });
  expect(warnings.map(({ rule, message }) => `${rule}: ${message.split(' sets')[0]}`)).toEqual([
    'reserved-label: the project layer',
    'reserved-label: the workload layer',
  ]);
});

test.each([
  [{ owner: '@bar' }, /value of label "owner" must be letters/, /annotation could hold/],
  [{ owner: 'a'.repeat(64) }, /no more than 63/, /annotation could hold/],
  [{ 'my team': 'a' }, /label key "my team" is invalid/, /annotation could hold/],
  [{ version: 1 }, /must be text, but is a number/, /quotes/],
])('the labels %j are refused at their line', async (labels, message, help) => {
  const expected = {
    rule: 'invalid-label',
    message: expect.stringMatching(message),
    help: expect.stringMatching(help),
  };
  expect(await errorsOf(score({ metadata: { labels } }))).toMatchObject([{ ...expected, file: '0.yaml', line: 5 }]);
  expect(await errorsOf(score(), { settings: { labels } })).toMatchObject([expected]);
});
