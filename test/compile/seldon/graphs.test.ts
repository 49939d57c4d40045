import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { check } from '../../../src/check/check.js';
import { component, custom, EXECUTOR, MAIN, prepackaged, seldon, served } from './seldon.js';

const md5 = (text) => createHash('md5').update(text).digest('hex');
const chain = custom({
  graph: { name: 'front', type: 'TRANSFORMER', children: [{ name: 'model' }] },
  componentSpecs: [component(['model', 'logs']), component('front', { metadata: { name: 'edge' } })],
});
const [FIRST, SECOND] = ['Deployment/shop-main-0-model-logs', 'Deployment/shop-main-1-edge'];

test('each component spec is a Deployment, and each node and predictor has a Service', async () => {
  const { names, selected, get, manifests } = await served(seldon(chain));
  expect(names).toEqual([FIRST, 'Service/shop-main', 'Service/shop-main-model', SECOND, 'Service/shop-main-front']);
  expect(selected('Service/shop-main')).toEqual(['shop-main-0-model-logs']);
  expect(selected('Service/shop-main-front')).toEqual(['shop-main-1-edge']);
  expect(get(FIRST).spec.selector.matchLabels).toEqual({
    'seldon-deployment-id': 'shop',
    'seldon-app': 'shop-main',
    'seldon-app-svc-model': 'shop-main-model',
  });
  expect(get('Service/shop-main-front').spec.ports.map(({ port }) => port)).toEqual([9002, 9502]);
  expect(
    check(
      manifests.map((object) => ({ object })),
      {},
    ),
  ).toEqual([]);
});

test.each([
  ['models', 'shop-main-front.models.svc.cluster.local', 'models'],
  [undefined, 'shop-main-front', '$(POD_NAMESPACE)'],
])('in namespace %s the executor calls its own pod locally, and others at %s', async (namespace, host, flag) => {
  const { encoded, container } = await served(seldon(chain), { namespace });
  expect(encoded(FIRST).graph).toEqual({
    name: 'front',
    type: 'TRANSFORMER',
    implementation: 'UNKNOWN_IMPLEMENTATION',
    endpoint: { service_host: host, service_port: 9002, httpPort: 9002, grpcPort: 9502 },
    children: [
      {
        name: 'model',
        type: 'MODEL',
        implementation: 'UNKNOWN_IMPLEMENTATION',
        endpoint: { service_host: 'localhost', service_port: 9000, httpPort: 9000, grpcPort: 9500 },
      },
    ],
  });
  const { args, env } = container(EXECUTOR, FIRST);
  expect(args.slice(0, 6)).toEqual(['--sdep', 'shop', '--namespace', flag, '--predictor', 'main']);
  expect(env.some(({ name }) => name === 'POD_NAMESPACE')).toBe(!namespace);
});

test('a model is told its ports and identity, and is probed on the port of its transport', async () => {
  const own = { name: 'model', image: 'm:2', ports: [{ name: 'grpc', containerPort: 7000 }] };
  const parameters = [{ type: 'INT', value: '3', name: 'k' }];
  const predictor = custom({ graph: { name: 'model', parameters }, componentSpecs: [component(own)] });
  const { env, container } = await served(seldon(predictor, { transport: 'grpc' }));
  expect(env('model')).toMatchObject({
    PREDICTIVE_UNIT_SERVICE_PORT: '7000',
    PREDICTIVE_UNIT_HTTP_SERVICE_PORT: '9000',
    PREDICTIVE_UNIT_METRICS_SERVICE_PORT: '6000',
    PREDICTIVE_UNIT_PARAMETERS: '[{"name":"k","value":"3","type":"INT"}]',
    PREDICTIVE_UNIT_IMAGE: 'm:2',
    PREDICTOR_LABELS: '{"version":"main"}',
    SELDON_DEPLOYMENT_ID: 'shop',
  });
  expect(container('model').readinessProbe.tcpSocket).toEqual({ port: 7000 });
  expect(container('model').volumeMounts).toEqual([{ name: 'seldon-podinfo', mountPath: '/etc/podinfo' }]);
});

test('a separate executor has the Service, and sees the annotations that it reads as it runs', async () => {
  const annotations = { 'seldon.io/engine-separate-pod': 'true', 'seldon.io/rest-timeout': '9000' };
  const predictor = custom({ replicas: 2, svcOrchSpec: { replicas: 5 } });
  const { selected, get, pod, encoded } = await served(seldon(predictor, { annotations }));
  const name = 'Deployment/shop-main-svc-orch';
  expect(selected('Service/shop-main')).toEqual(['shop-main-svc-orch']);
  expect([get(name).spec.replicas, get(MAIN).spec.replicas]).toEqual([5, 2]);
  expect(pod(name).metadata.annotations).toMatchObject(annotations);
  expect(encoded(name).graph.endpoint.service_host).toBe('shop-main-model');
});

test('without an executor, the Service of the predictor has the ports of the model', async () => {
  const annotations = { 'seldon.io/no-engine': 'True', 'seldon.io/svc-name': 'scores' };
  const { get, container, selected } = await served(seldon(custom({ annotations })));
  expect(container(EXECUTOR)).toBeUndefined();
  expect(get('Service/scores').spec.ports.map(({ targetPort }) => targetPort)).toEqual([9000, 9500]);
  expect(selected('Service/scores')).toEqual(['shop-main-0-model']);
});

