import { getSystemErrorMap } from 'node:util';
import { type Finding, formatLocation } from './finding.js';

/** The user's input is wrong. The command line prints the findings and exits 1. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly findings: readonly Finding[];

  constructor(findings: readonly Finding[]) {
    super(findings.map((finding) => [formatLocation(finding), finding.message].filter(Boolean).join(': ')).join('\n'));
    this.findings = findings;
  }

  static of(problem: Omit<Finding, 'severity'>): InputError {
    return new InputError([{ severity: 'error', ...problem }]);
  }
}

/** podwright could not do its job: a bad flag, a full disk, an unreachable cluster. The command line exits 2. */
export class OperationError extends Error {
  override readonly name: string = 'OperationError';
  readonly help: string | undefined;

  constructor(message: string, { help, cause }: { help?: string; cause?: unknown } = {}) {
    super(message, { cause });
    this.help = help;
  }
}

export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

/** Node's name for a failure, such as `ENOENT`; empty if it has none. */
export const codeOf = (thrown: unknown): string => String((thrown as NodeJS.ErrnoException | undefined)?.code ?? '');

/** `permission denied`, without the system call and the path that Node adds. */
export function reasonOf(thrown: unknown): string {
  const errno = (thrown as NodeJS.ErrnoException | undefined)?.errno;
  return (errno && getSystemErrorMap().get(errno)?.[1]) || messageOf(thrown);
}
