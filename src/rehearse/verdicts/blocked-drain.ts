import { counted, listInWords } from '../../findings/wording.js';
import type { PodDisruptionBudget } from '../../kube/generated/types.js';
import { nameOf } from '../../kube/object.js';
import { causeOfShortfall } from '../causes/shortfall.js';
import { type Evidence, inPodSpec } from '../evidence.js';
import type { StrandedPod } from '../record.js';
import type { Cause, Explanation, Symptom, Take, Verdict } from '../verdict.js';
import { isScalable, keyOf, objectNameOf } from '../workloads.js';

export const blockedDrain: Verdict = {
  name: 'blocked-drain',
  severity: 'error',
  mark: 'stuck',
  *symptomsIn(take, evidence) {
    const { strandedPods, workloads } = take.run;
    if (!strandedPods.length) return;
    const short = new Map(workloads.filter((each) => each.ready < each.desired).map((each) => [keyOf(each), each]));
    for (const pod of strandedPods) {
      const record = short.get(keyOf(pod.workload));
      yield symptomOf(pod, record && causeOfShortfall(record, take, evidence), take, evidence);
    }
  },
};

function symptomOf(pod: StrandedPod, shortfall: Cause | undefined, { subject }: Take, evidence: Evidence): Symptom {
  const { workload, budgets, refusal } = pod;
  const [budget] = budgets;
  const opening = `the drain of ${subject} never ends`;
  if (!refusal || !budget) {
    return { workload, cause: staysPut(pod, evidence), message: opening, effect: 'blocks a drain' };
  }
  const names = listInWords(budgets.map(nameOf).sort());
  const fault = faultOf(budget, pod);
  const held = `${opening}, because of ${names}`;
  const effect = `blocks a drain, at ${names}`;
  if (!fault && shortfall) {
    return { workload, cause: shortfall, message: `${held}, which waits for a pod that never gets ready`, effect };
  }
  const { name, ...explanation } = fault ?? waitsForOthers(budget);
  return { workload, cause: { object: objectNameOf(budget), name, explain: () => explanation }, message: held, effect };
}

type Fault = Explanation & { name: string };

/** What is wrong with the budget itself, if anything is. */
function faultOf({ metadata, spec = {}, status = {} }: PodDisruptionBudget, pod: StrandedPod): Fault | undefined {
  const { expectedPods = 0, desiredHealthy = 0, observedGeneration = 0 } = status;
  const path = ['spec', spec.maxUnavailable === undefined ? 'minAvailable' : 'maxUnavailable'];
  const owner = `${pod.workload.kind}/${pod.workload.name}`;
  if (pod.budgets.length > 1) {
    return {
      name: 'overlap',
      reason: `each selects the pods of ${owner}, and a pod with two budgets cannot be evicted`,
      path: ['spec', 'selector'],
      help: 'Remove all but one, or narrow their selectors.',
    };
  }
  if ((spec.maxUnavailable ?? spec.minAvailable) === undefined) {
    const reason = 'it has neither minAvailable nor maxUnavailable';
    return { name: 'empty', reason, path: ['spec', 'maxUnavailable'], help: 'Set "maxUnavailable: 1".' };
  }
  if (!expectedPods || observedGeneration < (metadata.generation ?? 0)) {
    return {
      name: 'uncountable',
      reason: 'it selects pods whose owner has no replicas to count from, so it allows no eviction',
      path,
      help: 'Give minAvailable as a number of pods, or select only those of Deployments and StatefulSets.',
    };
  }
  if (desiredHealthy >= expectedPods) {
    return {
      name: 'too-strict',
      reason: `it needs ${counted(desiredHealthy, 'ready pod')} and covers ${expectedPods}, so no pod of ${owner} may ever leave`,
      path,
      help: isScalable(pod.workload)
        ? `Set "maxUnavailable: 1" instead${typeof spec.minAvailable === 'number' ? ', or run more pods than minAvailable' : ''}.`
        : 'Lower minAvailable, or leave these pods out of the selector.',
    };
  }
  if (pod.isReady) return undefined;
  return {
    name: 'guards-unready',
    reason: `it has too few ready pods, and so keeps even an unready one of ${owner}`,
    path: ['spec', 'unhealthyPodEvictionPolicy'],
    help: 'Set "unhealthyPodEvictionPolicy: AlwaysAllow".',
  };
}

function waitsForOthers({ status: { desiredHealthy = 0, currentHealthy = 0 } = {} }: PodDisruptionBudget): Fault {
  return {
    name: 'spent',
    reason: `it needs ${counted(desiredHealthy, 'ready pod')} and has ${currentHealthy}, and the others never get ready`,
    path: ['spec'],
    help: 'Mend the pods that it selects and that are unready or pending, or let it allow more disruptions.',
  };
}

function staysPut({ workload, refusal }: StrandedPod, evidence: Evidence): Cause {
  const explain = (): Explanation => {
    if (refusal) {
      return { reason: `the eviction is refused (${refusal.message})`, path: [], help: 'Mend what refuses it.' };
    }
    return evidence.podSpecOf(workload).nodeName
      ? {
          reason: 'evicted pods come back to the node',
          path: inPodSpec(workload, 'nodeName'),
          help: 'Remove nodeName.',
        }
      : {
          reason: 'its pods tolerate the cordon, so evicted ones come back to the node',
          path: inPodSpec(workload, 'tolerations'),
          help: 'Tolerate only the taints that you mean, by key, and not node.kubernetes.io/unschedulable.',
        };
  };
  return { object: workload, name: 'stays-put', explain };
}
