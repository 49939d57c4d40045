import { describe, expect, test } from 'vitest';
import { emptyState } from '../../src/compile/state.js';
import { valueAt } from '../../src/kube/json.js';
import { compiled, errorsOf, ofKind, provisioner, score } from './compiling.js';

const service = { ports: { http: { port: 80 } } };
const add = (path, value) => ({ op: 'add', path, value });

/** A workload with one resource for each key, whose provisioner has those patches. */
function patchedBy(patchesByName, parts) {
  const names = Object.keys(patchesByName);
  const resources = Object.fromEntries(names.map((name) => [name, { type: name }]));
  const provisioners = names.map((name) => provisioner(name, { patches: patchesByName[name] }));
  return [score({ service, main: { args: ['a', 'b'] }, resources, ...parts }), { provisioners }];
}

test.each([
  ['a bare operation', [add('/spec/replicas', 2)], 'Deployment/web', 'spec.replicas', 2],
  [
    'a template',
    '- {op: add, path: /spec/replicas, value: {{ len .WorkloadContainers }}}',
    'Deployment/web',
    'spec.replicas',
    1,
  ],
  ['a field of the pod', [add('/spec/hostname', 'h')], 'Deployment/web', 'spec.template.spec.hostname', 'h'],
  [
    'operations on the pod',
    [{ target: 'pod', patch: [add('/metadata/labels/a', 'b')] }],
    'Deployment/web',
    'spec.template.metadata.labels.a',
    'b',
  ],
  [
    'a merge as text',
    [{ target: 'pod', patch: 'spec: {hostname: h}' }],
    'Deployment/web',
    'spec.template.spec.hostname',
    'h',
  ],
  [
    'a target',
    [{ target: { kind: 'Serv.*' }, patch: [add('/spec/type', 'NodePort')] }],
    'Service/web',
    'spec.type',
    'NodePort',
  ],
  [
    'a merge that names its object',
    [{ patch: { kind: 'Service', metadata: { name: 'web' }, spec: { type: 'NodePort' } } }],
    'Service/web',
    'spec.type',
    'NodePort',
  ],
  [
    'what score-k8s leaves empty',
    [{ op: 'replace', path: '/spec/strategy', value: { type: 'Recreate' } }],
    'Deployment/web',
    'spec.strategy.type',
    'Recreate',
  ],
  [
    'a target that an earlier patch made match',
    [
      { target: { name: 'web', kind: 'Service' }, patch: [add('/metadata/labels/a', 'b')] },
      { target: { labelSelector: 'a in (b,c)' }, patch: [add('/spec/type', 'NodePort')] },
    ],
    'Service/web',
    'spec.type',
    'NodePort',
  ],
])('%s applies', async (_, patches, name, path, expected) => {
  const { get, warnings } = await compiled(...patchedBy({ it: patches }));
  expect([valueAt(get(name), path.split('.')), warnings]).toEqual([expected, []]);
});

test('a bare operation prefers the kind, and finds the pods of any kind', async () => {
  const patches = [add('/spec/activeDeadlineSeconds', 9), add('/spec/hostname', 'h')];
  const job = await compiled(...patchedBy({ it: patches }, { metadata: ofKind('Job') }));
  expect(job.get('Job/web').spec).toMatchObject({ activeDeadlineSeconds: 9, template: { spec: { hostname: 'h' } } });
  const cron = await compiled(
    ...patchedBy({ it: patches }, { metadata: ofKind('CronJob', { 'podwright/schedule': '@daily' }) }),
  );
  expect(cron.pod('CronJob/web').spec).toMatchObject({ activeDeadlineSeconds: 9, hostname: 'h' });
});

test('a patch can delete an object, and an optional target may match nothing', async () => {
  const deletion = { target: { kind: 'Service' }, optional: true, patch: { $patch: 'delete' } };
  expect((await compiled(...patchedBy({ it: [deletion, deletion] }))).names).toEqual(['Deployment/web']);
});

test('a patch sees the pod as the resources before it left it', async () => {
  const patches = {
    aa: [add('/spec/hostname', 'h')],
    bb: '- {op: add, path: /spec/subdomain, value: {{ .WorkloadPod.spec.hostname }}}',
  };
  expect((await compiled(...patchedBy(patches))).pod().spec.subdomain).toBe('h');
});

test('a shared resource patches each consumer, and no other workload', async () => {
  const provisioners = [provisioner('it', { patches: [add('/spec/hostname', 'x-{{ .SourceWorkload }}')] })];
  const resources = { it: { type: 'it', id: 'one' } };
  const { pod } = await compiled([score({ name: 'aa', resources }), score({ name: 'bb', resources }), score()], {
    provisioners,
  });
  expect(['aa', 'bb', 'web'].map((name) => pod(`Deployment/${name}`).spec.hostname)).toEqual([
    'x-aa',
    'x-bb',
    undefined,
  ]);
});

