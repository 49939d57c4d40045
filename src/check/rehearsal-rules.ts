/** The rules of `rehearse`. They are named here because one annotation grades the rules of both commands. */
export const REHEARSAL_RULES = [
  'livelock',
  'pods-refused',
  'unschedulable',
  'blocked-drain',
  'stuck-rollout',
  'no-recovery',
  'short-of-pods',
  'downtime',
  'below-minimum',
  'skew',
  'not-modelled',
] as const;

export type RehearsalRule = (typeof REHEARSAL_RULES)[number];
