import { Command } from 'commander';
import { expect, test } from 'vitest';
import { respellFlags } from '../../src/cli/flag-spelling.js';

const program = new Command('tool').option('--quiet').option('-v, --verbose', '', (_, count = 0) => count + 1);
program.command('run').option('-o, --output <file>').option('--no-sample');

test.each([
  ['run --quiet=true', 'run --quiet'],
  ['--quiet=1 run --no-sample=T', '--quiet run --no-sample'],
  ['run --no-sample=false a', 'run a'],
  ['run --quiet --quiet=false', 'run'],
  ['run --quiet=false --quiet', 'run --quiet'],
  ['run --quiet=maybe', 'run --quiet=maybe'],
  ['run -v=2', 'run -v -v'],
  ['run -o=a=b', 'run --output=a=b'],
  ['run -o --quiet=false', 'run --output=--quiet=false'],
  ['run -o - -ofile', 'run --output=- -ofile'],
  ['run -o', 'run -o'],
  ['run -- --quiet=false -o=a', 'run -- --quiet=false -o=a'],
])('%s is read as %s', (given, read) => {
  expect(respellFlags(given.split(' '), program).join(' ')).toBe(read);
});
