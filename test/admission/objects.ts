import { admit } from '../../src/admission/admit.js';

const labels = { app: 'web' };

export const container = (fields = {}) => ({ name: 'app', image: 'nginx:1', ...fields });

export const pod = (spec = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web', labels, ...metadata },
  spec: { containers: [container()], ...spec },
});

export const podRunning = (fields, spec) => pod({ containers: [container(fields)], ...spec });

export const object = (apiVersion, kind, fields) => ({ apiVersion, kind, metadata: { name: 'web' }, ...fields });

const template = (spec) => ({ metadata: { labels }, spec: pod(spec).spec });

export const workload = (kind, spec = {}, podSpec = {}) =>
  object('apps/v1', kind, { spec: { selector: { matchLabels: labels }, template: template(podSpec), ...spec } });

export const job = (spec = {}, podSpec = {}) =>
  object('batch/v1', 'Job', { spec: { template: template({ restartPolicy: 'Never', ...podSpec }), ...spec } });

export const cronJob = (spec) =>
  object('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: job().spec }, ...spec } });

export const service = (spec = {}) => object('v1', 'Service', { spec: { ports: [{ port: 80 }], ...spec } });

export const claim = (storage, spec = {}) =>
  object('v1', 'PersistentVolumeClaim', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } }, ...spec },
  });

export const errorsOf = (given, options) =>
  admit(given, options).findings.filter(({ severity }) => severity === 'error');

export const faultyFields = (given, options) => errorsOf(given, options).map(({ field }) => field);
