import type { CronJob, CronJobSpec } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { notNegative } from '../formats/numbers.js';
import { cronSchedule, timeZone } from '../formats/schedule.js';
import { defaultFailurePolicy, validateJobSpec } from '../job/spec.js';
import type { KindRules } from '../kind-rules.js';
import { expectedName } from '../metadata.js';
import { prepareTemplate } from '../pod/template.js';
import { ensureSpec } from '../workload.js';

/** Each Job's name adds 11 characters, and must fit in a label. */
const MAX_NAME_LENGTH = 52;

export const cronJob: KindRules<CronJob> = {
  prepare(object) {
    const spec = ensureSpec(object);
    spec.value.concurrencyPolicy ||= 'Allow';
    spec.value.suspend ??= false;
    spec.value.successfulJobsHistoryLimit ??= 3;
    spec.value.failedJobsHistoryLimit ??= 1;
    spec.value.jobTemplate ??= {};
    const jobSpec = ensureSpec(spec.or('jobTemplate', {}));
    if (object.server.minor >= 34) defaultFailurePolicy(jobSpec.value);
    prepareTemplate(jobSpec);
  },

  validate(object, stored) {
    const name = object.at('metadata').at('name').withValue(expectedName(object.value.metadata));
    if (name.value.length > MAX_NAME_LENGTH) {
      name
        .ratcheted()
        .invalid(`must be no more than ${MAX_NAME_LENGTH} characters in a CronJob, but has ${name.value.length}`);
    }
    const spec = object.or('spec', {});
    validateSchedule(spec, stored?.spec);
    spec.at('concurrencyPolicy').oneOf(['Allow', 'Forbid', 'Replace']);
    for (const count of ['startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit'] as const) {
      spec.given(count)?.check(notNegative);
    }
    const jobSpec = spec.or('jobTemplate', {}).or('spec', {});
    validateJobSpec(jobSpec);
    jobSpec.given('selector')?.forbidden('in a CronJob');
    jobSpec.filled('manualSelector')?.forbidden('in a CronJob');
  },
};

function validateSchedule(spec: Field<CronJobSpec>, before: CronJobSpec | undefined): void {
  if (spec.value.timeZone !== before?.timeZone) spec.given('timeZone')?.check(timeZone);
  const schedule = spec.required('schedule');
  if (!schedule?.value.includes('TZ')) schedule?.check(cronSchedule);
  else if (before?.schedule?.includes('TZ') && spec.value.timeZone === undefined) {
    schedule.check((text) => cronSchedule(text.replace(/^(?:CRON_)?TZ=\S* +/, '')));
  } else schedule.invalid('must not name a time zone', 'Move it to the timeZone field.');
}
