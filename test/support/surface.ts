import { buildProgram } from '../../src/cli/main.js';
import { Terminal } from '../../src/cli/terminal.js';

/** Every command by its full name, with its flags, their choices, and its help. */
export async function commandTree() {
  const tree = {};
  function visit(command, name) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    tree[name] = {
      flags: command.options.flatMap(({ short, long }) => [short, long].filter(Boolean)),
      choices: command.options.flatMap(({ long, argChoices = [] }) => argChoices.map((choice) => `${long}=${choice}`)),
      hasSubcommands: command.commands.length > 0,
      help,
    };
    for (const each of command.commands) visit(each, `${name} ${each.name()}`);
  }
  visit(await buildProgram({ terminal: new Terminal(), exitWith() {} }), 'podwright');
  return tree;
}

/** The paths in a JSON value, each with its type: `findings[].line: number`. */
export function shapeOf(value, path = '') {
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => shapeOf(item, `${path}[]`)))];
  if (value === null || typeof value !== 'object') return [`${path}: ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, child]) => shapeOf(child, path ? `${path}.${key}` : key));
}
