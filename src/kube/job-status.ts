import type { Job } from './generated/types.js';

export const hasJobCondition = ({ status }: Job, wanted: 'Complete' | 'Failed'): boolean =>
  status?.conditions?.some(({ type, status }) => type === wanted && status === 'True') ?? false;

export const isJobOver = (job: Job): boolean => hasJobCondition(job, 'Complete') || hasJobCondition(job, 'Failed');

/** How many pods the Job would have running now. One without `completions` starts no more after its first success. */
export function podsWantedBy(job: Job): number {
  const { parallelism = 1, completions, suspend } = job.spec ?? {};
  const succeeded = job.status?.succeeded ?? 0;
  if (suspend || isJobOver(job)) return 0;
  if (completions === undefined) return succeeded ? 0 : parallelism;
  return Math.max(0, Math.min(parallelism, completions - succeeded));
}
