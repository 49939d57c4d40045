import type { Command } from 'commander';
import { storedWorkloads } from '../../compile/stored-workloads.js';
import { counted, listInWords } from '../../findings/wording.js';
import { removeWorkloads, resourcesLeftUnused } from '../../project/remove-workloads.js';
import { readState } from '../../project/state-store.js';
import { inertLine } from '../../report/terminal-text.js';
import { type CommandContext, examples } from '../command.js';
import { confirm } from '../confirm.js';
import { defineList } from '../list-command.js';

interface RemoveFlags {
  yes?: boolean;
  keepState?: boolean;
  dryRun?: boolean;
}

export function define(command: Command, context: CommandContext): void {
  command
    .description('list or remove the workloads that the project remembers')
    .addHelpText('after', examples('podwright workloads list'));
  defineList(command, context.terminal, 'list the workloads, with their files and resources', () => {
    const workloads = storedWorkloads(readState('.'));
    return workloads.map(({ name, file = '', resources }) => ({
      Name: name,
      File: file,
      Resources: resources,
    }));
  });
  command
    .command('remove')
    .description('forget workloads and, once you agree, the state of the resources that only they use')
    .argument('<NAME...>', 'as "workloads list" shows it')
    .option('-y, --yes', 'drop that state without asking')
    .option('--keep-state', 'keep that state, so that the workload would come back with the same passwords')
    .option('--dry-run', 'only say what would go')
    .addHelpText(
      'after',
      examples('podwright workloads remove hello-world --dry-run', 'podwright workloads remove hello-world'),
    )
    .action((names: string[], flags: RemoveFlags) => remove(names, flags, context));
}

async function remove(names: string[], flags: RemoveFlags, { terminal, exitWith }: CommandContext): Promise<void> {
  const unused = resourcesLeftUnused('.', names);
  const dropped = flags.keepState ? [] : unused;
  const effect = dropped.length
    ? `drops the state of ${counted(dropped.length, 'resource')}, passwords included:`
    : "drops no resource's state.";
  const lines = [`Removing ${listInWords(names)} ${effect}`, ...dropped.map((uid) => `  ${uid}`)];
  terminal.print(`${lines.map(inertLine).join('\n')}\n`);
  if (flags.dryRun) return;
  if (dropped.length && !flags.yes && !(await confirm('Drop it for good?'))) {
    terminal.log('Nothing was removed.');
    exitWith(1);
    return;
  }
  await removeWorkloads('.', names, dropped);
  terminal.log('Removed. Run "podwright generate" to update the output; objects in a cluster are yours to delete.');
}
