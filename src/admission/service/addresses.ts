import type { ServiceSpec } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { ipAddress, parseAddress } from '../formats/ip.js';
import { atMostItems } from '../formats/numbers.js';
import { RECREATE } from '../immutable.js';
import { familyPolicyOf } from './defaults.js';

export const isHeadless = ({ clusterIPs }: ServiceSpec): boolean =>
  clusterIPs?.length === 1 && clusterIPs[0] === 'None';

export function validateAddresses(spec: Field<ServiceSpec>, before: ServiceSpec | undefined): void {
  const { type, clusterIP, clusterIPs = [], ipFamilies = [] } = spec.value;
  const [first, ...others] = addressesOf(spec);
  if (type === 'ExternalName') {
    for (const field of [
      first?.reportedAt(spec, '.clusterIPs'),
      spec.filled('ipFamilies'),
      spec.given('ipFamilyPolicy'),
    ]) {
      field?.forbidden('for the type ExternalName');
    }
    return;
  }
  const families = new Set();
  for (const family of spec.each('ipFamilies')) {
    family.oneOf(['IPv4', 'IPv6']);
    family.uniqueIn(families);
  }
  spec.given('ipFamilyPolicy')?.oneOf(['SingleStack', 'PreferDualStack', 'RequireDualStack']);
  if (Math.max(ipFamilies.length, clusterIPs.length) === 2 && familyPolicyOf(spec.value, before) === 'SingleStack') {
    const [policy, help] = [spec.at('ipFamilyPolicy'), 'Use PreferDualStack or RequireDualStack.'];
    if (policy.value) policy.invalid('cannot go with two families or addresses', help);
    else policy.ratcheted().missing('for two families or addresses', help);
  }
  if (!first) return;

  const list = spec.or('clusterIPs', []).check(atMostItems(2));
  if (clusterIPs[0] !== clusterIP) list.invalid('must start with the value of clusterIP');
  if (first.value === 'None') {
    if (others.length) list.invalid('can have nothing after None');
    else if (type === 'LoadBalancer' || type === 'NodePort')
      first.invalid(`makes a Service headless, which a ${type} cannot be`);
    return;
  }
  for (const [index, address] of [first, ...others].entries()) {
    const family = parseAddress(address.ratcheted().check(ipAddress(spec.server)).value)?.family;
    const wanted = ipFamilies[index];
    if (family && (wanted === 'IPv4' || wanted === 'IPv6') && family !== wanted)
      address.invalid(`must be ${wanted}, as ipFamilies says`);
  }
  const [family, secondFamily] = clusterIPs.map((address) => parseAddress(address)?.family);
  if (family && family === secondFamily) list.invalid('may have only one address of each family');
}

export function keepAddresses(spec: Field<ServiceSpec>, before: ServiceSpec): void {
  if (spec.value.type === 'ExternalName' || before.type === 'ExternalName') return;
  const refuse = (field: Field<unknown>): void =>
    field.report('immutable-field', `${field.name} cannot change once it is set`, RECREATE);
  const addresses = addressesOf(spec);
  for (const [index, address] of addresses.entries()) {
    const old = before.clusterIPs?.[index];
    if (old !== undefined ? old !== address.value : address.value === 'None') refuse(address);
  }
  if (!before.clusterIP && addresses[0] && addresses[0].value !== 'None') {
    const message =
      'clusterIP cannot change once it is set, so this must be the address that the cluster gave the Service';
    addresses[0].report('immutable-field', message, RECREATE, 'warning');
  }
  const [family] = spec.each('ipFamilies');
  const oldFamily = before.ipFamilies?.[0];
  if (family && oldFamily && family.value !== oldFamily && !isHeadless(before)) refuse(family);
  // The server adds the family that a manifest leaves out; under PreferDualStack, only if the cluster has it.
  const hadBoth = before.ipFamilies?.length === 2 || familyPolicyOf(before) === 'RequireDualStack';
  const losesSecond =
    (hadBoth && spec.value.ipFamilies?.length === 1) || (before.clusterIPs?.length === 2 && addresses.length === 1);
  if (losesSecond && familyPolicyOf(spec.value, before) !== 'SingleStack')
    spec.at('ipFamilyPolicy').invalid('must be SingleStack to give up the second family or address');
}

/** The server copies `clusterIP` to the head of `clusterIPs`, and then speaks only of the list. */
function addressesOf(spec: Field<ServiceSpec>): Field<string>[] {
  return spec
    .each('clusterIPs')
    .map((address, index) =>
      index === 0 && address.value === spec.value.clusterIP ? spec.or('clusterIP', '').reportedAt(address) : address,
    );
}
