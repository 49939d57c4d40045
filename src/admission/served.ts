import { closest, didYouMean, listInWords } from '../findings/wording.js';
import { groupOf, type KubeObject } from '../kube/object.js';
import { type BuiltInKind, builtInKind, builtInKinds, existsIn } from '../kube/schema.js';
import { type Field, quoted } from './field.js';

let builtInGroups: Set<string> | undefined;

/** Reports a kind or version that the server would not find. Any other group is taken to be a custom one. */
export function validateServed(object: Field<KubeObject>): void {
  const { apiVersion, kind } = object.value;
  const { minor } = object.server;
  const known = builtInKind(apiVersion, kind);
  if (known ? existsIn(minor, known) : !isBuiltInGroup(groupOf(apiVersion))) return;

  const served = (builtInKinds().get(kind) ?? []).filter((each) => existsIn(minor, each));
  const message = `Kubernetes 1.${minor} does not serve ${quoted(kind)} in ${quoted(apiVersion)}`;
  const isMisspelt = !builtInKinds().has(kind) && closest(kind, builtInKinds().keys());
  object.at(isMisspelt ? 'kind' : 'apiVersion').report('unserved-api', message, helpFor(kind, known, served));
}

function isBuiltInGroup(group: string): boolean {
  builtInGroups ??= new Set([...builtInKinds().values()].flat().map(({ apiVersion }) => groupOf(apiVersion)));
  // A custom resource's group must have a dot.
  return !group.includes('.') || builtInGroups.has(group);
}

function helpFor(kind: string, known: BuiltInKind | undefined, served: readonly BuiltInKind[]): string | undefined {
  const versions = served.map(({ apiVersion }) => apiVersion);
  if (versions.length) return `Use ${listInWords(versions, 'or')}.`;
  const since = (known ?? builtInKinds().get(kind)?.[0])?.since;
  return since ? `It is served by default from 1.${since}.` : didYouMean(kind, builtInKinds().keys());
}
