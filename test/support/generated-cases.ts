import fc from 'fast-check';
import { budget, HOST, node, workload, ZONE } from './cluster-objects.js';

const oneOf = fc.constantFrom;
/** Present in one case out of `odds`. */
const sometimes = (arbitrary, odds) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(undefined), weight: odds - 1 });
const plain = (model) => fc.record(model, { noNullPrototype: true });

const nodeShape = plain({
  cpu: oneOf('1', '2', '2', '4', '4'),
  isTainted: sometimes(fc.constant(true), 8),
  pool: oneOf('blue', 'green'),
});

const workloadShape = plain({
  kind: oneOf('Deployment', 'Deployment', 'Deployment', 'Deployment', 'StatefulSet', 'DaemonSet'),
  replicas: fc.integer({ min: 1, max: 5 }),
  scaledTo: fc.integer({ min: 0, max: 8 }),
  cpu: oneOf('100m', '100m', '250m', '500m', '900m'),
  nextCpu: sometimes(oneOf('250m', '1500m', '3'), 4),
  strategy: sometimes(
    oneOf(
      { type: 'Recreate' },
      { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } },
      { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
      { rollingUpdate: { maxSurge: '100%', maxUnavailable: '50%' } },
    ),
    2,
  ),
  isParallel: fc.boolean(),
  partition: sometimes(fc.constant(1), 5),
  minReadySeconds: sometimes(fc.constant(10), 20),
  initCpu: sometimes(oneOf('100m', '800m'), 8),
  isSidecar: fc.boolean(),
  spread: sometimes(
    plain({
      topologyKey: oneOf(ZONE, ZONE, HOST),
      maxSkew: oneOf(1, 1, 2),
      whenUnsatisfiable: oneOf('DoNotSchedule', 'DoNotSchedule', 'ScheduleAnyway'),
      nodeTaintsPolicy: sometimes(fc.constant('Honor'), 2),
      matchLabelKeys: sometimes(fc.constant(['pod-template-hash']), 2),
    }),
    3,
  ),
  apartBy: sometimes(oneOf(HOST, HOST, ZONE), 7),
  beside: sometimes(fc.constant('app-0'), 10),
  pool: sometimes(oneOf('blue', 'green'), 8),
  hostPort: sometimes(fc.constant(8080), 12),
  isTolerant: sometimes(fc.constant(true), 4),
  budget: sometimes(
    oneOf(
      { maxUnavailable: 1 },
      { maxUnavailable: '50%' },
      { maxUnavailable: 0 },
      { minAvailable: 1 },
      { minAvailable: 2 },
      { minAvailable: '60%' },
    ),
    2,
  ),
});

const caseShape = plain({
  scenario: oneOf('deploy', 'rollout', 'rollout', 'drain', 'drain', 'drain', 'zone-outage', 'zone-outage', 'scale'),
  zones: oneOf(2, 3, 3),
  nodes: fc.array(nodeShape, { minLength: 3, maxLength: 7 }),
  workloads: fc.array(workloadShape, { minLength: 1, maxLength: 3 }),
  drained: oneOf(1, 1, 2),
});

/** Small clusters that are often tight, with one scenario each: `{ objects, options }` for `rehearse`. */
export function generateCases(count, seed) {
  return fc.sample(caseShape, { numRuns: count, seed, unbiased: true }).map(caseOf);
}

function caseOf({ scenario, zones, nodes, workloads, drained }) {
  const cluster = nodes.map(({ cpu, pool, isTainted }, index) =>
    node(`node-${index}`, {
      zone: `zone-${index % zones}`,
      cpu,
      labels: { pool },
      taints: isTainted && [{ key: 'dedicated', effect: 'NoSchedule' }],
    }),
  );
  const [first] = workloads;
  const isScaled = scenario === 'scale';
  const shapes =
    isScaled && first.kind === 'DaemonSet' ? workloads.with(0, { ...first, kind: 'Deployment' }) : workloads;
  const release = (version) => shapes.flatMap((shape, index) => objectsOf(`app-${index}`, shape, version));
  const options = {
    deploy: {},
    rollout: { from: release(1) },
    drain: { drainedNodes: cluster.slice(0, drained).map(({ metadata }) => metadata.name) },
    'zone-outage': { failedZone: 'zone-0' },
    scale: { replicas: { [`${shapes[0].kind}/app-0`]: first.scaledTo } },
  }[scenario];
  // Through JSON, to drop what is undefined.
  const objects = release(scenario === 'rollout' ? 2 : 1);
  return JSON.parse(JSON.stringify({ objects, options: { ...options, cluster, scenarios: [scenario] } }));
}

function objectsOf(name, shape, version) {
  const { kind, replicas, spread, apartBy, beside, pool, hostPort } = shape;
  const labelSelector = { matchLabels: { app: name } };
  const required = (term) => ({ requiredDuringSchedulingIgnoredDuringExecution: [term] });
  const container = {
    image: `main:${version}`,
    resources: { requests: { cpu: (version > 1 && shape.nextCpu) || shape.cpu, memory: '128Mi' } },
    ports: hostPort && [{ containerPort: hostPort, hostPort }],
  };
  const pod = {
    initContainers: shape.initCpu && [
      {
        name: 'init',
        image: 'init:1',
        resources: { requests: { cpu: shape.initCpu } },
        restartPolicy: shape.isSidecar ? 'Always' : undefined,
      },
    ],
    nodeSelector: pool && { pool },
    tolerations: shape.isTolerant && [{ key: 'dedicated', operator: 'Exists' }],
    topologySpreadConstraints: spread && kind !== 'DaemonSet' ? [{ ...spread, labelSelector }] : undefined,
    affinity: {
      podAntiAffinity: apartBy && required({ topologyKey: apartBy, labelSelector }),
      podAffinity: beside && required({ topologyKey: ZONE, labelSelector: { matchLabels: { app: beside } } }),
    },
  };
  const spec = {
    Deployment: { replicas, strategy: shape.strategy },
    StatefulSet: {
      replicas,
      serviceName: name,
      podManagementPolicy: shape.isParallel ? 'Parallel' : 'OrderedReady',
      updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: shape.partition } },
    },
    DaemonSet: { updateStrategy: { rollingUpdate: shape.isParallel ? { maxSurge: 1, maxUnavailable: 0 } : {} } },
  }[kind];
  return [
    workload(name, { kind, container, pod, minReadySeconds: shape.minReadySeconds, ...spec }),
    ...(shape.budget ? [budget(name, shape.budget)] : []),
  ];
}
