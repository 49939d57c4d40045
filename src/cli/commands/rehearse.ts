import { type Command, InvalidArgumentError, Option } from 'commander';
import { configuredOptions } from '../../check/configured-options.js';
import type { Manifest } from '../../check/manifest.js';
import { InputError, OperationError } from '../../findings/errors.js';
import { readConfig } from '../../project/config.js';
import { readInputFiles } from '../../project/input-files.js';
import { DEFAULT_RUNS, type RehearseOptions } from '../../rehearse/options.js';
import type { Rehearsal, ScenarioName } from '../../rehearse/record.js';
import { rehearse } from '../../rehearse/rehearse.js';
import { SCENARIO_NAMES } from '../../rehearse/scenarios.js';
import { type RehearseResult, rehearseResultOf } from '../../report/rehearsals-json.js';
import { alignColumns, inertLine } from '../../report/terminal-text.js';
import { type CommandContext, examples, repeated } from '../command.js';
import { readManifestInput, requireManifests } from '../manifest-input.js';
import { featureGatesFlag, kubernetesVersionFlag } from '../server-flags.js';
import type { Terminal } from '../terminal.js';

type SameAsOptions = 'nodes' | 'zones' | 'replicas' | 'runs' | 'seed' | 'engine' | 'namespace';

interface Flags extends Pick<RehearseOptions, SameAsOptions | 'kubernetesVersion' | 'featureGates'> {
  format: 'text' | 'json';
  scenario?: ScenarioName[];
  cluster?: string[];
  from?: string[];
  node?: string[];
  zone?: string;
}

export function define(command: Command, context: CommandContext): void {
  const runs = `${DEFAULT_RUNS.embedded}, or ${DEFAULT_RUNS.kubernetes} with --engine kubernetes`;
  command
    .description('Play a deployment, a rollout, drains and zone outages, and see what survives')
    .argument('[path...]', 'files, folders, or - for standard input (default: the last output of generate)')
    .option('--scenario <name>', `${SCENARIO_NAMES.join(', ')}; may repeat (default: all but scale)`, listed)
    .option('--cluster <file>', 'Nodes, and whatever already runs on them; may repeat', repeated)
    .option('--nodes <count>', 'nodes in the cluster (default: enough for the manifests)', wholeNumber)
    .option('--zones <count>', 'zones in the cluster (default: 3)', wholeNumber)
    .option('--from <path>', 'rollout: what runs now; may repeat (default: the same manifests, restarted)', repeated)
    .option('--node <name>', 'drain: may repeat, drained together (default: each node in turn)', repeated)
    .option('--zone <name>', 'zone-outage: the zone that fails (default: each zone in turn)')
    .option('--replicas <size>', 'scale: as in Deployment/web=9; may repeat', sizes)
    .option('--runs <count>', `runs of each scenario (default: ${runs})`, wholeNumber)
    .option('--seed <number>', 'the seed of the first run (default: 1)', wholeNumber)
    .addOption(new Option('--engine <engine>', 'what plays it').choices(Object.keys(DEFAULT_RUNS)).default('embedded'))
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json']).default('text'))
    .option('-n, --namespace <name>', 'where objects that name no namespace go (default: default)')
    .addOption(kubernetesVersionFlag())
    .addOption(featureGatesFlag())
    .addHelpText(
      'after',
      examples(
        'podwright rehearse k8s/',
        'podwright rehearse new.yaml --scenario rollout --from old.yaml',
        'podwright rehearse --cluster snapshot.yaml --scenario drain --node node-1 --node node-2',
        'podwright rehearse k8s/ --scenario scale --replicas Deployment/web=3 --runs 200',
      ),
    )
    .action((paths: string[], flags: Flags) => run(paths, flags, context));
}

async function run(paths: string[], flags: Flags, { terminal, exitWith }: CommandContext): Promise<void> {
  const printJson = (result: RehearseResult): void => terminal.print(`${JSON.stringify(result, null, 2)}\n`);
  if ([paths, flags.from, flags.cluster].filter((each) => each?.includes('-')).length > 1) {
    throw new OperationError('standard input can be read only once', { help: 'Give "-" in one place.' });
  }
  try {
    const manifests = await manifestsAt(paths, flags, terminal);
    const { script, rehearsals, notes } = await rehearse(manifests, await optionsFrom(flags, terminal));
    if (flags.format === 'json') {
      printJson(rehearseResultOf(notes, rehearsals, script.clusterDescription));
    } else {
      terminal.findings(notes);
      terminal.print(
        `Rehearsed on ${inertLine(script.clusterDescription)}.\n${alignColumns(rehearsals.map(summaryOf))}`,
      );
    }
    if (rehearsals.some(({ runs }) => runs.some(({ outcome }) => outcome === 'stuck'))) exitWith(1);
  } catch (error) {
    if (!(error instanceof InputError) || flags.format !== 'json') throw error;
    printJson(rehearseResultOf(error.findings, []));
    exitWith(1);
  }
}

/** A snapshot is enough to rehearse on, so outside a project it needs no manifests. */
async function manifestsAt(paths: string[], flags: Flags, terminal: Terminal): Promise<Manifest[]> {
  if (paths.length || !flags.cluster) return requireManifests(paths, terminal);
  const { manifests, findings } = await readManifestInput(paths, terminal);
  if (findings.some(({ rule, file }) => rule !== 'no-output' || file)) throw new InputError(findings);
  return manifests;
}

/** Flags over `podwright.yaml`. */
async function optionsFrom(flags: Flags, terminal: Terminal): Promise<RehearseOptions> {
  const { nodes, zones, replicas, runs, seed, engine } = flags;
  const configured = configuredOptions(readConfig(), readInputFiles);
  return {
    ...configured,
    ...{ nodes, zones, replicas, runs, seed, engine },
    kubernetesVersion: flags.kubernetesVersion ?? configured.kubernetesVersion,
    featureGates: { ...configured.featureGates, ...flags.featureGates },
    namespace: flags.namespace ?? configured.namespace,
    scenarios: flags.scenario,
    cluster: flags.cluster && (await requireManifests(flags.cluster, terminal)),
    from: flags.from && (await requireManifests(flags.from, terminal)),
    drainedNodes: flags.node,
    failedZone: flags.zone,
    onProgress: ({ scenario, subject = '' }, done, total) =>
      terminal.progress(`${done}/${total} runs: ${scenario} ${subject}`),
  };
}

function summaryOf({ scenario, subject = '', runs }: Rehearsal): string[] {
  const stuck = runs.filter(({ outcome }) => outcome === 'stuck').length;
  return [scenario, inertLine(subject), stuck ? `stuck in ${stuck} of ${runs.length}` : 'completed'];
}

const listed = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(',')];

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function sizes(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, workload, size] = /^([^=]+\/[^=]+)=(\d+)$/.exec(text) ?? [];
  if (!workload) throw new InvalidArgumentError('Write it as in Deployment/web=9.');
  return { ...earlier, [workload]: Number(size) };
}
