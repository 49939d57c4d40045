import { object } from './objects.js';

export const quota = (hard, spec) => object('v1', 'ResourceQuota', { spec: { hard, ...spec } });
export const limits = (...items) =>
  object('v1', 'LimitRange', { spec: { limits: items.map((item) => ({ type: 'Container', ...item })) } });
const selecting = (requirement) => quota({}, { scopeSelector: { matchExpressions: [requirement] } });
const priority = (value, name = 'web', fields = {}) =>
  object('scheduling.k8s.io/v1', 'PriorityClass', { metadata: { name }, value, ...fields });
const storage = (fields) => object('storage.k8s.io/v1', 'StorageClass', { provisioner: 'example.com/disk', ...fields });
const zones = (...values) => ({ matchLabelExpressions: [{ key: 'zone', values }] });
const ingressClass = (spec) =>
  object('networking.k8s.io/v1', 'IngressClass', { spec: { controller: 'example.com/ingress', ...spec } });
const settings = (fields) => ingressClass({ parameters: { kind: 'Settings', name: 'edge', ...fields } });
const volume = (spec) =>
  object('v1', 'PersistentVolume', { spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, ...spec } });
export const csi = (fields, spec) =>
  volume({ csi: { driver: 'disk.example.com', volumeHandle: 'one', ...fields }, ...spec });
const near = (key) =>
  csi({}, { nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'Exists' }] }] } } });
const ITEM = 'spec.limits[0]';
const TERMS = 'spec.scopeSelector.matchExpressions';
const BETA_ZONE = 'failure-domain.beta.kubernetes.io/zone';

export const TAKEN = [
  ['any prefixed resource under a scope', quota({ 'count/jobs.batch': 1 }, { scopes: ['BestEffort'] })],
  ['half a requested GPU in a quota', quota({ 'requests.example.com/gpu': '500m' })],
  ['a LimitRange with no name', { ...limits(), metadata: {} }],
  ['any ratio over a min of 0', limits({ min: { cpu: 0 }, max: { cpu: 1 }, maxLimitRequestRatio: { cpu: 9 } })],
  [
    'a ratio of just max over min',
    limits({ min: { cpu: '100m' }, max: { cpu: '300m' }, maxLimitRequestRatio: { cpu: 3 } }),
  ],
  ['the highest priority for users', priority(1e9)],
  ['a built-in class as it is', priority(2000001000, 'system-node-critical')],
  ['capitals in a provisioner', storage({ provisioner: 'Example.com/Disk' })],
  ['a staging secret with no namespace', csi({ nodeStageSecretRef: { name: 'keys' } })],
  ['a flexVolume beside a hostPath', volume({ hostPath: { path: '/a' }, flexVolume: { driver: 'a' } })],
];

