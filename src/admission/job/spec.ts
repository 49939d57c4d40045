import type { JobSpec } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { atMost, notNegative } from '../formats/numbers.js';
import { atMostBytes, domainPrefixedPath } from '../formats/text.js';
import { dropGatedFields, gatedFields } from '../gated-fields.js';
import { validateTemplate } from '../pod/template.js';
import { validateFailurePolicy, validateSuccessPolicy } from './policies.js';

const GATED = gatedFields({
  JobBackoffLimitPerIndex: 'backoffLimitPerIndex|maxFailedIndexes',
  JobPodFailurePolicy: 'podFailurePolicy',
  JobPodReplacementPolicy: 'podReplacementPolicy',
  JobSuccessPolicy: 'successPolicy',
});
const GATED_ON_CREATION = gatedFields({ JobManagedBy: 'managedBy' });
const COUNTS = [
  'parallelism',
  'completions',
  'activeDeadlineSeconds',
  'backoffLimit',
  'ttlSecondsAfterFinished',
  'backoffLimitPerIndex',
  'maxFailedIndexes',
] as const;
const MANY_INDEXES = 100_000;
const MAX_WITH_MANY_INDEXES = 10_000;

export function defaultFailurePolicy({ podFailurePolicy }: JobSpec): void {
  for (const rule of podFailurePolicy?.rules ?? []) {
    for (const condition of rule.onPodConditions ?? []) condition.status ||= 'True';
  }
}

/** A CronJob keeps these fields whatever the gates say; only the Jobs that it makes lose them. */
export function dropGatedJobFields(spec: Field<JobSpec>, isUpdate: boolean): void {
  dropGatedFields(spec, GATED);
  if (!isUpdate) dropGatedFields(spec, GATED_ON_CREATION);
  const policy = spec.value.podFailurePolicy;
  if (policy?.rules && !spec.server.isOn('JobBackoffLimitPerIndex')) {
    policy.rules = policy.rules.filter(({ action }) => action !== 'FailIndex');
  }
}

export function validateJobSpec(spec: Field<JobSpec>): void {
  const { completionMode, podFailurePolicy } = spec.value;
  for (const count of COUNTS) spec.given(count)?.check(notNegative);
  spec.given('managedBy')?.check(domainPrefixedPath).check(atMostBytes(63));
  spec.given('completionMode')?.oneOf(['NonIndexed', 'Indexed']);
  if (spec.given('maxFailedIndexes') && !spec.given('backoffLimitPerIndex'))
    spec.at('backoffLimitPerIndex').missing('beside maxFailedIndexes');
  if (completionMode === 'Indexed') validateIndexes(spec);
  else {
    for (const name of ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'] as const) {
      spec.given(name)?.forbidden('unless completionMode is Indexed');
    }
  }

  const template = spec.or('template', {});
  validateTemplate(template);
  const [restart, replacement] = [template.or('spec', {}).at('restartPolicy'), spec.given('podReplacementPolicy')];
  if (podFailurePolicy) {
    validateFailurePolicy(spec);
    restart.oneOf(['Never'], 'in a Job with a podFailurePolicy');
    replacement?.oneOf(['Failed'], 'in a Job with a podFailurePolicy');
  } else {
    restart.oneOf(['OnFailure', 'Never'], 'in a Job');
    replacement?.oneOf(['Failed', 'TerminatingOrFailed']);
  }
}

function validateIndexes(spec: Field<JobSpec>): void {
  const { completions, backoffLimitPerIndex } = spec.value;
  const [parallelism, maxFailed] = [spec.given('parallelism'), spec.given('maxFailedIndexes')];
  if (completions === undefined) spec.at('completions').missing('when completionMode is Indexed');
  else maxFailed?.check(atMost(completions, 'completions'));
  const hasMany = (completions ?? 0) > MANY_INDEXES && backoffLimitPerIndex !== undefined;
  const when = hasMany ? `with backoffLimitPerIndex and over ${MANY_INDEXES} completions` : 'in an Indexed Job';
  for (const count of [parallelism, maxFailed])
    count?.check(atMost(hasMany ? MAX_WITH_MANY_INDEXES : MANY_INDEXES, when));
  if (hasMany && !maxFailed) spec.at('maxFailedIndexes').missing(when);
  validateSuccessPolicy(spec);
}
