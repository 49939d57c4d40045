import type { JobSpec, PodFailurePolicyOnExitCodesRequirement } from '../../kube/generated/types.js';
import { qualifiedNameProblem } from '../../kube/names.js';
import type { Field } from '../field.js';
import { atMost, atMostItems, notNegative } from '../formats/numbers.js';
import { atMostBytes } from '../formats/text.js';

const atMostTwenty = atMostItems(20);

export function validateFailurePolicy(spec: Field<JobSpec>): void {
  const policy = spec.or('podFailurePolicy', {});
  const { containers = [], initContainers = [] } = spec.value.template?.spec ?? {};
  const names = new Set([...containers, ...initContainers].map(({ name = '' }) => name));
  policy.given('rules')?.check(atMostTwenty);
  for (const rule of policy.each('rules')) {
    const action = rule.at('action');
    action.oneOf(['FailJob', 'FailIndex', 'Ignore', 'Count']);
    if (action.value === 'FailIndex' && !spec.given('backoffLimitPerIndex'))
      action.invalid('needs backoffLimitPerIndex');
    const [codes, conditions] = [rule.given('onExitCodes'), rule.filled('onPodConditions')?.check(atMostTwenty)];
    if (!codes === !conditions) rule.invalid('needs exactly one of onExitCodes and onPodConditions');
    if (codes) validateExitCodes(codes, names);
    for (const condition of rule.each('onPodConditions')) {
      condition.required('type')?.check(qualifiedNameProblem);
      condition.at('status').oneOf(['True', 'False', 'Unknown']);
    }
  }
}

export function validateSuccessPolicy(spec: Field<JobSpec>): void {
  const policy = spec.given('successPolicy');
  const { completions } = spec.value;
  if (!policy || completions === undefined) return;
  policy.required('rules')?.check(atMostTwenty);
  for (const rule of policy.each('rules')) {
    const indexes = rule.given('succeededIndexes')?.check(atMostBytes(64 * 1024));
    const count = rule.given('succeededCount')?.check(notNegative).check(atMost(completions, 'completions'));
    if (!indexes && !count) rule.invalid('needs succeededIndexes or succeededCount');
    if (!indexes) continue;
    const listed = countIndexes(indexes.value, completions);
    if (listed === undefined)
      indexes.invalid(`must list indexes below ${completions} in rising order, such as "0,2-4"`);
    else count?.check(atMost(listed, 'listed indexes'));
  }
}

function validateExitCodes(
  codes: Field<PodFailurePolicyOnExitCodesRequirement>,
  containers: ReadonlySet<string>,
): void {
  const { operator, values = [] } = codes.value;
  codes.at('operator').oneOf(['In', 'NotIn']);
  codes.given('containerName')?.refersTo(containers, 'container of the template');
  codes.required('values')?.check(atMostItems(255));
  if (values.some((code, i) => code < (values[i - 1] ?? code))) codes.at('values').invalid('must be in rising order');
  const seen = new Set();
  for (const code of codes.each('values')) {
    code.uniqueIn(seen);
    if (code.value === 0 && operator === 'In') code.invalid('means success, so it cannot be used with In');
  }
}

function countIndexes(text: string, completions: number): number | undefined {
  let [count, previous] = [0, -1];
  for (const range of text ? text.split(',') : []) {
    const [, first, last] = /^(\+?\d+)(?:-(\+?\d+))?$/.exec(range) ?? [];
    const [start, end] = [Number(first), Number(last ?? first)];
    if (!(previous < start && end < completions) || (last !== undefined && start >= end)) return undefined;
    [count, previous] = [count + end - start + 1, end];
  }
  return count;
}