export const REFUSED = [
  ['a quota on a bare kind', quota({ deployments: 1 }), 'spec.hard[deployments]'],
  ['a negative quota', quota({ cpu: -1 }), 'spec.hard[cpu]'],
  ['half a pod', quota({ pods: '500m' }), 'spec.hard[pods]'],
  ['an unknown scope', quota({}, { scopes: ['Burstable'] }), 'spec.scopes'],
  ['cpu for best-effort pods', quota({ cpu: 1 }, { scopes: ['BestEffort'] }), 'spec.scopes'],
  ['opposite scopes', quota({}, { scopes: ['Terminating', 'NotTerminating'] }), 'spec.scopes'],
  [
    'values for a plain scope',
    selecting({ scopeName: 'BestEffort', operator: 'In', values: ['a'] }),
    `${TERMS}.operator`,
  ],
  ['a priority scope with no values', selecting({ scopeName: 'PriorityClass', operator: 'In' }), `${TERMS}.values`],
  ['an unknown type of limit', limits({ type: 'container' }), `${ITEM}.type`],
  ['two limits of one type', limits({}, {}), 'spec.limits[1].type'],
  ['storage for a container', limits({ min: { storage: 1 } }), `${ITEM}.min[storage]`],
  ['defaults for a pod', limits({ type: 'Pod', default: { cpu: 1 } }), `${ITEM}.default`],
  ['a limit on claims with no size', limits({ type: 'PersistentVolumeClaim' }), `${ITEM}.limits`],
  ['a min over the max', limits({ min: { cpu: 2 }, max: { cpu: 1 } }), `${ITEM}.min[cpu]`],
  ['a default over the max', limits({ default: { cpu: 2 }, max: { cpu: 1 } }), `${ITEM}.default[cpu]`],
  [
    'a request over the default',
    limits({ default: { cpu: 1 }, defaultRequest: { cpu: 2 } }),
    `${ITEM}.defaultRequest[cpu]`,
  ],
  [
    'a GPU request under its default',
    limits({ max: { 'a.io/gpu': 2 }, defaultRequest: { 'a.io/gpu': 1 } }),
    `${ITEM}.defaultRequest[a.io/gpu]`,
  ],
  ['a ratio under 1', limits({ maxLimitRequestRatio: { cpu: '500m' } }), `${ITEM}.maxLimitRequestRatio[cpu]`],
  [
    'a ratio wider than the bounds',
    limits({ min: { cpu: 1 }, max: { cpu: 2 }, maxLimitRequestRatio: { cpu: 3 } }),
    `${ITEM}.maxLimitRequestRatio[cpu]`,
  ],
  ['a priority over a billion', priority(1e9 + 1), 'value'],
  ['a class named as a built-in one', priority(1, 'system-mine'), 'metadata.name'],
  ['another value for a built-in class', priority(1, 'system-node-critical'), 'metadata.name'],
  ['an unknown preemption policy', priority(1, 'web', { preemptionPolicy: 'Always' }), 'preemptionPolicy'],
  ['no provisioner', storage({ provisioner: undefined }), 'provisioner'],
  ['a class that recycles', storage({ reclaimPolicy: 'Recycle' }), 'reclaimPolicy'],
  ['an unknown binding mode', storage({ volumeBindingMode: 'Late' }), 'volumeBindingMode'],
  ['a parameter with no name', storage({ parameters: { '': 'a' } }), 'parameters'],
  ['parameters over 256 KiB', storage({ parameters: { a: 'a'.repeat(2 ** 18) } }), 'parameters'],
  ['an empty topology', storage({ allowedTopologies: [{}] }), 'allowedTopologies[0].matchLabelExpressions'],
  [
    'a topology twice, in another order',
    storage({ allowedTopologies: [zones('a', 'b'), zones('b', 'a')] }),
    'allowedTopologies[1].matchLabelExpressions',
  ],
  ['a controller with no domain', ingressClass({ controller: 'nginx' }), 'spec.controller'],
  ['a namespace under the default scope', settings({ namespace: 'team' }), 'spec.parameters.namespace'],
  ['namespaced parameters with no namespace', settings({ scope: 'Namespace' }), 'spec.parameters.namespace'],
  ['a volume with no source', volume({}), 'spec'],
  ['a volume with two sources', csi({}, { hostPath: { path: '/a' } }), 'spec.csi'],
  ['a volume with no size', csi({}, { capacity: {} }), 'spec.capacity'],
  ['a local volume on no node', volume({ local: { path: '/a' } }), 'spec.nodeAffinity'],
  [
    'a secret with no namespace',
    csi({ nodePublishSecretRef: { name: 'keys' } }),
    'spec.csi.nodePublishSecretRef.namespace',
  ],
  [
    "recycling a node's root",
    volume({ hostPath: { path: '/.' }, persistentVolumeReclaimPolicy: 'Recycle' }),
    'spec.persistentVolumeReclaimPolicy',
  ],
  [
    'an attributes class without CSI',
    volume({ hostPath: { path: '/a' }, volumeAttributesClassName: 'gold' }),
    'spec.csi',
  ],
];

export const ALLOWED_UPDATES = [
  [
    'scopes in another order',
    quota({}, { scopes: ['Terminating', 'BestEffort'] }),
    quota({}, { scopes: ['BestEffort', 'Terminating'] }),
  ],
  ['a priority of 0 that is now spelled out', priority(undefined), priority(0)],
  ['a class that lets volumes grow', storage(), storage({ allowVolumeExpansion: true, reclaimPolicy: 'Delete' })],
  ['a class that sheds its empty parameters', storage({ parameters: {} }), storage()],
  ['a first secret for expanding', csi(), csi({ controllerExpandSecretRef: { name: 'keys', namespace: 'team' } })],
  ['a first node affinity', csi(), near('zone')],
  ['the stable name of a beta label', near(BETA_ZONE), near('topology.kubernetes.io/zone')],
];

export const REFUSED_UPDATES = [
  ['a new scope', quota({}), quota({}, { scopes: ['BestEffort'] }), 'spec.scopes'],
  ['a new priority', priority(1), priority(2), 'value'],
  ['new parameters', storage(), storage({ parameters: { type: 'ssd' } }), 'parameters'],
  ['empty parameters, even unchanged', storage({ parameters: {} }), storage({ parameters: {} }), 'parameters'],
  ['a new reclaim policy for a class', storage(), storage({ reclaimPolicy: 'Retain' }), 'reclaimPolicy'],
  ['a new controller', ingressClass(), ingressClass({ controller: 'example.com/other' }), 'spec.controller'],
  ['a new source', csi(), csi({ volumeHandle: 'two' }), 'spec.persistentvolumesource'],
  ['a new volume mode', csi(), csi({}, { volumeMode: 'Block' }), 'volumeMode'],
  ['a new node affinity', near(BETA_ZONE), near('zone'), 'nodeAffinity'],
  [
    'a volume that gives up its class',
    csi({}, { volumeAttributesClassName: 'gold' }),
    csi(),
    'spec.volumeAttributesClassName',
  ],
];
