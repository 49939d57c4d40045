export const limitRange = (item) => ({
  apiVersion: 'v1',
  kind: 'LimitRange',
  metadata: { name: 'bounds', namespace: 'default' },
  spec: { limits: [{ type: 'Container', ...item }] },
});

const cpu = (request, limit) => ({ requests: request && { cpu: request }, limits: limit && { cpu: limit } });

/** A name, the LimitRange's one item, the resources of the container `main`, and why its pod is refused. */
export const LIMIT_RANGE_CASES = [
  [
    'a pod within its bounds',
    { min: { cpu: '1' }, max: { cpu: '2' }, maxLimitRequestRatio: { cpu: '2' } },
    cpu('1', '2'),
  ],
  ['a pod that takes the bounds as defaults', { min: { cpu: '1' }, max: { cpu: '2' } }, cpu()],
  [
    'a request above the default limit',
    { default: { cpu: '500m' } },
    cpu('1'),
    'container "main" has a cpu request of 1, above the default limit of 500m',
  ],
  [
    'a small request',
    { min: { cpu: '1' } },
    cpu('100m'),
    'container "main" has a cpu request of 100m, but needs one of at least 1',
  ],
  [
    'a large limit',
    { max: { cpu: '1' } },
    cpu('1', '2'),
    'container "main" has a cpu limit of 2, but needs one of at most 1',
  ],
  [
    'a wide ratio',
    { maxLimitRequestRatio: { cpu: '1.5' } },
    cpu('1', '2'),
    'container "main" has a cpu limit of 2, but needs one of at most 1.5 times its request',
  ],
  [
    'a ratio without a limit',
    { maxLimitRequestRatio: { cpu: '2' } },
    cpu('1'),
    'container "main" has no cpu limit, but needs one of at most 2 times its request',
  ],
  [
    'a pod without a limit',
    { type: 'Pod', max: { cpu: '2' } },
    cpu('1'),
    'the pod has no cpu limit, but needs one of at most 2',
  ],
  ['a pod with a limit', { type: 'Pod', max: { cpu: '2' } }, cpu('1', '2')],
];
