import type { Service, ServiceSpec } from '../../kube/generated/types.js';
import { dnsLabelProblem, dnsSubdomainProblem, qualifiedNameProblem } from '../../kube/names.js';
import type { Field } from '../field.js';
import { cidr, ipAddress, routableAddress } from '../formats/ip.js';
import { between, portNumber } from '../formats/numbers.js';
import { PROTOCOLS, portNumberOrName, serviceName } from '../formats/text.js';
import { dropGatedFields, gatedFields } from '../gated-fields.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { validateLabels } from '../labels.js';
import { isHeadless, keepAddresses, validateAddresses } from '../service/addresses.js';
import { carryOver, defaultService, hasHealthCheck, isExternallyReachable } from '../service/defaults.js';
import { ensureSpec } from '../workload.js';

const GATED = gatedFields({ ServiceTrafficDistribution: 'trafficDistribution' });
const TRAFFIC_POLICIES = ['Cluster', 'Local'];
const BALANCER_ONLY = 'unless the type is LoadBalancer';

export const service: KindRules<Service> = {
  nameFormat: serviceName,

  prepare(object, stored) {
    const spec = ensureSpec(object);
    dropGatedFields(spec, GATED);
    defaultService(spec.value);
    if (stored?.spec) carryOver(spec.value, stored.spec);
    // The server validates this policy, and then hides it from whoever reads an ExternalName.
    if (spec.value.type === 'ExternalName' && TRAFFIC_POLICIES.includes(spec.value.internalTrafficPolicy ?? ''))
      delete spec.value.internalTrafficPolicy;
  },

  validate(object, stored) {
    const spec = object.or('spec', {});
    spec.at('type').oneOf(['ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName']);
    if (spec.value.type === 'ExternalName') {
      spec
        .required('externalName', 'for the type ExternalName')
        ?.check((name) => dnsSubdomainProblem(name.replace(/\.$/, '')));
    } else if (!isHeadless(spec.value)) spec.required('ports', 'unless clusterIP is None');
    validateLabels(spec.at('selector'));
    validatePorts(spec);
    validateAddresses(spec, stored?.spec);
    for (const address of spec.each('externalIPs'))
      address.ratcheted().check(ipAddress(spec.server)).check(routableAddress);
    validateRouting(spec);
    validateBalancer(object);

    const annotations = object.at('metadata').at('annotations');
    const [mode, hints] = [
      annotations.entry('service.kubernetes.io/topology-mode'),
      annotations.entry('service.kubernetes.io/topology-aware-hints'),
    ];
    if (mode.value !== undefined && hints.value !== undefined && mode.value !== hints.value) {
      mode.invalid(`differs from ${hints.name}`, 'Remove the latter, which is deprecated.');
    }
  },

  validateUpdate(object, { spec: before = {} }) {
    const spec = object.or('spec', {});
    keepAddresses(spec, before);
    if (spec.value.type !== 'LoadBalancer' || before.type !== 'LoadBalancer') return;
    keepFields(spec, before, 'core.v1.ServiceSpec', ['loadBalancerClass']);
    if (hasHealthCheck(spec.value) && before.healthCheckNodePort)
      keepFields(spec, before, 'core.v1.ServiceSpec', ['healthCheckNodePort']);
  },
};

function validatePorts(spec: Field<ServiceSpec>): void {
  const ports = spec.each('ports');
  const [names, numbers, nodePorts] = [new Set(), new Set(), new Set()];
  for (const port of ports) {
    const { protocol, port: number, targetPort, nodePort } = port.value;
    if (ports.length > 1) port.required('name', 'when a Service has several ports');
    port.filled('name')?.check(dnsLabelProblem).uniqueIn(names);
    port.required('port')?.check(portNumber).spelled('').uniqueIn(numbers, `${protocol}/${number}`);
    port.at('protocol').oneOf(PROTOCOLS);
    if (targetPort !== number) port.given('targetPort')?.check(portNumberOrName);
    port.given('appProtocol')?.check(qualifiedNameProblem);
    if (spec.value.type === 'ClusterIP')
      port.filled('nodePort')?.forbidden('when the type is ClusterIP', 'Remove it, or set type: NodePort.');
    else port.filled('nodePort')?.uniqueIn(nodePorts, `${protocol}/${nodePort}`);
  }
}

function validateRouting(spec: Field<ServiceSpec>): void {
  spec.at('sessionAffinity').oneOf(['None', 'ClientIP']);
  spec.given('sessionAffinityConfig')?.given('clientIP')?.given('timeoutSeconds')?.check(between(1, 86400));
  spec.given('internalTrafficPolicy')?.oneOf(TRAFFIC_POLICIES);
  const external = spec.filled('externalTrafficPolicy');
  if (isExternallyReachable(spec.value)) external?.oneOf(TRAFFIC_POLICIES);
  else external?.forbidden('unless the type is NodePort or LoadBalancer, or there are externalIPs');
  const hasNewNames = spec.server.isOn('PreferSameTrafficDistribution');
  spec
    .given('trafficDistribution')
    ?.oneOf(hasNewNames ? ['PreferClose', 'PreferSameZone', 'PreferSameNode'] : ['PreferClose']);
}

function validateBalancer(object: Field<Service>): void {
  const spec = object.or('spec', {});
  const ranges = spec.filled('loadBalancerSourceRanges')?.spelled('.LoadBalancerSourceRanges');
  const annotation = object
    .at('metadata')
    .at('annotations')
    .entry('service.beta.kubernetes.io/load-balancer-source-ranges');
  const healthPort = spec.filled('healthCheckNodePort');
  if (hasHealthCheck(spec.value)) healthPort?.check(portNumber);
  else healthPort?.forbidden(`${BALANCER_ONLY} and externalTrafficPolicy is Local`);

  if (spec.value.type !== 'LoadBalancer') {
    const sources = ranges ?? (annotation.value === undefined ? undefined : annotation);
    for (const field of [sources, spec.given('allocateLoadBalancerNodePorts'), spec.given('loadBalancerClass')])
      field?.forbidden(BALANCER_ONLY);
    return;
  }
  spec.given('loadBalancerClass')?.check(qualifiedNameProblem);
  const isIndexed = spec.server.minor >= 30;
  const listed = ranges
    ? spec.each('loadBalancerSourceRanges').map((range, i) => range.reportedAt(ranges, isIndexed ? `[${i}]` : ''))
    : (annotation.value?.trim() ? annotation.value.split(',') : []).map((range) => annotation.withValue(range));
  for (const range of listed) range.ratcheted().check((text) => cidr(spec.server)(text.trim()));
}
