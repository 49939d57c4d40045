import type { HTTPIngressPath, Ingress, IngressBackend } from '../../kube/generated/types.js';
import { dnsSubdomainProblem } from '../../kube/names.js';
import type { Field, Format } from '../field.js';
import { parseAddress } from '../formats/ip.js';
import { portNumber } from '../formats/numbers.js';
import { hostOrWildcard, matching, pathSegment, portName, serviceName } from '../formats/text.js';
import type { KindRules } from '../kind-rules.js';
import { requireExactlyOne } from '../unions.js';

const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';
const absolutePath = matching(/^\//, 'must start with "/"');

export const ingress: KindRules<Ingress> = {
  validate(object, stored) {
    const spec = object.or('spec', {});
    if (!spec.filled('rules') && !spec.given('defaultBackend'))
      spec.report('required-field', 'spec needs rules or a defaultBackend');
    validateBackend(spec.given('defaultBackend'));
    for (const rule of spec.each('rules')) {
      rule
        .filled('host')
        ?.check((host) => (parseAddress(host) ? 'must be a DNS name, not an address' : hostOrWildcard(host)));
      const http = rule.given('http');
      http?.required('paths');
      http?.each('paths').forEach(validatePath);
    }
    for (const tls of spec.each('tls')) {
      for (const host of tls.each('hosts')) host.check(hostOrWildcard);
      tls.filled('secretName')?.ratcheted().check(dnsSubdomainProblem);
    }
    const className = spec.given('ingressClassName')?.check(dnsSubdomainProblem);
    const annotation = object.at('metadata').at('annotations').entry(CLASS_ANNOTATION);
    if (!stored && className && annotation.value !== undefined && annotation.value !== className.value) {
      annotation
        .reportedAt(object, `.annotations.${CLASS_ANNOTATION}`)
        .invalid('differs from ingressClassName', 'Remove the annotation.');
    }
  },
};

function validatePath(route: Field<HTTPIngressPath>): void {
  const { pathType } = route.value;
  route.at('pathType').oneOf(['Exact', 'Prefix', 'ImplementationSpecific']);
  if (pathType === undefined) return;
  if (pathType === 'Exact' || pathType === 'Prefix')
    route.required('path', `for the pathType ${pathType}`)?.check(normalPath);
  if (pathType === 'ImplementationSpecific') route.filled('path')?.check(absolutePath);
  validateBackend(route.or('backend', {}));
}

const normalPath: Format = (path) =>
  absolutePath(path) ??
  (/\/\/|\/\.\.?(?:\/|$)|%2f/i.test(path) ? 'must not contain "//", "%2F", or a "." or ".." segment' : undefined);

function validateBackend(backend: Field<IngressBackend> | undefined): void {
  if (!backend?.passes(() => requireExactlyOne(backend, ['service', 'resource']))) return;
  const [service, resource] = [backend.given('service'), backend.given('resource')];
  resource?.given('apiGroup')?.check(dnsSubdomainProblem);
  resource?.required('kind')?.check(pathSegment);
  resource?.required('name')?.check(pathSegment);
  if (!service) return;
  service.required('name')?.ratcheted().check(serviceName(backend.server));
  const port = service.or('port', {});
  const [name, number] = [port.filled('name'), port.filled('number')];
  if (!name === !number) {
    port.reportedAt(backend).invalid('needs exactly one of name and number');
    return;
  }
  name?.check(portName);
  number?.check(portNumber);
}