describe('resources that fight over a field', () => {
  const remove = { op: 'remove', path: '/spec/replicas' };

  test.each([
    ['two values', [add('/spec/replicas', 1)], [add('/spec/replicas', 2)]],
    ['a value, then its removal', [add('/spec/replicas', 1)], [remove]],
    ['a removal, then a value', [remove], [add('/spec/replicas', 1)]],
    ['a field, then its parent', [add('/spec/strategy/type', 'Recreate')], [add('/spec/strategy', {})]],
    ['a parent, then its field', [add('/spec/nodeSelector', { a: 'b' })], [add('/spec/nodeSelector/a', 'c')]],
  ])('get a warning that names both, for %s', async (_, a10, a9) => {
    const { warnings } = await compiled(...patchedBy({ a9, a10 }));
    expect(warnings).toMatchObject([
      { rule: 'patch-conflict', message: expect.stringMatching(/"a9".*overrides.*"a10"/) },
    ]);
  });

  test.each([
    ['the same value', [add('/spec/replicas', 1)], [add('/spec/replicas', 1)]],
    ['different keys', [add('/spec/nodeSelector/a', 'b')], [add('/spec/nodeSelector/c', 'd')]],
    ['appending', [add('/spec/containers/0/args/-', 'c')], [add('/spec/containers/0/args/0', 'd')]],
  ])('get none for %s', async (_, aa, bb) => {
    expect((await compiled(...patchedBy({ aa, bb }))).warnings).toEqual([]);
  });

  test('replacing a list that had entries names both sources', async () => {
    const { warnings } = await compiled(...patchedBy({ it: [add('/spec/containers/0/args', ['c'])] }));
    expect(warnings).toMatchObject([
      { rule: 'list-replaced', message: expect.stringMatching(/"it".*2 entries.*0.yaml:\d/) },
    ]);
  });
});

test.each([
  ['{op: replace, path: /spec/replicas, value: 1}', /\/spec\/replicas/],
  ['{op: add, path: /spec/replica, value: 1}', /spec.replica is not a known field.*"replicas"/],
  ['{op: add, path: /spec/replicas, value: two}', /spec.replicas must be/],
  ['{op: add, path: /__proto__/polluted, value: 1}', /__proto__/],
  ['{op: add, path: /constructor/prototype/polluted, value: 1}', /constructor is not a known field/],
  ['{op: remove, path: /metadata}', /without its apiVersion, kind or metadata/],
  ['{target: {kind: Ingress}, patch: [{op: remove, path: /a}]}', /no object matches.*Ingress/],
  ['{op: add, path: /spec/selector/matchExpressions, value: [null]}', /misses the pods/],
  ['{target: pod, pacth: {}}', /did you mean "patch"/],
  ['{target: pod, patch: "a: ["}', /invalid YAML/],
  [
    '{op: add, path: /spec/selector/matchLabels/a, value: b}',
    /\/spec\/selector\/matchLabels\/a.*Deployment\/web misses/,
  ],
  ['{target: {kind: Service}, patch: {spec: {selector: {a: b}}}}', /Service\/web misses the pods/],
])('the patch %s is refused at its line, naming the resource', async (patch, words) => {
  const provisioners = `- uri: template://it\n  type: it\n  patches: |\n    {{ if true }}\n    - ${patch}\n    {{ end }}\n`;
  const errors = await errorsOf(score({ service, resources: { broken: { type: 'it' } } }), { provisioners });
  expect(errors).toMatchObject([
    { file: 'own.provisioners.yaml', line: 5, message: expect.stringContaining('"broken"') },
  ]);
  expect(`${errors[0].message} ${errors[0].help}`).toMatch(words);
  expect({}.polluted).toBeUndefined();
});

test("relabelling the pods under a Service's selector is refused", async () => {
  const key = 'app.kubernetes.io~1instance';
  const patches = [add(`/spec/selector/matchLabels/${key}`, 'x'), add(`/spec/template/metadata/labels/${key}`, 'x')];
  expect(await errorsOf(...patchedBy({ it: patches }))).toMatchObject([
    { message: expect.stringMatching(/Service\/web misses/) },
  ]);
});

describe('patch templates and --patch-manifests', () => {
  const storing = (...templates) => {
    const state = emptyState();
    state.score.patching_templates = templates;
    return state;
  };

  test('come after resource patches, in that order', async () => {
    const [workload, options] = patchedBy({ it: [add('/spec/replicas', 1), add('/spec/minReadySeconds', 1)] });
    const state = storing(
      '- {op: delete, path: 0}\n- {op: set, path: -1, value: {apiVersion: a/v1, kind: B, metadata: {name: {{ keys .Workloads | first }}}}}',
      '- {op: set, path: 0.spec.replicas, value: {{ len .Manifests }}}\n- {op: set, path: 0.spec.minReadySeconds, value: 2}',
    );
    const patchManifests = [
      'Deployment/web/spec.minReadySeconds=3',
      '*/*/metadata.labels.a\\.b/c=d',
      '*/web/metadata.annotations=',
    ];
    const { names, get } = await compiled(workload, { ...options, state, patchManifests });
    expect(names).toEqual(['Deployment/web', 'B/web']);
    expect(get('Deployment/web').spec).toMatchObject({ replicas: 2, minReadySeconds: 3 });
    expect(get('Deployment/web').metadata.annotations).toBeUndefined();
    expect(get('B/web').metadata.labels).toEqual({ 'a.b/c': 'd' });
  });

  test.each([
    ['\n- {op: upsert, path: 0}', /patch template 1, line 2: "upsert"/],
    ['{{ .Manifest }}', /line 1: .*"Manifest"/],
    ['op: set', /must yield a list/],
    ['- {op: set, path: 3.a, value: 1}', /not an object at index 1/],
  ])('the template %j is refused', async (template, message) => {
    expect(await errorsOf(score(), { state: storing(template) })).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    ['Deployment/wbe/spec.replicas=1', 'unused-flag'],
    ['Deployment/web/spec.replica=1', 'invalid-patch'],
  ])('%s gets a warning', async (patch, rule) => {
    expect((await compiled(score(), { patchManifests: [patch] })).warnings).toMatchObject([{ rule }]);
  });

  test.each(['spec.replicas=1', 'Deployment/web/spec.replicas', 'Deployment/web/metadata='])(
    '%s is refused',
    async (patch) => {
      expect(await errorsOf(score(), { patchManifests: [patch] })).toMatchObject([{ rule: 'invalid-override' }]);
    },
  );
});
