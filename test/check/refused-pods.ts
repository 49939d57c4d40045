// Workloads that the server takes. `field` is where their pods' refusal comes from; without it, the pods are made.
import { claim, container, workload } from './objects.js';

const long = (length) => 'a'.repeat(length);
const spreadBy = (key) => ({
  topologySpreadConstraints: [
    {
      maxSkew: 1,
      topologyKey: 'zone',
      whenUnsatisfiable: 'ScheduleAnyway',
      labelSelector: { matchExpressions: [{ key, operator: 'Exists' }] },
      matchLabelKeys: [key],
    },
  ],
});
const SPREAD = 'topologySpreadConstraints[0]';
const indexed = (completions) => ({ completionMode: 'Indexed', completions });
const onPort80 = (name) => container({ name, ports: [{ containerPort: 80 }] });
const withTemplate = (object, metadata) => {
  Object.assign(object.spec.template.metadata, metadata);
  return object;
};
const withJobMetadata = (object, metadata) => {
  object.spec.jobTemplate.metadata = metadata;
  return object;
};

const ADDED_LABELS = {
  Deployment: ['pod-template-hash'],
  ReplicaSet: [],
  ReplicationController: [],
  DaemonSet: ['controller-revision-hash', 'pod-template-generation'],
  StatefulSet: ['controller-revision-hash', 'statefulset.kubernetes.io/pod-name', 'apps.kubernetes.io/pod-index'],
  Job: ['job-name', 'controller-uid', 'batch.kubernetes.io/job-name', 'batch.kubernetes.io/controller-uid'],
};

const COMPLETION_INDEX = 'batch.kubernetes.io/job-completion-index';
const labelCases = Object.entries(ADDED_LABELS).flatMap(([kind, added]) =>
  [...new Set([...Object.values(ADDED_LABELS).flat(), COMPLETION_INDEX])].map((key) => ({
    name: `a ${kind} that merges and requires ${key}`,
    object: workload(kind, { pod: spreadBy(key) }),
    field: added.includes(key) ? SPREAD : undefined,
  })),
);

export const CASES = [
  ...labelCases,
  {
    name: 'an indexed Job that merges its index',
    object: workload('Job', { spec: indexed(1), pod: spreadBy(COMPLETION_INDEX) }),
    field: SPREAD,
  },
  {
    name: 'a Job with a selector of its own that merges job-name',
    object: workload('Job', {
      spec: { manualSelector: true, selector: { matchLabels: { app: 'web' } } },
      pod: spreadBy('job-name'),
    }),
  },
  { name: 'a StatefulSet of 52 characters', object: workload('StatefulSet', { name: long(52) }) },
  {
    name: 'a StatefulSet of 58 characters',
    object: workload('StatefulSet', { name: long(58) }),
    field: 'metadata.name',
  },
  {
    name: 'a Deployment of 253 characters',
    object: workload('Deployment', { name: long(253), labels: { app: 'web' } }),
  },
  {
    name: 'a Deployment cut at a dot',
    object: workload('Deployment', { name: `${long(241)}.bbbb`, labels: { app: 'web' } }),
    field: 'metadata.name',
  },
  { name: 'a DaemonSet of 242 characters', object: workload('DaemonSet', { name: long(242), labels: { app: 'web' } }) },
  {
    name: 'a DaemonSet of 250 characters',
    object: workload('DaemonSet', { name: long(250), labels: { app: 'web' } }),
    field: 'metadata.name',
  },
  {
    name: 'a ReplicaSet of 253 characters',
    object: workload('ReplicaSet', { name: long(253), labels: { app: 'web' } }),
  },
  { name: 'a Job of 63 characters', object: workload('Job', { name: long(63) }) },
  {
    name: 'an indexed CronJob whose host names fit',
    object: workload('CronJob', { name: long(52), spec: indexed(10) }),
  },
  {
    name: 'an indexed CronJob whose host names do not',
    object: workload('CronJob', { name: long(52), spec: indexed(11) }),
    field: 'metadata.name',
  },
  {
    name: 'an indexed CronJob with a dot',
    object: workload('CronJob', { name: 'a.b', spec: indexed(1) }),
    field: 'metadata.name',
  },
  {
    name: 'a CronJob whose Jobs have a bad label',
    object: withJobMetadata(workload('CronJob'), { labels: { a: 'b c' } }),
    field: 'spec.jobTemplate.metadata.labels',
  },
  {
    name: 'a CronJob that claims job-name',
    object: workload('CronJob', { labels: { 'job-name': 'web' } }),
    field: 'spec.jobTemplate.spec.template.metadata.labels',
  },
  {
    name: 'a padded image',
    object: workload('DaemonSet', { pod: { containers: [container({ image: 'web:1 ' })] } }),
    field: 'containers[0].image',
  },
  {
    name: 'a node name with gates',
    object: workload('Deployment', { pod: { nodeName: 'n', schedulingGates: [{ name: 'wait' }] } }),
    field: 'nodeName',
  },
  {
    name: 'one host port twice',
    object: workload('Deployment', { pod: { hostNetwork: true, containers: ['a', 'b'].map(onPort80) } }),
    field: 'containers[1].ports[0]',
  },
  {
    name: 'a bare finalizer',
    object: withTemplate(workload('StatefulSet'), { finalizers: ['keep'] }),
    field: 'spec.template.metadata.finalizers[0]',
  },
  {
    name: 'a template name, which is not used',
    object: withTemplate(workload('Deployment'), { name: 'Not Used', namespace: 'other' }),
  },
  {
    name: 'one claim twice',
    object: workload('StatefulSet', { spec: { volumeClaimTemplates: [claim('data'), claim('data')] } }),
  },
  {
    name: 'a claim with a bad label',
    object: workload('StatefulSet', {
      spec: { volumeClaimTemplates: [{ ...claim(), metadata: { name: 'data', labels: { a: 'b c' } } }] },
    }),
    field: 'spec.volumeClaimTemplates[0].metadata.labels',
  },
  {
    name: 'a claim with a bare finalizer',
    object: workload('StatefulSet', {
      spec: { volumeClaimTemplates: [{ ...claim(), metadata: { name: 'data', finalizers: ['keep'] } }] },
    }),
    field: 'spec.volumeClaimTemplates[0].metadata.finalizers[0]',
  },
  {
    name: 'a host path under baseline',
    level: 'baseline',
    object: workload('DaemonSet', { pod: { volumes: [{ name: 'data', hostPath: { path: '/' } }] } }),
    field: 'volumes[0]',
  },
  {
    name: 'a host path that a claim replaces',
    level: 'baseline',
    object: workload('StatefulSet', {
      pod: { volumes: [{ name: 'data', hostPath: { path: '/' } }] },
      spec: { volumeClaimTemplates: [claim('data')] },
    }),
  },
];
