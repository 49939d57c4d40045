import type { ServiceSpec } from '../../kube/generated/types.js';
import { isEqual } from '../../kube/json.js';

const DEFAULT_AFFINITY_SECONDS = 3 * 60 * 60;

export const isExternallyReachable = ({ type, externalIPs }: ServiceSpec): boolean =>
  type === 'LoadBalancer' || type === 'NodePort' || (type === 'ClusterIP' && Boolean(externalIPs?.length));

export const hasHealthCheck = ({ type, externalTrafficPolicy }: ServiceSpec): boolean =>
  type === 'LoadBalancer' && externalTrafficPolicy === 'Local';

const hasClusterIP = ({ type }: ServiceSpec): boolean => type !== 'ExternalName';
const hasNodePorts = ({ type }: ServiceSpec): boolean => type === 'NodePort' || type === 'LoadBalancer';
const isBalancer = ({ type }: ServiceSpec): boolean => type === 'LoadBalancer';

/** Fields that go when a Service changes into one that has no use for them, unless the update changes them too. */
const TYPE_DEPENDENT: readonly [(spec: ServiceSpec) => boolean, ...(keyof ServiceSpec)[]][] = [
  [hasClusterIP, 'clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy', 'internalTrafficPolicy'],
  [hasHealthCheck, 'healthCheckNodePort'],
  [isBalancer, 'allocateLoadBalancerNodePorts', 'loadBalancerClass'],
  [isExternallyReachable, 'externalTrafficPolicy'],
];

export function defaultService(spec: ServiceSpec): void {
  spec.type ||= 'ClusterIP';
  spec.sessionAffinity ||= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === 'ClientIP') {
    const timeoutSeconds = spec.sessionAffinityConfig?.clientIP?.timeoutSeconds ?? DEFAULT_AFFINITY_SECONDS;
    spec.sessionAffinityConfig = { clientIP: { timeoutSeconds } };
  }
  for (const port of spec.ports ?? []) {
    port.protocol ||= 'TCP';
    port.targetPort ||= port.port;
  }
  if (isExternallyReachable(spec)) spec.externalTrafficPolicy ||= 'Cluster';
  if (hasClusterIP(spec)) spec.internalTrafficPolicy ??= 'Cluster';
  if (isBalancer(spec)) spec.allocateLoadBalancerNodePorts ??= true;
  if (spec.clusterIP && !spec.clusterIPs?.length) spec.clusterIPs = [spec.clusterIP];
}

/** An update keeps what was allocated, and sheds what its new type cannot have. */
export function carryOver(spec: ServiceSpec, before: ServiceSpec): void {
  if (hasClusterIP(spec) && before.clusterIP) {
    const hasSameList = !spec.clusterIPs?.length || isEqual(spec.clusterIPs, before.clusterIPs);
    spec.clusterIP ||= before.clusterIP;
    if (hasSameList) spec.clusterIPs = spec.clusterIP === before.clusterIP ? before.clusterIPs : [spec.clusterIP];
  }
  if (hasHealthCheck(spec) && before.healthCheckNodePort) spec.healthCheckNodePort ||= before.healthCheckNodePort;
  for (const [applies, ...names] of TYPE_DEPENDENT) {
    if (!applies(before) || applies(spec)) continue;
    for (const name of names) if (isEqual(spec[name], before[name])) delete spec[name];
  }
  const oldNodePorts = new Set(before.ports?.map(({ nodePort }) => nodePort));
  if (
    hasNodePorts(before) &&
    !hasNodePorts(spec) &&
    spec.ports?.every(({ nodePort }) => !nodePort || oldNodePorts.has(nodePort))
  ) {
    for (const port of spec.ports) delete port.nodePort;
  }
}
