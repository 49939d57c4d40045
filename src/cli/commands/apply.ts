import { type Command, Option } from 'commander';
import { type ApplyFlags, runApply } from '../apply/run.js';
import { addConnectionFlags, dnsLabel, duration } from '../cluster-access.js';
import { type CommandContext, examples } from '../command.js';

const DEFAULT_TIMEOUT = '10m';

export function define(command: Command, { terminal, exitWith }: CommandContext): void {
  const pruning = (flag: string, description: string): Option => new Option(flag, description).implies({ prune: true });
  addConnectionFlags(command)
    .summary('check manifests, then apply them to a real cluster')
    .description(
      'Check manifests, try each on the server, then apply them server-side in dependency order. Nothing is changed ' +
        'unless all pass.',
    )
    .argument('[PATH...]', 'files, folders, or - for standard input (default: the last output of generate)')
    .option('-n, --namespace <name>', 'the namespace of objects that name none', dnsLabel)
    .option('--dry-run', 'show the diff, and change nothing')
    .option('--wait', 'follow the rollouts, and say why one is stuck')
    .addOption(
      new Option('--timeout <duration>', 'how long to wait; 0 is for ever')
        .argParser(duration)
        .default(duration(DEFAULT_TIMEOUT), DEFAULT_TIMEOUT),
    )
    .option('--force-conflicts', 'take over fields that others manage')
    .option('--prune', 'remove what this project applied before and no longer has')
    .addOption(pruning('--prune-claims', 'also prune PersistentVolumeClaims and PersistentVolumes'))
    .addOption(pruning('--prune-namespaces', 'also prune Namespaces, with all that is in them'))
    .addOption(pruning('--prune-crds', 'also prune CustomResourceDefinitions, with all objects of their kinds'))
    .option(
      '--project <name>',
      'the name that marks these objects, which are all of that project (default: from their repository and folder)',
      dnsLabel,
    )
    .option('-y, --yes', 'do not ask')
    .addHelpText(
      'after',
      examples(
        'podwright apply --dry-run',
        'podwright apply --context prod --wait --prune',
        'helm template shop ./chart --no-hooks | podwright apply - --project shop --namespace shop --yes',
      ),
    )
    .action(async (paths: string[], flags: ApplyFlags) => exitWith(await runApply(paths, flags, terminal)));
}
