export interface Removal {
  /** The first minor version that no longer serves it. */
  readonly removedIn: number;
  readonly replacement?: string;
}

const WORKLOADS = 'Deployment DaemonSet ReplicaSet StatefulSet ControllerRevision';
const FLOW_CONTROL = 'FlowSchema PriorityLevelConfiguration';
const RBAC = 'ClusterRole ClusterRoleBinding Role RoleBinding';

/** From Kubernetes' deprecated API migration guide. `v1` as a replacement keeps the group. */
const REMOVALS: readonly [apiVersion: string, kinds: string, removedIn: number, replacement?: string][] = [
  ['extensions/v1beta1', 'Job', 6, 'batch/v1'],
  ['extensions/v1beta1', 'Deployment DaemonSet ReplicaSet', 16, 'apps/v1'],
  ['extensions/v1beta1', 'NetworkPolicy', 16, 'networking.k8s.io/v1'],
  ['extensions/v1beta1', 'PodSecurityPolicy', 16],
  ['apps/v1beta1', 'Deployment StatefulSet ControllerRevision', 16, 'v1'],
  ['apps/v1beta2', WORKLOADS, 16, 'v1'],
  ['batch/v2alpha1', 'CronJob', 21, 'v1'],
  ['admissionregistration.k8s.io/v1beta1', 'MutatingWebhookConfiguration ValidatingWebhookConfiguration', 22, 'v1'],
  ['apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition', 22, 'v1'],
  ['apiregistration.k8s.io/v1beta1', 'APIService', 22, 'v1'],
  ['authentication.k8s.io/v1beta1', 'TokenReview', 22, 'v1'],
  ['authorization.k8s.io/v1beta1', 'LocalSubjectAccessReview SelfSubjectAccessReview SubjectAccessReview', 22, 'v1'],
  ['certificates.k8s.io/v1beta1', 'CertificateSigningRequest', 22, 'v1'],
  ['coordination.k8s.io/v1beta1', 'Lease', 22, 'v1'],
  ['extensions/v1beta1', 'Ingress', 22, 'networking.k8s.io/v1'],
  ['networking.k8s.io/v1beta1', 'Ingress IngressClass', 22, 'v1'],
  ['rbac.authorization.k8s.io/v1beta1', RBAC, 22, 'v1'],
  ['scheduling.k8s.io/v1beta1', 'PriorityClass', 22, 'v1'],
  ['storage.k8s.io/v1beta1', 'CSIDriver CSINode StorageClass VolumeAttachment', 22, 'v1'],
  ['autoscaling/v2beta1', 'HorizontalPodAutoscaler', 25, 'v2'],
  ['batch/v1beta1', 'CronJob', 25, 'v1'],
  ['discovery.k8s.io/v1beta1', 'EndpointSlice', 25, 'v1'],
  ['events.k8s.io/v1beta1', 'Event', 25, 'v1'],
  ['node.k8s.io/v1beta1', 'RuntimeClass', 25, 'v1'],
  ['policy/v1beta1', 'PodDisruptionBudget', 25, 'v1'],
  ['policy/v1beta1', 'PodSecurityPolicy', 25],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', 26, 'v2'],
  ['flowcontrol.apiserver.k8s.io/v1beta1', FLOW_CONTROL, 26, 'v1'],
  ['storage.k8s.io/v1beta1', 'CSIStorageCapacity', 27, 'v1'],
  ['flowcontrol.apiserver.k8s.io/v1beta2', FLOW_CONTROL, 29, 'v1'],
  ['flowcontrol.apiserver.k8s.io/v1beta3', FLOW_CONTROL, 32, 'v1'],
];

const BY_VERSION = new Map<string, Map<string, Removal>>();
for (const [apiVersion, kinds, removedIn, successor] of REMOVALS) {
  const replacement = successor?.includes('/') ? successor : successor && apiVersion.replace(/[^/]+$/, successor);
  const byKind = BY_VERSION.get(apiVersion) ?? new Map<string, Removal>();
  for (const kind of kinds.split(' ')) byKind.set(kind, { removedIn, replacement });
  BY_VERSION.set(apiVersion, byKind);
}

export function removalOf(
  { apiVersion, kind }: { apiVersion: string; kind: string },
  minor: number,
): Removal | undefined {
  const removal = BY_VERSION.get(apiVersion)?.get(kind);
  return removal && removal.removedIn <= minor ? removal : undefined;
}
