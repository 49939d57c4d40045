import { describe, expect, test } from 'vitest';
import { clone } from '../../src/kube/json.js';
import { compiled, errorsOf, provisioner, score } from './compiling.js';

const asking = (resources, name) => score({ name, resources });
const IT = asking({ it: { type: 'it' } });
const UID = 'it.default#web.it';
const outputsOf = ({ state }, uid = UID) => state.score.resources[uid].outputs;

test('the first provisioner that matches type, class and id is used', async () => {
  const provisioners = [
    { uri: 'template://by-id', type: 'it', id: 'one' },
    { uri: 'template://by-class', type: 'it', class: 'big' },
    { uri: 'template://any', type: 'it' },
    { uri: 'template://too-late', type: 'it' },
  ];
  const resources = {
    aa: { type: 'it', id: 'one', class: 'big' },
    bb: { type: 'it', class: 'big' },
    cc: { type: 'it' },
  };
  const { state } = await compiled(asking(resources), { provisioners });
  expect(
    Object.fromEntries(Object.entries(state.score.resources).map(([uid, each]) => [uid, each.provisioner])),
  ).toEqual({
    'it.big#one': 'template://by-id',
    'it.big#web.bb': 'template://by-class',
    'it.default#web.cc': 'template://any',
  });
});

test('resources are provisioned in rounds, each seeing what those before it shared', async () => {
  const provisioners = [
    provisioner('it', { shared: 'seen: {{ .Shared.seen | default "" }}+{{ .Id }}', outputs: 'a: 1' }),
  ];
  const resources = {
    aa: { type: 'it', params: { x: ['${resources.bb.a}'] } },
    bb: { type: 'it' },
    cc: { type: 'it' },
  };
  const { state } = await compiled(asking(resources), { provisioners });
  expect(state.score.shared_state).toEqual({ seen: '+web.bb+web.cc+web.aa' });
});

test('state carries over, the same input and state give the same result, and the given state is not changed', async () => {
  const provisioners = [
    provisioner('it', {
      init: '{{ $_ := set .Shared "touched" true }}{{ $_ := set .State "touched" true }}{{ $_ := set .WorkloadMetadata "x" 1 }}',
      state: 'password: {{ .State.password | default (randAlpha 20) }}',
      outputs: 'password: {{ .State.password }}',
    }),
  ];
  const first = await compiled(IT, { provisioners });
  const before = clone(first.state);
  const [again, fromState] = [
    await compiled(IT, { provisioners, state: first.state }),
    await compiled([], { provisioners, state: first.state }),
  ];
  expect(first.state).toEqual(before);
  for (const later of [again, fromState]) {
    expect(JSON.stringify([later.manifests, later.state, later.provenance])).toBe(
      JSON.stringify([first.manifests, before, first.provenance]),
    );
  }
});

test('a resource that nothing uses keeps its state and emits nothing', async () => {
  const manifests = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'it' } }];
  const provisioners = [provisioner('it', { state: { password: 'kept' }, manifests })];
  const { state } = await compiled(IT, { provisioners });
  const later = await compiled(score(), { provisioners, state });
  expect(later.names).toEqual(['Deployment/web']);
  expect(later.state.score.resources[UID].state).toEqual({ password: 'kept' });
});

test('a shared resource is provisioned once, for the workload that gives its params', async () => {
  const provisioners = [provisioner('it', { outputs: 'for: {{ .SourceWorkload }}{{ .Params.n }}' })];
  const sharing = (name, params) => asking({ it: { type: 'it', id: 'one', params } }, name);
  const result = await compiled([sharing('aa'), sharing('bb', { n: 1 }), sharing('cc')], { provisioners });
  expect(outputsOf(result, 'it.default#one')).toEqual({ for: 'bb1' });
  const errors = await errorsOf([sharing('aa', { n: 1 }), sharing('bb', { n: 2 })], { provisioners });
  expect(errors).toMatchObject([
    { rule: 'resource-conflict', file: '1.yaml', help: expect.stringContaining('0.yaml') },
  ]);
});

