import { valueAt } from '../kube/json.js';
import type { KubeObject } from '../kube/object.js';

/** Annotations, and their values, that make a deployment tool delete an object and create it anew. */
const MARKS: Readonly<Record<string, RegExp>> = {
  'helm.sh/hook': /./,
  'argocd.argoproj.io/hook': /Sync/,
  'argocd.argoproj.io/sync-options': /\bForce=true\b/,
  'kustomize.toolkit.fluxcd.io/force': /^enabled$/i,
  'kapp.k14s.io/update-strategy': /^(?:fallback-on|always)-replace$/,
};

/** Such an object, often a migration Job, is never updated, so none of its fields is immutable. */
export function isRecreated(object: KubeObject): boolean {
  return Object.entries(MARKS).some(([key, pattern]) => {
    const value = valueAt(object, ['metadata', 'annotations', key]);
    return typeof value === 'string' && pattern.test(value);
  });
}
