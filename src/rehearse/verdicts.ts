import type { Verdict } from './verdict.js';
import { belowMinimum } from './verdicts/below-minimum.js';
import { blockedDrain } from './verdicts/blocked-drain.js';
import { downtime } from './verdicts/downtime.js';
import { livelock } from './verdicts/livelock.js';
import { noRecovery } from './verdicts/no-recovery.js';
import { podsRefused } from './verdicts/pods-refused.js';
import { shortOfPods } from './verdicts/short-of-pods.js';
import { skew } from './verdicts/skew.js';
import { stuckRollout } from './verdicts/stuck-rollout.js';
import { unschedulable } from './verdicts/unschedulable.js';

/** Where several see one cause, the first of them reports it. */
export const VERDICTS: readonly Verdict[] = [
  livelock,
  podsRefused,
  unschedulable,
  blockedDrain,
  stuckRollout,
  noRecovery,
  shortOfPods,
  downtime,
  belowMinimum,
  skew,
];
