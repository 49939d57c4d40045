// Objects of removed API versions.
import { autoscaler, budget, workload } from './objects.js';

const old = (apiVersion, object) => ({ ...object, apiVersion });
const unselected = (apiVersion, kind, spec) =>
  old(apiVersion, workload(kind, { spec: { selector: undefined, ...spec } }));
const selector = { matchLabels: { app: 'web' } };
const UNLIMITED = 2147483647;
const service = { apiVersion: 'v1', kind: 'Service', name: 'web' };

/** Each with its new version, and what its new `spec` must hold. */
export const MOVES = [
  [
    unselected('extensions/v1beta1', 'Deployment', { rollbackTo: { revision: 1 } }),
    'apps/v1',
    {
      selector,
      strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 1 } },
      revisionHistoryLimit: UNLIMITED,
      progressDeadlineSeconds: UNLIMITED,
    },
  ],
  [
    unselected('extensions/v1beta1', 'Deployment', {
      revisionHistoryLimit: 0,
      strategy: { rollingUpdate: { maxUnavailable: 0 } },
    }),
    'apps/v1',
    { revisionHistoryLimit: 0, strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } },
  ],
  [
    unselected('extensions/v1beta1', 'Deployment', { strategy: { type: 'Recreate' } }),
    'apps/v1',
    { strategy: { type: 'Recreate' } },
  ],
  [unselected('apps/v1beta1', 'Deployment'), 'apps/v1', { selector, revisionHistoryLimit: 2 }],
  [old('apps/v1beta2', workload('Deployment')), 'apps/v1', {}],
  [
    unselected('extensions/v1beta1', 'DaemonSet', { templateGeneration: 3 }),
    'apps/v1',
    { selector, updateStrategy: { type: 'OnDelete' } },
  ],
  [unselected('apps/v1beta1', 'StatefulSet'), 'apps/v1', { selector, updateStrategy: { type: 'OnDelete' } }],
  [
    unselected('apps/v1beta1', 'StatefulSet', { updateStrategy: { type: 'RollingUpdate' } }),
    'apps/v1',
    { updateStrategy: { type: 'RollingUpdate' } },
  ],
  [unselected('extensions/v1beta1', 'ReplicaSet'), 'apps/v1', { selector }],
  [old('extensions/v1beta1', workload('Job', { spec: { selector } })), 'batch/v1', { manualSelector: true }],
  [old('batch/v1beta1', workload('CronJob')), 'batch/v1', {}],
  [old('policy/v1beta1', budget({ minAvailable: 1 })), 'policy/v1', { selector }],
  [
    old('policy/v1beta1', budget({ minAvailable: 1, selector: { matchLabels: {} } })),
    'policy/v1',
    { selector: undefined },
  ],
  [
    old(
      'autoscaling/v2beta2',
      autoscaler({ scaleTargetRef: { apiVersion: 'extensions/v1beta1', kind: 'Deployment', name: 'web' } }),
    ),
    'autoscaling/v2',
    { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
  ],
  [
    old(
      'autoscaling/v2beta1',
      autoscaler(
        {
          metrics: [
            { type: 'Resource', resource: { name: 'cpu', targetAverageUtilization: 50 } },
            {
              type: 'ContainerResource',
              containerResource: { name: 'memory', container: 'app', targetAverageValue: '1Gi' },
            },
            { type: 'Pods', pods: { metricName: 'qps', selector, targetAverageValue: '1k' } },
            { type: 'Object', object: { metricName: 'hits', target: service, targetValue: '10' } },
            { type: 'External', external: { metricName: 'queue', metricSelector: selector, targetAverageValue: '30' } },
          ],
        },
        {
          annotations: {
            'autoscaling.alpha.kubernetes.io/behavior':
              '{"ScaleUp":null,"ScaleDown":{"StabilizationWindowSeconds":60}}',
          },
        },
      ),
    ),
    'autoscaling/v2',
    {
      behavior: { scaleDown: { stabilizationWindowSeconds: 60 } },
      metrics: [
        { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 50 } } },
        {
          type: 'ContainerResource',
          containerResource: {
            name: 'memory',
            container: 'app',
            target: { type: 'AverageValue', averageValue: '1Gi' },
          },
        },
        {
          type: 'Pods',
          pods: { metric: { name: 'qps', selector }, target: { type: 'AverageValue', averageValue: '1k' } },
        },
        {
          type: 'Object',
          object: { describedObject: service, metric: { name: 'hits' }, target: { type: 'Value', value: '10' } },
        },
        {
          type: 'External',
          external: { metric: { name: 'queue', selector }, target: { type: 'AverageValue', averageValue: '30' } },
        },
      ],
    },
  ],
].map(([object, apiVersion, spec]) => ({ name: `${object.apiVersion} ${object.kind}`, object, apiVersion, spec }));
