import type { Command } from 'commander';
import type { Terminal } from './terminal.js';

/** 0: success. 1: the input is wrong or the verdict is bad. 2: podwright could not do its job. */
export type ExitCode = 0 | 1 | 2;

export interface CommandContext {
  terminal: Terminal;
  /** Sets the exit code, which is 0 otherwise. Throwing `InputError` gives 1, and `OperationError` gives 2. */
  exitWith(code: ExitCode): void;
}

/** What each file in `commands/` exports: it gives the named, empty command its flags, help and action. */
export interface CommandModule {
  define(command: Command, context: CommandContext): void;
}

/** The "Examples" section of a command's help. */
export function examples(...commandLines: string[]): string {
  return `\nExamples:\n${commandLines.map((line) => `  ${line}`).join('\n')}`;
}

/** The parser of a flag that may repeat. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
