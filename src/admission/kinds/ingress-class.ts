import { dnsLabelProblem, dnsSubdomainProblem } from '../../kube/names.js';
import type { KubeObject } from '../../kube/object.js';
import { atMostBytes, domainPrefixedPath, pathSegment } from '../formats/text.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';

type IngressClass = Pick<KubeObject, 'apiVersion' | 'kind' | 'metadata'> & {
  spec?: {
    controller?: string;
    parameters?: { apiGroup?: string; kind?: string; name?: string; scope?: string; namespace?: string };
  };
};

export const ingressClass: KindRules<IngressClass> = {
  prepare({ value: { spec } }) {
    if (spec?.parameters) spec.parameters.scope ??= 'Cluster';
  },

  validate(object) {
    const spec = object.or('spec', {});
    spec.required('controller')?.check(atMostBytes(250)).check(domainPrefixedPath);
    const parameters = spec.given('parameters');
    if (!parameters) return;
    parameters.given('apiGroup')?.check(dnsSubdomainProblem);
    parameters.required('kind')?.check(pathSegment);
    parameters.required('name')?.check(pathSegment);
    parameters.at('scope').oneOf(['Cluster', 'Namespace']);
    const { scope } = parameters.value;
    if (scope === 'Namespace') parameters.required('namespace', 'for the scope Namespace')?.check(dnsLabelProblem);
    if (scope === 'Cluster')
      parameters.given('namespace')?.forbidden('for the scope Cluster', 'Remove it, or set scope: Namespace.');
  },

  validateUpdate: (object, stored) =>
    keepFields(object.or('spec', {}), stored.spec ?? {}, 'networking.v1.IngressClassSpec', ['controller']),
};
