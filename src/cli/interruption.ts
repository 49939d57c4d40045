import { OperationError } from '../findings/errors.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** While `work` runs, Ctrl-C aborts `end` instead of the process, so that it can say how far it got. A second one kills. */
export async function interruptibly<Result>(
  what: string,
  end: AbortController,
  work: () => Promise<Result>,
): Promise<Result> {
  const interrupt = (): void => end.abort(new OperationError(`${what} was interrupted`));
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
