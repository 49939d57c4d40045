import { qualifiedNameProblem } from '../../kube/names.js';
import type { Format } from '../field.js';

const OBJECT_COUNTS = new Set(
  `pods services services.nodeports services.loadbalancers replicationcontrollers resourcequotas secrets configmaps
  persistentvolumeclaims`.split(/\s+/),
);
const AMOUNTS =
  /^(?:(?:requests\.|limits\.)?(?:cpu|memory|ephemeral-storage)$|requests\.storage$|(?:requests\.)?hugepages-)/;

export const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/');

export const isStandardInQuota = (name: string): boolean => OBJECT_COUNTS.has(name) || AMOUNTS.test(name);

/** Comes only in whole units. The server does not see `requests.example.com/gpu` as the resource that it limits. */
export const isCounted = (name: string): boolean =>
  OBJECT_COUNTS.has(name) ||
  (isExtended(name) && !name.startsWith('requests.') && !qualifiedNameProblem(`requests.${name}`));

export const quotaResourceName: Format = (name) =>
  name.includes('/') || isStandardInQuota(name)
    ? qualifiedNameProblem(name)
    : 'must be a standard resource such as requests.cpu or pods, or have a prefix as in "count/jobs.batch"';

export const anyResourceName: Format = (name) => (name === 'storage' ? undefined : quotaResourceName(name));
