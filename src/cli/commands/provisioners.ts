import type { Command } from 'commander';
import { type Provisioner, parseProvisioners } from '../../compile/provision/provisioner.js';
import { InputError } from '../../findings/errors.js';
import { didYouMean } from '../../findings/wording.js';
import { compareBytes, valueAt } from '../../kube/json.js';
import { readProvisionerFiles } from '../../project/provisioner-files.js';
import { requireState } from '../../project/state-store.js';
import { inert, inertLine } from '../../report/terminal-text.js';
import { writeYaml } from '../../yaml/write.js';
import { type CommandContext, examples } from '../command.js';
import { defineList } from '../list-command.js';

/** With the text of the file that holds it. */
type Loaded = Provisioner & { text: string };

export function define(command: Command, { terminal }: CommandContext): void {
  command.description("show the project's provisioners").addHelpText('after', examples('podwright provisioners list'));
  defineList(command, terminal, 'list the provisioners by type; of one type, the first that matches is used', () => {
    const byType = loadProvisioners().sort((left, right) => compareBytes(left.type, right.type));
    return byType.map(rowOf);
  });
  command
    .command('show')
    .description('print the provisioners of a type, to read or to copy')
    .argument('<TYPE>', 'a resource type')
    .addHelpText('after', examples('podwright provisioners show topology-spread > .score-k8s/00-spread.podwright.yaml'))
    .action((type: string) => terminal.print(provisionersOf(type).map(textOf).join('\n')));
}

function loadProvisioners(): Loaded[] {
  requireState('.');
  return readProvisionerFiles('.').flatMap((file) =>
    parseProvisioners(file).map((each) => ({ ...each, text: file.text })),
  );
}

function rowOf(provisioner: Provisioner): Record<string, string | string[]> {
  return {
    Type: provisioner.type,
    Class: provisioner.class ?? '(any)',
    Params: provisioner.supportedParams.toSorted(compareBytes),
    Outputs: provisioner.expectedOutputs.toSorted(compareBytes),
    Description: provisioner.description,
  };
}

function provisionersOf(type: string): Loaded[] {
  const all = loadProvisioners();
  const matching = all.filter((provisioner) => provisioner.type === type);
  if (matching.length) return matching;
  const types = all.map((provisioner) => provisioner.type);
  const help = didYouMean(type, types) ?? 'Run "podwright provisioners list" to see the types.';
  throw InputError.of({ rule: 'no-provisioner', message: `no provisioner has the type "${type}"`, help });
}

/** As it was written, comments included, where its lines can stand alone; otherwise written anew. */
function textOf({ document, index, text }: Loaded): string {
  const { file = '', line = 1 } = document.locate([index]);
  const lines = text.split(/\r\n?|\n/).slice(line - 1);
  const length = lines.findIndex((each, at) => at > 0 && /^[^\s#]/.test(each));
  const written = `${lines
    .slice(0, length < 0 ? undefined : length)
    .join('\n')
    .replace(/(\n(#.*)?)+$/, '')}\n`;
  const standsAlone = written.startsWith('- ') && !/[:-] \*[\w-]+$/m.test(written);
  const body = standsAlone ? written : writeYaml([valueAt(document.value, [index]) ?? null]);
  return `# ${inertLine(file)}, from line ${line}\n${inert(body)}`;
}
