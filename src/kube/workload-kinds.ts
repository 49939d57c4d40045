/** The kinds whose controllers keep pods running, themselves or through a ReplicaSet. */
export const CONTROLLER_KINDS = [
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'ReplicaSet',
  'ReplicationController',
  'Job',
] as const;

/** The built-in kinds that have `spec.replicas` and the `scale` subresource. */
export const SCALABLE_KINDS: readonly string[] = ['Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController'];
