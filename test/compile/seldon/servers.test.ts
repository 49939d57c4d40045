import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/compile/seldon/settings.js';
import { component, custom, EXECUTOR, MAIN, prepackaged, seldon, served } from './seldon.js';

const INITIALIZER = 'model-model-initializer';
const EXPLAINER = 'Deployment/shop-main-explainer';

test.each([
  ['SKLEARN_SERVER', 'seldon', 'seldonio/sklearnserver:1.17.1', undefined],
  ['XGBOOST_SERVER', 'seldon', 'seldonio/xgboostserver:1.17.1', undefined],
  ['MLFLOW_SERVER', 'seldon', 'seldonio/mlflowserver:1.17.1', undefined],
  ['SKLEARN_SERVER', 'kfserving', 'seldonio/mlserver:1.3.5-sklearn', 'mlserver_sklearn.SKLearnModel'],
  ['XGBOOST_SERVER', 'v2', 'seldonio/mlserver:1.3.5-xgboost', 'mlserver_xgboost.XGBoostModel'],
  ['MLFLOW_SERVER', 'v2', 'seldonio/mlserver:1.3.5-mlflow', 'mlserver_mlflow.MLflowRuntime'],
  ['TEMPO_SERVER', 'v2', 'seldonio/mlserver:1.3.5-slim', 'tempo.mlserver.InferenceRuntime'],
  ['HUGGINGFACE_SERVER', 'v2', 'seldonio/mlserver:1.3.5-huggingface', 'mlserver_huggingface.HuggingFaceRuntime'],
])('%s on %s runs %s on a downloaded model', async (implementation, protocol, image, runtime) => {
  const { container, env, messages } = await served(seldon(prepackaged(implementation), { protocol }));
  const mount = { name: 'model-provision-location', mountPath: '/mnt/models' };
  expect(container('model').image).toBe(image);
  expect(container('model').volumeMounts).toContainEqual({ ...mount, readOnly: true });
  expect(container(INITIALIZER)).toMatchObject({ args: ['s3://models/a', '/mnt/models'], volumeMounts: [mount] });
  expect(env('model').MLSERVER_MODEL_IMPLEMENTATION).toBe(runtime);
  expect(container('model').readinessProbe.httpGet?.path).toBe(runtime && '/v2/health/ready');
  const parameters = runtime ? undefined : '[{"name":"model_uri","value":"/mnt/models","type":"STRING"}]';
  expect(env('model').PREDICTIVE_UNIT_PARAMETERS).toBe(parameters);
  expect(messages).toEqual([]);
});

test.each([
  ['tensorflow', 'model', ['--port=9500', '--rest_api_port=9000']],
  ['seldon', 'tfserving', ['--port=2000', '--rest_api_port=2001']],
])('on %s, TensorFlow Serving runs in the container %s', async (protocol, name, ports) => {
  const { container, env } = await served(seldon(prepackaged('TENSORFLOW_SERVER'), { protocol }));
  const args = [...ports, '--model_name=model', '--model_base_path=/mnt/models'];
  expect(container(name)).toMatchObject({ image: 'tensorflow/serving:2.1.0', args });
  expect(container(`${name}-model-initializer`)).toBeDefined();
  expect(env('model').PREDICTIVE_UNIT_PARAMETERS?.includes('http://0.0.0.0:2001') ?? false).toBe(protocol === 'seldon');
});

test('Triton can fetch its own models', async () => {
  const node = { envSecretRefName: 'keys', parameters: [{ name: 'load_model', value: 'a', type: 'STRING' }] };
  const spec = { protocol: 'v2', annotations: { 'seldon.io/no-storage-initializer': 'true' } };
  const { container } = await served(seldon(prepackaged('TRITON_SERVER', node), spec));
  const flags = ['--grpc-port=9500', '--http-port=9000', '--model-repository=s3://models/a', '--load-model=a'];
  expect(container('model').args.slice(1)).toEqual(flags);
  expect(container('model').envFrom).toEqual([{ secretRef: { name: 'keys' } }]);
  expect(container(INITIALIZER)).toBeUndefined();
});

test('two models of one pod read from their own claims', async () => {
  const children = [{ name: 'other', implementation: 'SKLEARN_SERVER', modelUri: 'pvc://second/b' }];
  const { pod, container } = await served(
    seldon(prepackaged('SKLEARN_SERVER', { modelUri: 'pvc://first/a/1', children })),
  );
  const of = 'Deployment/shop-main-0-model-other';
  const claimOf = (name) =>
    pod(of).spec.volumes.find((each) => each.name === container(name, of).volumeMounts[0].name).persistentVolumeClaim;
  expect(container(INITIALIZER, of).args[0]).toBe('/mnt/pvc/a/1');
  expect([INITIALIZER, 'other-model-initializer'].map(claimOf)).toEqual([
    { claimName: 'first' },
    { claimName: 'second' },
  ]);
});

