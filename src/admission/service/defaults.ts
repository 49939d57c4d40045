import type { ServiceSpec } from '../../kube/generated/types.js';
import { isEqual } from '../../kube/json.js';

const DEFAULT_AFFINITY_SECONDS = 3 * 60 * 60;

export const isExternallyReachable = ({ type, externalIPs }: ServiceSpec): boolean =>
  type === 'LoadBalancer' || type === 'NodePort' || (type === 'ClusterIP' && Boolean(externalIPs?.length));

export const hasHealthCheck = ({ type, externalTrafficPolicy }: ServiceSpec): boolean =>
  type === 'LoadBalancer' && externalTrafficPolicy === 'Local';

/** A Service that names no policy keeps the one that it had. Only one with nothing to allocate or select starts dual. */
export function familyPolicyOf(spec: ServiceSpec, before?: ServiceSpec): string {
  if (spec.ipFamilyPolicy !== undefined) return spec.ipFamilyPolicy;
  if (before && before.type !== 'ExternalName') return familyPolicyOf(before);
  return spec.clusterIP === 'None' && !Object.keys(spec.selector ?? {}).length ? 'RequireDualStack' : 'SingleStack';
}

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
  // Asking for one family is enough to give up the second.
  if (spec.ipFamilyPolicy === 'SingleStack' && familyPolicyOf(before) !== 'SingleStack') {
    for (const name of ['clusterIPs', 'ipFamilies'] as const) {
      const [list, known = []] = [spec[name], before[name]];
      if (list?.length === 2 && known.every((each, i) => each === list[i])) spec[name] = list.slice(0, 1);
    }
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