test.each([
  ['{{ .Params | toJson }} {{ .Params.x }}', 'null <no value>'],
  [
    '{{ .WorkloadKind }} {{ .WorkloadApiVersion }} {{ .WorkloadName }} {{ len .WorkloadSelector }}',
    'Deployment apps/v1 web 1',
  ],
  [
    '{{ (index .WorkloadServices.web.Ports "80").Name }} {{ (index .WorkloadServices "nobody").ServiceName }}.',
    'http .',
  ],
  ['{{ .WorkloadServices.web.Ports.http | toJson }}', '{"name":"http","port":80,"target_port":8080,"protocol":"TCP"}'],
  ['{{ .Namespace }} {{ now | unixEpoch }}', 'prod 0'],
])('a template sees %s', async (template, expected) => {
  const workload = { ...IT, service: { ports: { http: { port: 80, targetPort: 8080 } } } };
  const provisioners = [provisioner('it', { outputs: `a: |\n  ${template}\n` })];
  expect(outputsOf(await compiled(workload, { provisioners, namespace: 'prod' }))).toEqual({ a: expected });
});

test('in a structure, an unquoted template yields any value and a quoted one text', async () => {
  const provisioners = `
- uri: template://it
  type: it
  outputs:
    number: {{ .Params.n }}
    text: "{{ .Params.n }}"
    list: {{ toJson (list 1 "a") }}
    flow: {inner: {{ .Params.n }}}
    {{ .SourceWorkload }}: {{ .Params.n }}-sa`;
  const result = await compiled(asking({ it: { type: 'it', params: { n: 4 } } }), { provisioners });
  expect(outputsOf(result)).toEqual({ number: 4, text: '4', list: [1, 'a'], flow: { inner: 4 }, web: '4-sa' });
});

test.each([
  ['  output: x', 3, /unknown field "output".*did you mean "outputs"/],
  [
    '  outputs: |\n\n    a: 1\n    b: {{ .Parms }}',
    6,
    /"outputs" of template:\/\/it .*resource "it".*did you mean "Params"/,
  ],
  ['  state: |\n    a: {{ quot 1 }}', 4, /"state" of .*did you mean "quote"/],
  ['  init: |\n    {{ range until 3 }}\n    k{{ . }}: 1\n    {{ end }}\n    a: b: c', 7, /"init" of .*invalid YAML/],
  ['  outputs: "- a"', 3, /must yield a map, but yields a list/],
  ['  manifests: |\n    kind: Service', 4, /must yield a list/],
  ['  manifests: |\n    - {kind: Service}', 4, /not an object with "apiVersion"/],
  ['  manifests: |\n    - apiVersion: v1\n      kind: ConfigMap\n      dta: {}', 6, /dta is not a known field.*"data"/],
  [
    '  manifests: |\n    - apiVersion: a/v1\n      kind: B\n      c: {{ encodeSecretRef "a" "b" }}',
    6,
    /secret reference in c/,
  ],
])('the provisioner step %j is refused at line %i', async (step, line, words) => {
  const errors = await errorsOf(IT, { provisioners: `- uri: template://it\n  type: it\n${step}\n` });
  expect(errors).toMatchObject([{ file: 'own.provisioners.yaml', line }]);
  expect(`${errors[0].message} ${errors[0].help}`).toMatch(words);
});

test('fail points at the request, and names the template', async () => {
  const errors = await errorsOf(IT, { provisioners: [provisioner('it', { init: '{{ fail "size is required" }}' })] });
  expect(errors).toMatchObject([
    {
      file: '0.yaml',
      message: expect.stringMatching(/"it".*: size is required$/),
      help: expect.stringMatching(/own.provisioners.yaml:3/),
    },
  ]);
});

