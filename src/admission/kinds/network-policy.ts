import type { IPBlock, NetworkPolicy, NetworkPolicyPeer, NetworkPolicyPort } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { cidr, contains, parseNetwork } from '../formats/ip.js';
import { atMostItems, between } from '../formats/numbers.js';
import { PROTOCOLS, portNumberOrName } from '../formats/text.js';
import type { KindRules } from '../kind-rules.js';
import { validateSelector } from '../labels.js';
import { ensureSpec } from '../workload.js';

export const networkPolicy: KindRules<NetworkPolicy> = {
  prepare(object) {
    const { value: spec } = ensureSpec(object);
    spec.podSelector ??= {};
    if (!spec.policyTypes?.length) spec.policyTypes = spec.egress?.length ? ['Ingress', 'Egress'] : ['Ingress'];
    for (const { ports = [] } of [...(spec.ingress ?? []), ...(spec.egress ?? [])])
      for (const port of ports) port.protocol ??= 'TCP';
  },

  validate(object) {
    const spec = object.or('spec', {});
    validateSelector(spec.given('podSelector'));
    if (spec.or('policyTypes', []).passes((types) => types.check(atMostItems(2)))) {
      for (const type of spec.each('policyTypes')) type.oneOf(['Ingress', 'Egress']);
    }
    for (const rule of spec.each('ingress')) {
      rule.each('ports').forEach(validatePort);
      rule.each('from').forEach(validatePeer);
    }
    for (const rule of spec.each('egress')) {
      rule.each('ports').forEach(validatePort);
      rule.each('to').forEach(validatePeer);
    }
  },
};

function validatePort(entry: Field<NetworkPolicyPort>): void {
  entry.at('protocol').oneOf(PROTOCOLS);
  const port = entry.given('port')?.check(portNumberOrName).value;
  const end = entry.given('endPort');
  if (typeof port === 'number') end?.check(between(Math.max(1, port), 65535));
  else end?.forbidden('unless port is a number');
}

function validatePeer(peer: Field<NetworkPolicyPeer>): void {
  const [pods, namespaces, block] = [peer.given('podSelector'), peer.given('namespaceSelector'), peer.given('ipBlock')];
  validateSelector(pods);
  validateSelector(namespaces);
  if (block) validateBlock(block);
  if (pods || namespaces) block?.spelled('').forbidden('together with a selector', 'Give it an entry of its own.');
  else if (!block) peer.report('required-field', `${peer.name} needs a podSelector, namespaceSelector or ipBlock`);
}

function validateBlock(block: Field<IPBlock>): void {
  const format = cidr(block.server);
  const network = parseNetwork(block.required('cidr')?.ratcheted().check(format).value ?? '');
  if (!network) return;
  for (const exception of block.each('except')) {
    const inner = parseNetwork(exception.ratcheted().check(format).value);
    if (inner && !(contains(network, inner) && inner.prefixLength > network.prefixLength)) {
      exception.invalid(`must be a smaller range within ${block.value.cidr}`);
    }
  }
}
