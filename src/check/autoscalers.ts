import type { HorizontalPodAutoscaler } from '../kube/generated/types.js';
import { valueAt } from '../kube/json.js';
import type { KubeObject } from '../kube/object.js';
import { builtInKinds } from '../kube/schema.js';
import { NEWEST_MINOR } from '../kube/versions.js';
import type { ObjectSet } from './object-set.js';
import { removalOf } from './removed-apis.js';

export function scaleTargetOf(autoscaler: HorizontalPodAutoscaler, objects: ObjectSet): KubeObject | undefined {
  const {
    kind = '',
    name,
    apiVersion = builtInKinds().get(kind)?.[0]?.apiVersion ?? '',
  } = autoscaler.spec?.scaleTargetRef ?? {};
  const current = removalOf({ apiVersion, kind }, NEWEST_MINOR)?.replacement ?? apiVersion;
  return objects.find(autoscaler, { apiVersion: current, kind, name });
}

/** How many pods a workload has at the least: under an autoscaler, that one's minimum. */
export function fewestReplicas(objects: ObjectSet): (workload: KubeObject) => { count: number; isScaled: boolean } {
  const minimums = new Map(
    objects
      .ofKind('HorizontalPodAutoscaler')
      .map((each) => [scaleTargetOf(each, objects), each.spec?.minReplicas ?? 1]),
  );
  return (workload) => {
    const replicas = minimums.get(workload) ?? valueAt(workload, ['spec', 'replicas']);
    return { count: typeof replicas === 'number' ? replicas : 1, isScaled: minimums.has(workload) };
  };
}
