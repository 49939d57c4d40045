import { valueAt } from '../../../kube/json.js';
import { groupOf, isKind, type KubeObject } from '../../../kube/object.js';
import { controllerOf, isTerminating } from '../../../kube/pod-status.js';
import type { ApiClient } from '../client/api-client.js';
import type { Discovery } from '../client/discovery.js';
import type { Resource } from '../client/resource.js';
import { type Inventory, PROJECT_LABEL } from './inventory.js';
import { tierOf } from './order.js';
import { isAppliedByUs } from './ownership.js';

/** Removing one of these loses data, so each needs its own flag. */
export interface PruneConsent {
  pruneClaims?: boolean;
  pruneNamespaces?: boolean;
  pruneCrds?: boolean;
}

export interface Leftover {
  resource: Resource;
  object: KubeObject;
  /** Why it stays: the consent that is missing, or that it holds what is still wanted. */
  spared?: keyof PruneConsent | 'in-use';
}

export interface PruneOptions extends PruneConsent {
  project: string;
  inventory: Inventory;
  /** The project's objects as they are sent. */
  wanted: readonly KubeObject[];
}

/** What the project applied once and no longer has, in the order to remove it. */
export async function findLeftovers(
  client: ApiClient,
  discovery: Discovery,
  options: PruneOptions,
): Promise<Leftover[]> {
  const { project, inventory, wanted } = options;
  const identities = new Set(wanted.map(identityOf));
  const searches = (await inventory.places()).map(async ({ group, kind, namespace }): Promise<Leftover[]> => {
    const resource = await discovery.findInGroup(group, kind);
    if (!resource) return [];
    const { items } = await client.list(resource, { namespace, labelSelector: `${PROJECT_LABEL}=${project}` });
    // A label can be copied, by a controller or a person. Our name among the managers cannot.
    return items
      .filter((object) => isAppliedByUs(object) && !controllerOf(object) && !isTerminating(object))
      .filter((object) => !identities.has(identityOf(object)))
      .map((object) => ({ resource, object, spared: missingConsent(object, options) }));
  });
  const leftovers = (await Promise.all(searches)).flat();

  const staying = [...wanted, ...leftovers.flatMap(({ object, spared }) => (spared ? object : []))];
  const namespaces = new Set([inventory.namespace, ...staying.map(({ metadata }) => metadata.namespace)]);
  const kinds = new Set(staying.map(({ apiVersion, kind }) => `${kind}.${groupOf(apiVersion)}`));
  const isInUse = (object: KubeObject): boolean =>
    isKind(object, 'CustomResourceDefinition')
      ? kinds.has(`${object.spec?.names?.kind}.${object.spec?.group}`)
      : isKind(object, 'Namespace') && namespaces.has(object.metadata.name);
  return leftovers
    .map((leftover): Leftover => (isInUse(leftover.object) ? { ...leftover, spared: 'in-use' } : leftover))
    .sort((left, right) => tierOf(right.object) - tierOf(left.object));
}

function missingConsent(object: KubeObject, consent: PruneConsent): keyof PruneConsent | undefined {
  const needed = consentFor(object);
  return needed && !consent[needed] ? needed : undefined;
}

function consentFor(object: KubeObject): keyof PruneConsent | undefined {
  if (isKind(object, 'Namespace')) return 'pruneNamespaces';
  if (isKind(object, 'CustomResourceDefinition')) return 'pruneCrds';
  const takesItsClaims = valueAt(object, ['spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted']) === 'Delete';
  const isStorage = isKind(object, 'PersistentVolumeClaim') || isKind(object, 'PersistentVolume');
  return isStorage || takesItsClaims ? 'pruneClaims' : undefined;
}

const identityOf = ({ apiVersion, kind, metadata }: KubeObject): string =>
  [groupOf(apiVersion), kind, metadata.namespace, metadata.name].join('/');
