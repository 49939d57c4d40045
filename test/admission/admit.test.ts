import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { admit } from '../../src/admission/admit.js';
import { OperationError } from '../../src/findings/errors.js';
import { valueAt } from '../../src/kube/json.js';
import { createMutator } from './mutator.js';
import { container, errorsOf, job, object, pod, podRunning, service, workload } from './objects.js';

const deepFreeze = (value) => {
  if (value && typeof value === 'object') Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
};

describe('the stored object', () => {
  test('has the defaults of its kind and of its template', () => {
    const { spec } = admit(workload('Deployment', {}, { containers: [container({ image: 'nginx' })] })).object;
    expect(spec).toMatchObject({
      replicas: 1,
      strategy: { rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } },
    });
    expect(spec.template.spec).toMatchObject({ restartPolicy: 'Always', containers: [{ imagePullPolicy: 'Always' }] });
  });

  test('takes requests from limits in a pod, but not in a template', () => {
    const containers = [container({ resources: { limits: { memory: '1024Mi', cpu: '100u' } } })];
    expect(admit(pod({ containers })).object.spec.containers[0].resources.requests).toEqual({
      memory: '1Gi',
      cpu: '1m',
    });
    expect(admit(job({}, { containers })).object.spec.template.spec.containers[0].resources.requests).toBeUndefined();
  });

  test('loses a field whose gate is off, with a warning, and keeps it when the gate is on', () => {
    const given = pod({ hostnameOverride: 'other' });
    expect(admit(given)).toMatchObject({ allowed: true, findings: [{ rule: 'dropped-field', severity: 'warning' }] });
    expect(admit(given).object.spec.hostnameOverride).toBeUndefined();
    expect(admit(given, { featureGates: { HostnameOverride: true } })).toMatchObject({ object: given, findings: [] });
  });
});

describe('matchLabelKeys', () => {
  const term = { topologyKey: 'zone', labelSelector: {}, matchLabelKeys: ['app', 'absent'] };
  const spread = { topologySpreadConstraints: [{ ...term, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }] };
  const affinity = { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
  const live = { uid: 'one', resourceVersion: '1', creationTimestamp: '2025-01-01T00:00:00Z' };
  const noMerge = { featureGates: { MatchLabelKeysInPodTopologySpreadSelectorMerge: false } };

  test.each([
    ['spread on 1.34', pod(spread), {}, true],
    ['spread on 1.33', pod(spread), { kubernetesVersion: '1.33' }, false],
    ['spread with the merge gate off', pod(spread), noMerge, false],
    ['spread in a template', workload('Deployment', {}, spread), {}, false],
    ['affinity on 1.31', pod(affinity), { kubernetesVersion: '1.31' }, true],
    ['affinity on 1.30', pod(affinity), { kubernetesVersion: '1.30' }, false],
    ['a pod that was read from a cluster', pod(affinity, live), {}, false],
  ])('are merged or not: %s', (_, given, options, isMerged) => {
    const stored = JSON.stringify(admit(given, options).object);
    expect(stored.includes('"matchExpressions":[{"key":"app","operator":"In","values":["web"]}]')).toBe(isMerged);
  });
});

describe('a finding', () => {
  const mounts = [
    { name: 'model', mountPath: '/model' },
    { name: 'absent', mountPath: '/a' },
  ];
  const secret = object('v1', 'Secret', { stringData: { 'a b': 'text' } });

  test.each([
    [service({ clusterIP: 'none' }), 'spec.clusterIPs[0]', ['spec', 'clusterIP']],
    [secret, 'data[a b]', ['stringData', 'a b']],
    [pod({}, { labels: { 'a.b/c': '!' } }), 'metadata.labels', ['metadata', 'labels', 'a.b/c']],
    [podRunning({ image: undefined }), 'spec.containers[0].image', ['spec', 'containers', 0]],
    [{ ...job(), metadata: { name: 'a'.repeat(64) } }, 'spec.template.labels', ['metadata', 'name']],
    [
      podRunning({ volumeMounts: mounts }, { volumes: [{ name: 'model', image: { reference: 'model' } }] }),
      'spec.containers[0].volumeMounts[0].name',
      ['spec', 'containers', 0, 'volumeMounts', 1, 'name'],
    ],
  ])("has the server's field and the document's path: %#", (given, field, path) => {
    expect(errorsOf(given)).toMatchObject([{ field, path }]);
  });

  test.each([
    [{ ...workload('Deployment'), spec: undefined, sepc: {} }, 'unknown-field', 'did you mean "spec"?'],
    [podRunning({ imagePullPolicy: 'always' }), 'invalid-value', 'did you mean "Always"?'],
    [
      workload('Deployment', { minReadySeconds: 600 }),
      'invalid-value',
      'The server fills in this value. Set it yourself.',
    ],
    [object('policy/v1beta1', 'PodDisruptionBudget'), 'unserved-api', 'Use policy/v1.'],
    [object('apps/v1', 'Deploymnet'), 'unserved-api', 'did you mean "Deployment"?'],
  ])('says what to do: %#', (given, rule, help) => {
    expect(errorsOf(given)).toMatchObject([{ rule, help }]);
  });

  test.each([
    { data: { key: 'hunter2' } },
    { data: 'hunter2' },
    { stringData: { 'bad key': 'hunter2' } },
    { type: 'kubernetes.io/dockerconfigjson', stringData: { '.dockerconfigjson': 'hunter2' } },
    { immutable: true, stringData: { key: 'hunter2' } },
  ])("never quotes a Secret's value: %j", (fields) => {
    const previous = object('v1', 'Secret', { immutable: true, stringData: { key: 'hunter2!' } });
    const errors = errorsOf(object('v1', 'Secret', fields), { previous });
    expect(errors).not.toEqual([]);
    expect(JSON.stringify(errors)).not.toMatch(/hunter2|aHVudGVy/);
  });
});

test('a custom kind keeps its body, and only its metadata is judged', () => {
  const site = object('example.com/v1', 'Deployment', { spec: { anything: null } });
  expect(admit(site)).toEqual({ allowed: true, object: site, findings: [] });
  expect(errorsOf({ ...site, metadata: { name: 'web', labels: { a: 1 } } })).toMatchObject([
    { field: 'metadata.labels[a]' },
  ]);
});

test.each([
  { kubernetesVersion: '1.12' },
  { featureGates: { ImageVolumes: true } },
  { featureGates: { ImageVolume: 'true' } },
  { podSecurity: 'strict' },
  { podSecurity: 'baseline', podSecurityVersion: '30' },
])('an option that cannot be honoured is refused: %j', (options) => {
  expect(() => admit(pod(), options)).toThrow(OperationError);
});

test('fuzz: whatever is no Kubernetes object is refused, without a crash', () => {
  fc.assert(fc.property(fc.jsonValue(), (value) => !admit(value).allowed));
});

test('fuzz: the input is never changed, and every finding points into it', () => {
  const { seed, numRuns } = fc.readConfigureGlobal();
  const mutator = createMutator(seed, 34);
  for (let run = 0; run < numRuns; run++) {
    const previous = deepFreeze(mutator.draw());
    const given = deepFreeze(mutator.mutate(previous));
    const findings = [{ podSecurity: 'restricted' }, { previous }].flatMap((options) => admit(given, options).findings);
    expect(findings.filter(({ path }) => valueAt(given, path) === undefined)).toEqual([]);
    expect(findings.filter(({ message }) => /undefined|\[object/.test(message))).toEqual([]);
  }
});
