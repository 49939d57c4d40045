import type { Command } from 'commander';
import { resourceOrder } from '../../compile/stored-workloads.js';
import { InputError } from '../../findings/errors.js';
import { didYouMean } from '../../findings/wording.js';
import { compareBytes, getOwn, isObject, type Json, type JsonObject, sortedEntries } from '../../kube/json.js';
import { readState } from '../../project/state-store.js';
import { thisMachine } from '../../project/template-world.js';
import { jsonText } from '../../report/json-text.js';
import { writeYaml } from '../../yaml/write.js';
import { type CommandContext, examples } from '../command.js';
import { defineList } from '../list-command.js';

export function define(command: Command, { terminal }: CommandContext): void {
  command.description('show the provisioned resources').addHelpText('after', examples('podwright resources list'));
  defineList(command, terminal, 'list the resources in use, and the names of their outputs', () => {
    const state = readState('.');
    return resourceOrder(state).map((UID) => ({
      UID,
      Outputs: Object.keys(getOwn(state.score.resources, UID)?.outputs ?? {}).sort(compareBytes),
    }));
  });
  command
    .command('get-outputs')
    .description("print a resource's outputs, secrets included")
    .argument('<UID>', 'TYPE.CLASS#ID, as "resources list" shows it')
    .option('-f, --format <format>', 'json, yaml, or a Go template over the outputs', 'json')
    .addHelpText('after', examples("podwright resources get-outputs 'dns.default#hello-world.dns' -f '{{ .host }}'"))
    .action(async (uid: string, { format }: { format: string }) => {
      terminal.print(await outputsAsText(outputsOf(uid), format));
    });
}

function outputsOf(uid: string): JsonObject {
  const { resources } = readState('.').score;
  const resource = getOwn(resources, uid);
  if (resource) return resource.outputs ?? {};
  const help = didYouMean(uid, Object.keys(resources)) ?? 'Run "podwright resources list" to see them.';
  throw InputError.of({ rule: 'unknown-resource', message: `there is no resource "${uid}"`, help });
}

async function outputsAsText(outputs: JsonObject, format: string): Promise<string> {
  if (format === 'json') return jsonText(withSortedKeys(outputs));
  if (format === 'yaml') return writeYaml(outputs, { sortKeys: true });
  const { parseTemplate, TRUNCATING_ARITHMETIC, TemplateError } = await import('../../template/template.js');
  try {
    return parseTemplate(format.endsWith('\n') ? format : `${format}\n`, TRUNCATING_ARITHMETIC).render(
      outputs,
      thisMachine,
    );
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    const help = error.unknown && didYouMean(error.unknown.name, error.unknown.known);
    throw InputError.of({ rule: 'template-error', message: `the template in --format failed: ${error.reason}`, help });
  }
}

function withSortedKeys(value: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isObject(value)) return value;
  return Object.fromEntries(sortedEntries(value).map(([key, child]) => [key, withSortedKeys(child)]));
}
