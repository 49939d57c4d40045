import { expect, test } from 'vitest';
import { upgradeText } from '../../src/check/upgrade/upgrade.js';
import { parseYaml } from '../../src/yaml/read.js';
import { writeYaml } from '../../src/yaml/write.js';
import { container, workload } from './objects.js';
import { MOVES } from './old-objects.js';

const ALPHA = 'pod.alpha.kubernetes.io/init-containers';
const BETA = 'pod.beta.kubernetes.io/init-containers';

const upgraded = (object, prefer) =>
  parseYaml(upgradeText(writeYaml(object), 'a.yaml', prefer).text, { dialect: 'kubernetes' });
const setup = (version, more) => [container({ name: 'setup', image: `tools:${version}`, ...more })];
const podWith = (copies, initContainers) =>
  workload('Pod', {
    pod: { initContainers },
    annotations: Object.fromEntries(
      Object.entries(copies).map(([key, list]) => [key, typeof list === 'string' ? list : JSON.stringify(list)]),
    ),
  });

test.each(MOVES)('$name becomes $apiVersion with its old defaults, once', ({ object, apiVersion, spec }) => {
  const { text, warnings } = upgradeText(writeYaml(object), 'a.yaml');
  const result = parseYaml(text, { dialect: 'kubernetes' });
  expect(result.apiVersion).toBe(apiVersion);
  for (const [key, value] of Object.entries(spec)) expect(result.spec[key], key).toEqual(value);
  expect(warnings).toEqual([]);
  expect(upgradeText(text, 'a.yaml').text).toBe(text);
});

test('copies that differ only in order and defaults agree, and the plainest is written', () => {
  const filled = {
    terminationMessagePath: '/dev/termination-log',
    imagePullPolicy: 'IfNotPresent',
    resources: {},
    tty: false,
  };
  const pod = podWith({
    [ALPHA]: setup(1, filled),
    [BETA]: '[ {"image": "tools:1", "name": "setup"} ]',
    [`${BETA.slice(0, -1)}-statuses`]: '[]',
  });
  expect(upgraded(pod)).toEqual(workload('Pod', { pod: { initContainers: setup(1) } }));
});

test.each([
  ['alpha', 1],
  ['beta', 2],
  ['field', 3],
])('--prefer %s settles a disagreement', (prefer, version) => {
  const pod = podWith({ [ALPHA]: setup(1), [BETA]: setup(2) }, setup(3));
  expect(upgraded(pod, prefer)).toEqual(workload('Pod', { pod: { initContainers: setup(version) } }));
});

test.each([
  ['copies that disagree', podWith({ [ALPHA]: setup(1), [BETA]: setup(2) }), undefined, `${ALPHA} and ${BETA}`],
  ['a field that disagrees', podWith({ [BETA]: setup(2) }, setup(1)), undefined, `spec.initContainers and ${BETA}`],
  ['a preference for a copy that is not there', podWith({ [ALPHA]: setup(1), [BETA]: setup(2) }), 'field', 'different'],
  [
    'two spellings that disagree',
    podWith({ [BETA]: setup(1), [BETA.replace('pod', 'pods')]: setup(2) }),
    'beta',
    'different',
  ],
  [
    'an explicit false against a default of true',
    podWith({ [ALPHA]: setup(1), [BETA]: setup(1, { securityContext: { allowPrivilegeEscalation: false } }) }),
    undefined,
    'different',
  ],
  ['broken JSON', podWith({ [BETA]: '[{"env": hunter2}]' }), undefined, /not valid JSON( at character \d+)?$/],
  ['JSON that is no list', podWith({ [BETA]: '{}' }), undefined, 'not a list'],
  ['a field that today would be refused', podWith({ [BETA]: setup(1, { comand: [] }) }), undefined, '[0].comand'],
])('%s is refused', (_, pod, prefer, message) => {
  expect(() => upgraded(pod, prefer)).toThrow(message);
});

test('the items of a List are upgraded, and other documents left alone', () => {
  const list = { apiVersion: 'v1', kind: 'List', items: [podWith({ [ALPHA]: setup(1) })] };
  const { text } = upgradeText(`replicas:   3 # values\n---\n${writeYaml(list)}`, 'a.yaml');
  expect(text).toMatch(/^replicas: {3}3 # values\n---\n/);
  expect(text).toContain('      initContainers:\n        - name: setup\n          image');
});

test('what is left for a person is a warning', () => {
  const ingress = 'apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: a}\n';
  expect(upgradeText(ingress, 'a.yaml')).toMatchObject({ text: ingress, warnings: [{ rule: 'removed-api', line: 1 }] });
  const clash = writeYaml(podWith({ [BETA]: [container()] }));
  expect(upgradeText(clash, 'a.yaml').warnings).toMatchObject([{ rule: 'duplicate-value', severity: 'warning' }]);
});

test.each([
  ['extensions/v1beta1', 'Deployment', undefined, { app: 'web' }],
  ['extensions/v1beta1', 'DaemonSet', {}, { app: 'web' }],
  ['extensions/v1beta1', 'ReplicaSet', undefined, { app: 'web' }],
  ['apps/v1beta1', 'StatefulSet', undefined, { app: 'web' }],
  ['apps/v1beta1', 'Deployment', { team: 'a' }, { team: 'a' }],
  ['apps/v1beta2', 'Deployment', undefined, undefined],
])('a %s %s with the labels %j keeps those that the old server gave it', (apiVersion, kind, labels, expected) => {
  expect(upgraded({ ...workload(kind, { metadata: { labels } }), apiVersion }).metadata.labels).toEqual(expected);
});

test('loose syntax outlives an edit', () => {
  const rest = 'spec:\n  a: [cat, -]\n  b: "x"# note\n  c:\n  |\n    text\n';
  const head = 'kind: PodDisruptionBudget\nmetadata: {name: a}\n';
  expect(upgradeText(`apiVersion: policy/v1beta1\n${head}${rest}`, 'a.yaml').text).toBe(
    `apiVersion: policy/v1\n${head}${rest}`,
  );
});

test('lines that end in a bare carriage return still do', () => {
  const old = writeYaml(podWith({ [BETA]: setup(1) }));
  const expected = upgradeText(old, 'a.yaml').text.replaceAll('\n', '\r');
  expect(upgradeText(old.replaceAll('\n', '\r'), 'a.yaml').text).toBe(expected);
});
