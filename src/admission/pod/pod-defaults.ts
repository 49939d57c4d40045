import type { Container, PodSpec, ResourceRequirements } from '../../kube/generated/types.js';
import { setOwn } from '../../kube/json.js';
import { peakAmounts } from '../../kube/pod-demand.js';
import { containersIn } from '../../kube/pod-template.js';
import { formatQuantity } from '../../kube/quantity.js';
import type { Server } from '../server.js';
import { type Amounts, isHugePages } from './amounts.js';
import { isPodLevelResource } from './resources.js';

/** The defaults that a Pod gets, and a template does not. */
export function defaultPod(spec: PodSpec, server: Server): void {
  spec.enableServiceLinks ??= true;
  for (const { resources, ports } of containersIn(spec)) {
    if (resources?.limits) resources.requests = { ...resources.limits, ...resources.requests };
    if (spec.hostNetwork) for (const port of ports ?? []) port.hostPort ||= port.containerPort;
  }
  if (server.minor < 33 && server.isOn('InPlacePodVerticalScaling')) spec.containers?.forEach(defaultResizePolicy);
  if (spec.resources && server.isOn('PodLevelResources')) defaultPodResources(spec.resources, spec, server);
}

function defaultResizePolicy(container: Container): void {
  for (const resourceName of ['cpu', 'memory']) {
    const policies = container.resizePolicy ?? [];
    if (!container.resources?.requests?.[resourceName] || policies.some((each) => each.resourceName === resourceName))
      continue;
    container.resizePolicy = [...policies, { resourceName, restartPolicy: 'NotRequired' }];
  }
}

function defaultPodResources(resources: ResourceRequirements, spec: PodSpec, server: Server): void {
  const { limits = {}, requests = {} } = resources;
  if (server.minor >= 33 && Object.keys({ ...limits, ...requests }).length) {
    for (const [name, peak] of peakAmounts(spec, 'limits')) {
      if (isHugePages(name) && !Object.hasOwn(requests, name)) fill(limits, name, formatQuantity(peak));
    }
  }
  if (!Object.keys(limits).length) return;
  for (const [name, peak] of peakAmounts(spec, 'requests')) {
    if (name === 'cpu' || name === 'memory') fill(requests, name, formatQuantity(peak));
  }
  for (const [name, limit] of Object.entries(limits)) if (isPodLevelResource(name, server)) fill(requests, name, limit);
  Object.assign(resources, { limits, requests });
}

function fill(amounts: Amounts, name: string, amount: string | number): void {
  if (!Object.hasOwn(amounts, name)) setOwn(amounts, name, amount);
}
