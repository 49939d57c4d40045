import { check } from '../../check/check.js';
import { configuredOptions } from '../../check/configured-options.js';
import type { Manifest } from '../../check/manifest.js';
import type { CheckOptions } from '../../check/options.js';
import { executeSteps } from '../../cluster/kubernetes/apply/execute.js';
import { Inventory } from '../../cluster/kubernetes/apply/inventory.js';
import { NAMESPACE_TIER, tierOf } from '../../cluster/kubernetes/apply/order.js';
import { type Problem, planApply, type Step } from '../../cluster/kubernetes/apply/plan.js';
import { findLeftovers, type Leftover, type PruneConsent } from '../../cluster/kubernetes/apply/prune.js';
import { waitForRollouts } from '../../cluster/kubernetes/apply/wait.js';
import { hasCode } from '../../cluster/kubernetes/client/api-error.js';
import { Discovery } from '../../cluster/kubernetes/client/discovery.js';
import type { ConnectionFlags } from '../../cluster/kubernetes/client/kubeconfig.js';
import { InputError } from '../../findings/errors.js';
import { isError } from '../../findings/finding.js';
import { counted } from '../../findings/wording.js';
import { supportedMinorOf } from '../../kube/versions.js';
import { readConfig } from '../../project/config.js';
import { projectName } from '../../project/identity.js';
import { readInputFiles } from '../../project/input-files.js';
import { readOutputRecord } from '../../project/output-record.js';
import { secretValuesOf } from '../../project/secret-values.js';
import { type ClusterAccess, connect } from '../cluster-access.js';
import type { ExitCode } from '../command.js';
import { confirm } from '../confirm.js';
import { requireManifests } from '../manifest-input.js';
import type { Terminal } from '../terminal.js';
import { ApplyReport } from './report.js';

export interface ApplyFlags extends ConnectionFlags, PruneConsent {
  dryRun?: boolean;
  wait?: boolean;
  timeout: number;
  forceConflicts?: boolean;
  prune?: boolean;
  project?: string;
  yes?: boolean;
}

interface Session extends ClusterAccess {
  flags: ApplyFlags;
  project: string;
  inventory: Inventory;
  report: ApplyReport;
}

export async function runApply(paths: readonly string[], flags: ApplyFlags, terminal: Terminal): Promise<ExitCode> {
  const configured = configuredOptions(readConfig(), readInputFiles);
  const manifests = await requireManifests(paths, terminal);
  const access = await connect({ ...flags, namespace: flags.namespace ?? configured.namespace }, terminal);
  const project = flags.project ?? projectName('.');
  const inventory = new Inventory(access.client, project, access.namespace);
  const generated = readOutputRecord('.');
  const report = new ApplyReport(terminal, manifests, generated ? secretValuesOf(generated) : []);
  const session = { ...access, flags, project, inventory, report };

  requireSound(manifests, configured, access, terminal);
  const { steps, leftovers } = await plan(session, manifests);
  report.plan(steps, leftovers, project);
  const doomed = leftovers.filter(({ spared }) => !spared);
  if (flags.dryRun) {
    report.diff(steps, doomed);
    return 0;
  }
  const changes = steps.filter(({ action }) => action !== 'keep').length;
  const pruning = doomed.length ? ` and prune ${doomed.length}` : '';
  const question = `Apply ${counted(changes, 'object')}${pruning} on ${access.title}?`;
  if (changes + doomed.length > 0 && !flags.yes && !(await confirm(question))) {
    terminal.log('Nothing was changed.');
    return 1;
  }
  await apply(session, steps);
  // Old pods may need what is to be pruned until the rollouts are over.
  if (flags.wait && !(await wait(session, steps, doomed))) return 1;
  if (flags.prune) await prune(session, steps, leftovers);
  report.summary(steps, doomed);
  return 0;
}

function requireSound(
  manifests: readonly Manifest[],
  configured: CheckOptions,
  access: ClusterAccess,
  terminal: Terminal,
): void {
  const findings = check(manifests, {
    ...configured,
    kubernetesVersion: supportedMinorOf(access.version) ? access.version : configured.kubernetesVersion,
    namespace: access.namespace,
  });
  // Notes are about what an offline check cannot know, and the server is about to be asked.
  const worthShowing = findings.filter(({ severity }) => severity !== 'note');
  if (findings.some(isError)) throw new InputError(worthShowing);
  terminal.findings(worthShowing);
}

async function plan(
  session: Session,
  manifests: readonly Manifest[],
): Promise<{ steps: Step[]; leftovers: Leftover[] }> {
  const { client, flags, project, namespace, inventory, report } = session;
  const discovery = new Discovery(client);
  const objects = manifests.map(({ object }) => object);
  const isNamespaceBinding = flags.namespace !== undefined;
  const options = { ...flags, project, namespace, isNamespaceBinding };
  const { steps, problems } = await planApply(client, discovery, objects, options);
  if (problems.length) throw new InputError(report.findingsOf(problems));
  const wanted = steps.map(({ object }) => object);
  const leftovers = flags.prune ? await findLeftovers(client, discovery, { ...options, inventory, wanted }) : [];
  return { steps, leftovers };
}

/** The inventory is written as soon as its namespace can exist, so that even an apply that fails can be pruned. */
async function apply({ client, inventory, report, flags }: Session, steps: readonly Step[]): Promise<void> {
  const applied = new Set<Step>();
  const execute = async (due: readonly Step[]): Promise<void> => {
    const problems: Problem[] = await executeSteps(client, due, (step) => {
      applied.add(step);
      report.applied(step);
    });
    if (problems.length) throw new InputError(report.findingsOf(problems));
  };
  try {
    await execute(steps.filter(({ object }) => tierOf(object) === NAMESPACE_TIER));
    await inventory.add(steps.map(({ object }) => object)).catch((error: unknown) => {
      if (flags.prune || !hasCode(error, 403, 404)) throw error;
      report.unrecorded(error);
    });
    await execute(steps.filter(({ object }) => tierOf(object) !== NAMESPACE_TIER));
  } catch (error) {
    report.cutShort(applied.size, steps.filter(({ action }) => action !== 'keep').length);
    throw error;
  }
}

async function wait(session: Session, steps: readonly Step[], doomed: readonly Leftover[]): Promise<boolean> {
  const { client, project, flags, report } = session;
  const stuck = await waitForRollouts(client, steps, {
    project,
    timeoutSeconds: flags.timeout,
    onProgress: (waiting) => report.waiting(waiting),
    onDone: (step) => report.rolledOut(step),
    onSlow: (slow) => report.slow(slow),
  });
  if (stuck.length) report.stuck(stuck, doomed);
  return !stuck.length;
}

async function prune(
  { client, inventory, report }: Session,
  steps: readonly Step[],
  leftovers: readonly Leftover[],
): Promise<void> {
  for (const { resource, object } of leftovers.filter(({ spared }) => !spared)) {
    await client.delete(resource, object, { propagationPolicy: 'Background' });
    report.pruned(object);
  }
  await inventory.keepOnly([...steps, ...leftovers.filter(({ spared }) => spared)].map(({ object }) => object));
}