test('a cycle of params is named', async () => {
  const needing = (other) => ({ type: 'it', params: { a: `\${resources.${other}.a}` } });
  const errors = await errorsOf(asking({ aa: needing('bb'), bb: needing('cc'), cc: needing('bb') }), {
    provisioners: [provisioner('it')],
  });
  expect(errors).toMatchObject([{ message: expect.stringMatching(/: it.default#web.bb needs \S+cc needs \S+bb$/) }]);
});

test('a resource does not pass to another provisioner unnoticed', async () => {
  const { state } = await compiled(IT, { provisioners: [provisioner('it')] });
  const errors = await errorsOf(IT, { state, provisioners: [{ uri: 'template://other', type: 'it' }] });
  expect(errors).toMatchObject([{ rule: 'provisioner-changed' }]);
});

test('a later object replaces an earlier one of its name, and says so if they differ', async () => {
  const making = (type, value) =>
    provisioner(type, {
      manifests: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'one' }, data: { value } }],
    });
  const workload = asking({ aa: { type: 'aa' }, bb: { type: 'bb' } });
  const same = await compiled(workload, { provisioners: [making('aa', 'x'), making('bb', 'x')] });
  expect([same.names, same.warnings]).toEqual([['ConfigMap/one', 'Deployment/web'], []]);
  const different = await compiled(workload, { provisioners: [making('aa', 'x'), making('bb', 'y')] });
  expect(different.get('ConfigMap/one').data.value).toBe('y');
  expect(different.warnings).toMatchObject([{ rule: 'replaced-object', severity: 'warning' }]);
});

describe('a cmd provisioner', () => {
  const provisioners = [{ uri: 'cmd://tool#x', type: 'it', args: ['<mode>', 3] }];

  test("gets score-k8s's input, and may return state, outputs, manifests and patches", async () => {
    const calls = [];
    const runProgram = async (call) => {
      calls.push(call);
      return JSON.stringify({
        resource_state: { a: 1 },
        resource_outputs: { b: 2 },
        shared_state: { c: 3 },
        manifests: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'it' }, data: { a: '{{ kept }}' } }],
        patches: [{ op: 'add', path: '/spec/hostname', value: '{{ .SourceWorkload }}' }],
      });
    };
    const { state, get, pod } = await compiled(IT, { provisioners, runProgram });
    expect(calls[0].args).toEqual(['provision', '3']);
    expect(JSON.parse(calls[0].env.PODWRIGHT_WORKLOAD)).toMatchObject({ name: 'web', kind: 'Deployment' });
    expect(JSON.parse(calls[0].stdin)).toEqual({
      resource_guid: state.score.resources[UID].guid,
      resource_uid: UID,
      resource_type: 'it',
      resource_class: 'default',
      resource_id: 'web.it',
      resource_params: null,
      resource_metadata: null,
      source_workload: 'web',
      workload_metadata: { name: 'web' },
      workload_services: { web: { ServiceName: 'web', ports: {} } },
      namespace: '',
      resource_state: {},
      shared_state: {},
    });
    expect(state.score).toMatchObject({
      resources: { [UID]: { state: { a: 1 }, outputs: { b: 2 } } },
      shared_state: { c: 3 },
    });
    expect([get('ConfigMap/it').data.a, pod().spec.hostname]).toEqual(['{{ kept }}', 'web']);
  });

  test.each([
    ['password hunter2', /did not print one JSON object/],
    ['{"outputs": {}}', /unknown field "outputs"/],
    ['{"manifests": {}}', /"manifests" in its reply must be a list/],
  ])('is refused for printing %s', async (stdout, message) => {
    const errors = await errorsOf(IT, { provisioners, runProgram: async () => stdout });
    expect(errors).toMatchObject([{ line: 1, message: expect.stringMatching(message) }]);
    expect(JSON.stringify(errors)).not.toContain('hunter2');
  });

  test('does not run once the compile is known to fail, as its state would be lost', async () => {
    let runs = 0;
    await errorsOf(asking({ it: { type: 'it' }, zz: { type: 'unknown' } }), {
      provisioners,
      runProgram: async () => `${runs++}`,
    });
    expect(runs).toBe(0);
  });
});
