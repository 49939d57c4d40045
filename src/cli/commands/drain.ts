import { type Command, InvalidArgumentError } from 'commander';
import type { LabelSelector } from '../../kube/generated/types.js';
import { isEmptySelector, parseSelector } from '../../kube/selector.js';
import { addConnectionFlags, duration } from '../cluster-access.js';
import { type CommandContext, examples } from '../command.js';
import { type DrainFlags, runDrain } from '../drain/run.js';

export function define(command: Command, { terminal, exitWith }: CommandContext): void {
  addConnectionFlags(command)
    .summary('empty nodes of a real cluster, within its disruption budgets')
    .description(
      'Rehearse a drain on a snapshot, and stop if it could not finish. Otherwise cordon the nodes and empty them ' +
        'together, through the eviction API alone. The cordons stay on.',
    )
    .argument('[NODE...]', 'the nodes to drain')
    .option('-l, --selector <selector>', 'drain the nodes with these labels instead', selector)
    .option('--ignore-daemonsets', "leave DaemonSets' pods where they are, instead of refusing")
    .option('--delete-emptydir-data', 'evict pods with emptyDir volumes, whose data is lost')
    .option('--force', 'evict pods that no controller will replace')
    .option('--pod-selector <selector>', 'evict only the pods with these labels', selector)
    .option('--grace-period <seconds>', "the time each pod gets to stop; negative for the pod's own", integer)
    .option('--skip-wait-for-delete-timeout <seconds>', 'do not wait for pods this long overdue to go', integer)
    .option('--timeout <duration>', 'give up after this long (default: never)', duration)
    .option('--skip-rehearsal', 'start without rehearsing')
    .option('--dry-run', 'rehearse and list the pods, and change nothing')
    .option('-y, --yes', 'do not ask')
    .addHelpText(
      'after',
      examples(
        'podwright drain node-1 node-2 --ignore-daemonsets --dry-run',
        'podwright drain --selector pool=old --ignore-daemonsets --delete-emptydir-data --timeout 30m --yes',
      ),
    )
    .action(async (nodes: string[], flags: DrainFlags) => {
      if (nodes.length > 0 === (flags.selector !== undefined)) command.error('error: give either nodes or --selector');
      exitWith(await runDrain(flags.selector ?? nodes, flags, terminal));
    });
}

function selector(text: string): LabelSelector {
  const parsed = parseSelector(text);
  if ('problem' in parsed) throw new InvalidArgumentError(`${parsed.problem}.`);
  // An unset shell variable must not pick every node.
  if (isEmptySelector(parsed.selector)) throw new InvalidArgumentError('It is empty.');
  return parsed.selector;
}

function integer(text: string): number {
  if (!/^-?\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of seconds.');
  return Number(text);
}
