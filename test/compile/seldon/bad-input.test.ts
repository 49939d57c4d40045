import { expect, test } from 'vitest';
import { errorsOf } from '../compiling.js';
import { component, custom, prepackaged, seldon, served } from './seldon.js';

const withPod = (rest, container = 'model') => custom({ componentSpecs: [component(container, rest)] });
const two = (first, second) => [custom(first), custom({ name: 'next', ...second })];
const textOf = ({ message, help }) => `${message} | ${help}`;

test.each([
  [seldon(custom({ graph: { name: 'modle' } })), /"modle" has no container.*did you mean "model"/],
  [seldon([custom({ traffic: 50 }), custom({ traffic: 50 })]), /two predictors are named "main"/],
  [seldon(two({ traffic: 70 }, { traffic: 20 })), /adds up to 90: "main" has 70 and "next" has 20/],
  [seldon(custom({ traffic: 50 })), /adds up to 50/],
  [seldon(two({ traffic: 110 }, { traffic: 0 })), /percentage from 0 to 100/],
  [seldon(custom({ shadow: true })), /a shadow needs another predictor/],
  [seldon([]), /at least one predictor/],
  [seldon([null]), /must be a map, but is empty/],
  [{ ...seldon(custom()), apiVersion: 'machinelearning.seldon.io/v2' }, /apiVersion must be/],
  [seldon(custom({ labels: { owner: '@ml' } })), /An annotation could hold it/],
  [seldon(custom({ annotations: { 'seldon.io/no-engine': true } })), /must be text.*quotes/],
  [seldon(custom({ replicas: '2' })), /whole number.*Remove the quotes/],
  [seldon(withPod({ spec: { hostNetwork: 'maybe' } })), /componentSpecs\[0\].spec.hostNetwork must be true or false/],
  [seldon(withPod({}, { name: 'model' })), /needs the field "image"/],
  [seldon(withPod({ pdbSpec: { minAvailable: 1, maxUnavailable: 1 } })), /not both/],
  [seldon(custom(), { protocol: 'tensorflw' }), /did you mean "tensorflow"/],
  [seldon(custom(), { metadata: { name: '3d' } }), /"3d" starts the names of Services/],
  [seldon(custom(), { serverType: 'kafka' }), /needs KAFKA_BROKER, KAFKA_INPUT_TOPIC and KAFKA_OUTPUT_TOPIC/],
  [seldon(custom(), { annotations: { 'seldon.io/rest-timeout': '5s' } }), /whole number, with no unit/],
  [seldon(custom({ graph: { name: 'model', endpoint: { type: 'REST' } } }), { transport: 'grpc' }), /uses REST/],
  [seldon(two({ traffic: 100 }, { name: 'main-model' })), /two Services would be named "shop-main-model"/],
  [seldon(prepackaged('SKLERN_SERVER')), /did you mean "SKLEARN_SERVER"/],
  [seldon(prepackaged('SKLEARN_SERVER', { modelUri: null })), /needs a modelUri/],
  [seldon(prepackaged('TRITON_SERVER')), /no image for the seldon protocol.*spec.protocol to v2/],
  [seldon(prepackaged('SKLEARN_SERVER', { modelUri: 'a'.repeat(100_000) })), /a variable holds at most/],
  [seldon(custom({ explainer: { type: 'AnchorImage' } })), /did you mean "AnchorImages"/],
  [seldon(custom({ annotations: { 'podwright/resources': 'db: {typ: x}' } })), /needs the field "type"/],
  [seldon(custom({ annotations: { 'podwright/resources': 'db: [' } })), /not valid YAML/],
  [seldon(custom({ annotations: { 'podwright/resources': { db: { type: 'db' } } } })), /must be text, but is a map/],
])('refusal %# says what is wrong and where', async (source, expected) => {
  const [error] = await errorsOf(source);
  expect(textOf(error)).toMatch(expected);
  expect(error).toMatchObject({ file: '0.yaml', line: expect.any(Number) });
});

const hpaSpec = { maxReplicas: 2 };

