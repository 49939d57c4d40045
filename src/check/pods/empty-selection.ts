import type { LabelSelector } from '../../kube/generated/types.js';
import { getOwn } from '../../kube/json.js';
import { type KubeObject, nameOf } from '../../kube/object.js';
import { formatSelector, isEmptySelector } from '../../kube/selector.js';
import type { ObjectSet } from '../object-set.js';
import type { Problem } from '../rule.js';
import { ANY_NAMESPACE } from './pod-index.js';

/** The problem of an object whose `spec.selector` takes no pod, with its likeliest cause. */
export function emptySelection(object: KubeObject, selector: LabelSelector, objects: ObjectSet): Problem | undefined {
  const namespace = objects.namespaceOf(object);
  if (objects.pods.selectedBy(selector, namespace).length) return undefined;
  const problem = { object, path: ['spec', 'selector'] };
  const nothing = `no pod among these objects ${isEmptySelector(selector) ? 'is' : `matches ${formatSelector(selector)}`} in namespace "${namespace}"`;
  const [stranger] = objects.pods.selectedBy(selector, ANY_NAMESPACE);
  if (!stranger) return { ...problem, message: nothing, help: nearMiss(selector, namespace, objects) ?? ELSEWHERE };
  const isUnsaid = !object.metadata.namespace || !stranger.owner.metadata.namespace;
  return {
    ...problem,
    message: `${nothing}; those of ${nameOf(stranger.owner)} do, but are in namespace "${stranger.namespace}"`,
    help: `Put both in one namespace${isUnsaid ? ', or pass --namespace to say where objects that name none will go' : ''}.`,
  };
}

const ELSEWHERE = "Make the selector agree with the pods' labels, or check the workload in the same run.";

/** Pods that would be taken but for one label. */
function nearMiss(
  { matchLabels = {}, matchExpressions }: LabelSelector,
  namespace: string,
  objects: ObjectSet,
): string | undefined {
  const entries = Object.entries(matchLabels);
  for (const [key] of entries) {
    const rest = { matchLabels: Object.fromEntries(entries.filter(([other]) => other !== key)), matchExpressions };
    const [group, another] = objects.pods.selectedBy(rest, namespace);
    const value = getOwn(group?.labels, key);
    if (!group || another || (value === undefined && isEmptySelector(rest))) continue;
    return `The pods of ${nameOf(group.owner)} have ${value === undefined ? `no label "${key}"` : `${key}=${value}`}.`;
  }
  return undefined;
}
