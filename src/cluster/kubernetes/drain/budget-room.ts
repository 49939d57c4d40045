import type { Pod, PodDisruptionBudget } from '../../../kube/generated/types.js';
import { matchesSelector } from '../../../kube/selector.js';
import type { ApiClient } from '../client/api-client.js';
import { ignoring } from '../client/api-error.js';
import { Mirror } from '../client/mirror.js';
import { builtIn } from '../client/resource.js';

/**
 * Watches the budgets, so that a refused pod is tried again as soon as there is room for it. Each disruption that a
 * status allows is offered to one pod. It is only a hint: without the right to watch, a drain backs off as usual.
 */
export async function watchBudgetRoom(client: ApiClient, signal: AbortSignal): Promise<(pod: Pod) => boolean> {
  const offers = new Map<string | undefined, Map<string | undefined, { budget: PodDisruptionBudget; left: number }>>();
  const onChange = (before?: PodDisruptionBudget, budget?: PodDisruptionBudget): void => {
    const { namespace, name } = (budget ?? before)?.metadata ?? {};
    const inNamespace = offers.get(namespace) ?? new Map();
    offers.set(namespace, inNamespace);
    const left = budget?.status?.disruptionsAllowed ?? 0;
    if (left > 0) inNamespace.set(name, { budget, left });
    else inNamespace.delete(name);
  };
  const mirror = new Mirror(client, builtIn('PodDisruptionBudget'), {
    signal,
    onChange,
    onFailure: () => offers.clear(),
  });
  await mirror.start().catch(ignoring(403));
  return ({ metadata: { namespace, labels } }) => {
    for (const offer of offers.get(namespace)?.values() ?? []) {
      if (matchesSelector(offer.budget.spec?.selector, labels)) return offer.left-- > 0;
    }
    return false;
  };
}
