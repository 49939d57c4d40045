import type { PriorityClass } from '../../kube/generated/types.js';
import { atMost } from '../formats/numbers.js';
import { keepFields } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { expectedName } from '../metadata.js';

const HIGHEST_FOR_USERS = 1_000_000_000;
const SYSTEM_VALUES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

export const priorityClass: KindRules<PriorityClass> = {
  prepare({ value }) {
    value.value ??= 0;
    value.preemptionPolicy ??= 'PreemptLowerPriority';
  },

  validate(object, stored) {
    // None of this can change, so an update is only compared.
    if (stored) return;
    const { metadata, value, globalDefault } = object.value;
    object.at('preemptionPolicy').oneOf(['PreemptLowerPriority', 'Never']);
    const name = object.at('metadata').at('name').withValue(expectedName(metadata));
    const systemValue = SYSTEM_VALUES.get(name.value);
    if (!name.value.startsWith('system-')) object.given('value')?.check(atMost(HIGHEST_FOR_USERS));
    else if (systemValue === undefined)
      name.invalid('must not start with "system-", which Kubernetes keeps for itself');
    else if (value !== systemValue || globalDefault)
      name.invalid(`is that of a built-in class, which has the value ${systemValue} and is not the global default`);
  },

  validateUpdate: (object, stored) =>
    keepFields(object, stored, 'scheduling.v1.PriorityClass', ['value', 'preemptionPolicy']),
};