test('a graph that needs no container runs in an executor of its own', async () => {
  const { names } = await served(seldon({ name: 'main', graph: { name: 'stub', implementation: 'SIMPLE_MODEL' } }));
  expect(names).toEqual(['Deployment/shop-main-svc-orch', 'Service/shop-main']);
});

test('versions of one node share its Service, and every budget keeps to its own pods', async () => {
  const pdbSpec = { maxUnavailable: 1 };
  const componentSpecs = ['model', 'model', 'cache'].map((name) => component(name, { pdbSpec }));
  const { selected, encoded } = await served(seldon(custom({ componentSpecs })));
  expect(selected('Service/shop-main-model')).toEqual(['shop-main-0-model', 'shop-main-1-model']);
  expect(encoded().graph.endpoint.service_host).toBe('shop-main-model');
  for (const name of ['shop-main-0-model', 'shop-main-1-model', 'shop-main-2-cache']) {
    expect([selected(`PodDisruptionBudget/${name}`), selected(`Deployment/${name}`)]).toEqual([[name], [name]]);
  }
});

test.each([
  [false, 'seldon'],
  [true, 'shop'],
])('a long name is hashed (deploymentNameAsPrefix: %s)', async (deploymentNameAsPrefix, prefix) => {
  const name = 'm'.repeat(60);
  const source = seldon(prepackaged('SKLEARN_SERVER', { name }));
  const { names, manifests } = await served(source, { settings: { seldon: { deploymentNameAsPrefix } } });
  expect(names).toContain(`Deployment/${prefix}-${md5(`shop-main-0-${name}`)}`);
  expect(names).toContain(`Service/seldon-${md5(`shop-main-${name}`)}`);
  expect(
    check(
      manifests.map((object) => ({ object })),
      {},
    ),
  ).toEqual([]);
});

test.each([
  [{ replicas: 0 }, 2, 3, 0],
  [{}, 2, 3, 2],
  [{}, undefined, 3, 3],
  [{ hpaSpec: { maxReplicas: 4 } }, 2, 3, undefined],
  [{ kedaSpec: { triggers: [] } }, 2, 3, undefined],
])('with %j, %s and %s, replicas is %s', async (own, ofPredictor, ofSpec, expected) => {
  const predictor = custom({ replicas: ofPredictor, componentSpecs: [component('model', own)] });
  expect((await served(seldon(predictor, { replicas: ofSpec }))).get(MAIN).spec.replicas).toBe(expected);
});

const cpu = { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 60 } } };
const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'shop-main-0-model' };

test.each([
  { metrics: [{ type: 'Resource', resource: { name: 'cpu', targetAverageUtilization: 60 } }] },
  { metricsv2: [cpu] },
])('an autoscaler takes %j', async (metrics) => {
  const componentSpecs = [component('model', { hpaSpec: { maxReplicas: 4, ...metrics } })];
  const { get } = await served(seldon(custom({ componentSpecs })));
  expect(get('HorizontalPodAutoscaler/shop-main-0-model').spec).toEqual({
    maxReplicas: 4,
    metrics: [cpu],
    scaleTargetRef,
  });
});

test('kedaSpec becomes a ScaledObject', async () => {
  const kedaSpec = { minReplicaCount: 0, triggers: [{ type: 'kafka', metadata: { topic: 'in' } }] };
  const { get } = await served(seldon(custom({ componentSpecs: [component('model', { kedaSpec })] })));
  expect(get('ScaledObject/shop-main-0-model').spec).toEqual({ ...kedaSpec, scaleTargetRef });
});

test('a change of traffic, size or budget restarts no pod', async () => {
  const podsWith = async (traffic, replicas) => {
    const componentSpecs = [component('model', { replicas, pdbSpec: { minAvailable: replicas } })];
    const predictors = [custom({ traffic, componentSpecs }), custom({ name: 'next', traffic: 100 - traffic })];
    return (await served(seldon(predictors))).pod(MAIN);
  };
  expect(await podsWith(90, 2)).toEqual(await podsWith(10, 5));
});

test('the executor takes variables, resources and a certificate from the predictor', async () => {
  const svcOrchSpec = { env: [{ name: 'A', value: 'own' }], resources: { requests: { cpu: '2' } } };
  const annotations = { 'seldon.io/engine-log-level': 'DEBUG', 'seldon.io/executor-logger-queue-size': '5' };
  const predictor = custom({ svcOrchSpec, ssl: { certSecretName: 'tls' } });
  const { env, container, pod } = await served(seldon(predictor, { annotations }));
  const { resources, readinessProbe, args } = container(EXECUTOR);
  expect(env(EXECUTOR)).toMatchObject({ A: 'own', LOG_LEVEL: 'DEBUG', SELDON_CERT_MOUNT_PATH: '/cert/' });
  expect([resources, readinessProbe.httpGet.scheme]).toEqual([svcOrchSpec.resources, 'HTTPS']);
  expect(args.join(' ')).toContain('--log_work_buffer_size 5 ');
  expect(pod(MAIN).spec.volumes).toContainEqual({ name: 'seldon-cert-volume', secret: { secretName: 'tls' } });
});
