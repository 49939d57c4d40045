export const ZONE = 'topology.kubernetes.io/zone';
export const HOST = 'kubernetes.io/hostname';

export function node(name, { zone = 'a', cpu = '4', labels, taints } = {}) {
  const size = { cpu, memory: '16Gi', pods: '110' };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { [HOST]: name, [ZONE]: zone, ...labels } },
    spec: { taints },
    status: { capacity: size, allocatable: size, conditions: [{ type: 'Ready', status: 'True' }] },
  };
}

/** A Deployment, unless `kind` says otherwise. `container`, `pod` and the rest are laid over the three specs. */
export function workload(name, { kind = 'Deployment', namespace = 'default', container, pod, ...spec } = {}) {
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace },
    spec: {
      selector: { matchLabels: { app: name } },
      template: {
        metadata: { labels: { app: name } },
        spec: { containers: [{ name: 'main', image: 'main:1', ...container }], ...pod },
      },
      ...spec,
    },
  };
}

export function budget(app, { name = app, namespace = 'default', ...spec }) {
  return {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name, namespace },
    spec: { selector: { matchLabels: { app } }, ...spec },
  };
}

/** A CustomResourceDefinition whose objects may hold anything. */
export function definition(kind, group) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved' } },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}

/** JSON is YAML. */
export const documents = (objects) => objects.map((object) => `---\n${JSON.stringify(object, null, 2)}\n`).join('');
