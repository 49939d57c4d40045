/** The commands that people wait for. Each has a bundle of its own, so that it loads nothing of the others. */
export const QUICK_COMMANDS: readonly string[] = ['generate', 'check', 'rehearse'];

/** The bundle that holds every command. */
export const WHOLE_BUNDLE = 'all';

/** No global flag takes a value, so the command is the first word that is not a flag. */
export const commandNamedIn = (args: readonly string[]): string | undefined => args.find((arg) => !arg.startsWith('-'));

export function bundleFor(args: readonly string[]): string {
  const command = commandNamedIn(args) ?? '';
  return QUICK_COMMANDS.includes(command) ? command : WHOLE_BUNDLE;
}
