import type { Command, Option } from 'commander';

const TRUE = /^(1|t|true)$/i;
const FALSE = /^(0|f|false)$/i;

/** Rewrites the spellings that Go programs accept and commander does not: `--flag=false`, `-o=FILE`, `--verbose=2`. */
export function respellFlags(args: readonly string[], program: Command): string[] {
  const words: { text: string; option?: Option }[] = [];
  const switchedOffAt = new Map<Option, number>();
  const rest = args.toReversed();
  let command = program;
  let options = program.options;
  for (let text = rest.pop(); text !== undefined; text = rest.pop()) {
    if (text === '--') {
      words.push({ text }, ...rest.reverse().map((operand) => ({ text: operand })));
      break;
    }
    const [, flag = text, value] = /^(-\w|--[\w-]+)=(.*)$/s.exec(text) ?? [];
    const option = options.findLast(({ short, long }) => flag === short || flag === long);
    if (!option) {
      const subcommand = command.commands.find((each) => each.name() === text);
      if (subcommand) [command, options] = [subcommand, [...options, ...subcommand.options]];
      words.push({ text });
    } else if (option.required || option.optional) {
      const given = value ?? (option.required ? rest.pop() : undefined);
      // Joined to its flag, a value that starts with a dash cannot be taken for another flag.
      words.push({ text: given === undefined || !option.long ? text : `${option.long}=${given}` });
    } else if (value !== undefined && FALSE.test(value)) {
      switchedOffAt.set(option, words.length);
    } else {
      words.push(...spellSwitch(flag, value, option).map((word) => ({ text: word, option })));
    }
  }
  return words.filter(({ option }, at) => !option || at >= (switchedOffAt.get(option) ?? 0)).map(({ text }) => text);
}

function spellSwitch(flag: string, value: string | undefined, { parseArg: count }: Option): string[] {
  if (value === undefined || TRUE.test(value)) return [flag];
  return count && /^\d$/.test(value) ? Array(Number(value)).fill(flag) : [`${flag}=${value}`];
}