test.each([
  [seldon(withPod({ spec: { metadata: { labels: { a: 'b' } } } })), /Move it to componentSpecs\[\].metadata, beside/],
  [seldon(custom({ replcas: 2 })), /unknown field "replcas".*did you mean "replicas"/],
  [seldon(withPod({}, { name: 'model', image: 'a', comand: [] })), /comand is not a known.*did you mean "command"/],
  [seldon(custom(), { name: 'old' }), /spec.name has no effect/],
  [seldon(custom(), { oauth_secret: 'hunter2' }), /^spec.oauth_secret has no effect/],
  [seldon(custom(), { metadata: { finalizers: ['a'] } }), /metadata.finalizers has no effect/],
  [seldon(custom({ engineResources: { limits: {} } })), /Move it to svcOrchSpec.resources/],
  [seldon(custom({ svcOrchSpec: { replicas: 2 } })), /svcOrchSpec.replicas has no effect/],
  [seldon(custom({ explainer: { modelUri: 'a' } })), /explainer has no effect: it has no type/],
  [seldon(custom({ explainer: { type: 'ALE', initParameters: '{}' } })), /initParameters has no effect/],
  [seldon(withPod({ hpaSpec, replicas: 2 })), /replicas has no effect: an autoscaler/],
  [seldon(withPod({ hpaSpec, kedaSpec: { triggers: [] } })), /hpaSpec has no effect/],
  [seldon(withPod({ hpaSpec: { ...hpaSpec, metrics: [], metricsv2: [] } })), /metricsv2 has no effect/],
  [seldon(two({}, { shadow: true })), /shadow has no effect: nothing routes/],
  [seldon(custom({ graph: { name: 'model', endpoint: { httpPort: 80 } } })), /httpPort has no effect.*9000/],
  [seldon(withPod({}, { name: 'model', image: 'a', env: [{ name: 'PREDICTOR_ID' }] })), /Seldon sets PREDICTOR_ID/],
  [seldon(withPod({}, { name: 'model', image: 'a', ports: [{ containerPort: 8000 }] })), /the executor listens/],
  [seldon(prepackaged('SKLEARN_SERVER', { serviceAccountName: 'ml' })), /Secrets of service account "ml" are not used/],
  [seldon(custom(), { annotations: { 'seldon.io/rest-timout': '1' } }), /did you mean "seldon.io\/rest-timeout"/],
  [seldon(custom(), { annotations: { 'seldon.io/no-engine': 'true' } }), /Move it to a predictor's annotations/],
  [seldon(custom(), { annotations: { 'seldon.io/istio-host': 'a' } }), /seldon.istio.enabled is not set/],
  [
    seldon(custom(), { annotations: { 'seldon.io/grpc-timeout': '1', q: 'a=b' } }),
    /cannot read its pod's annotation "q"/,
  ],
  [
    seldon(custom({ labels: { 'seldon-app-svc-other': 'x' } })),
    /component layer sets the label "seldon-app-svc-other"/,
  ],
])('warning %# says what is wrong and where', async (source, expected) => {
  const { warnings } = await served(source);
  expect(warnings.map(textOf)).toEqual([expect.stringMatching(expected)]);
  expect(warnings[0]).toMatchObject({ file: '0.yaml', line: expect.any(Number) });
});

test('all the errors of a file come at once, each at its line', async () => {
  const text = `apiVersion: machinelearning.seldon.io/v1alpha3
kind: SeldonDeployment
metadata:
  name: shop
  labels: {"a b": c}
spec:
  predictors:
    - name: main
      traffic: 30
      annotations:
        podwright/resources: |
          first: {type: workload}
          second: {type: workload, parms: {}}
      graph:
        name: absent
`;
  const errors = await errorsOf(text);
  expect(errors.map(({ rule, line, column }) => [rule, line, column])).toEqual([
    ['invalid-label', 5, 13],
    ['invalid-resources', 13, 36],
    ['missing-container', 15, 15],
    ['invalid-traffic', 9, 16],
  ]);
});