test("a user's own initializer, image and probe timing stay", async () => {
  const initContainers = [{ name: INITIALIZER, image: 'fetch:1' }];
  const own = { name: 'model', image: 'mine:1', readinessProbe: { periodSeconds: 30 } };
  const componentSpecs = [component(own, { spec: { initContainers } })];
  const { pod, container } = await served(seldon(prepackaged('SKLEARN_SERVER', {}, { componentSpecs })));
  expect(pod(MAIN).spec.initContainers).toEqual(initContainers);
  expect(container('model').image).toBe('mine:1');
  expect(container('model').readinessProbe).toEqual({ periodSeconds: 30, tcpSocket: { port: 9000 } });
});

test('an explainer has its own pods, and calls its predictor', async () => {
  const explainer = { type: 'AnchorImages', modelUri: 's3://x', config: { b: 's3://x/seg', a: '1' }, replicas: 2 };
  const { container, selected, get } = await served(seldon(custom({ explainer })), { namespace: 'ml' });
  expect(container('shop-main-explainer', EXPLAINER).args).toEqual([
    ...['--model_name=model', '--predictor_host=shop-main.ml:8000', '--protocol=seldon.http', '--http_port=9000'],
    ...['--storage_uri=/mnt/models', 'AnchorImages', '--tf_data_type=float32', '--a=1', '--b=/mnt/models/seg'],
  ]);
  expect(get(EXPLAINER).spec.replicas).toBe(2);
  expect(selected('Service/shop-main')).toEqual(['shop-main-0-model']);
  for (const name of [EXPLAINER, 'Service/shop-main-explainer'])
    expect(selected(name)).toEqual(['shop-main-explainer']);
});

test('an explainer on v2 is an MLServer, and stops with its predictor', async () => {
  const containerSpec = { name: 'why', ports: [{ name: 'http', containerPort: 8080 }] };
  const explainer = { type: 'KernelShap', initParameters: '{"t": 1.0}', replicas: 2, containerSpec };
  const { env, get } = await served(seldon(custom({ explainer, replicas: 0 }), { protocol: 'v2' }));
  expect(env('why', EXPLAINER).MLSERVER_MODEL_EXTRA).toBe(
    '{"explainer_type":"kernel_shap","infer_uri":"http://shop-main:8000/v2/models/model/infer","init_parameters":{"t": 1.0}}',
  );
  expect(get('Service/shop-main-explainer').spec.ports).toMatchObject([{ port: 9000, targetPort: 8080 }]);
  expect(get(EXPLAINER).spec.replicas).toBe(0);
});

test('settings replace images, users and ports, and add servers', async () => {
  const settings = {
    defaultUserID: null,
    executor: { image: 'exec:2', user: null, httpPort: 8100 },
    predictiveUnit: { httpPort: 7000, defaultEnvSecretRefName: 'keys' },
    storageInitializer: { image: 'fetch:2' },
    servers: { ONNX_SERVER: { seldon: 'onnx:1' } },
  };
  const { container, pod, get, env } = await served(seldon(prepackaged('ONNX_SERVER')), {
    settings: { seldon: settings },
  });
  expect(['model', EXECUTOR, INITIALIZER].map((name) => container(name).image)).toEqual([
    'onnx:1',
    'exec:2',
    'fetch:2',
  ]);
  expect([pod(MAIN).spec.securityContext, container(EXECUTOR).securityContext]).toEqual([undefined, undefined]);
  expect(get('Service/shop-main').spec.ports.map(({ port }) => port)).toEqual([8100, 5001]);
  expect(env('model').PREDICTIVE_UNIT_HTTP_SERVICE_PORT).toBe('7000');
  expect(container(INITIALIZER).envFrom).toEqual([{ secretRef: { name: 'keys' } }]);
});

test('the published schema gives the defaults that are used', () => {
  const schema = JSON.parse(readFileSync(new URL('../../../schemas/podwright.schema.json', import.meta.url), 'utf8'));
  const defaultsOf = ({ properties, default: value }) =>
    properties ? Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, defaultsOf(each)])) : value;
  expect(defaultsOf(schema.properties.seldon)).toEqual(DEFAULT_SETTINGS);
});
