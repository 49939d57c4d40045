import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.js';
import { podwright, run, scratchFolder, writeFiles } from '../support/podwright.js';

/** For each shell: its program, and a line of its language that prints the candidates for a command line. */
const SHELLS = {
  bash: [
    'bash',
    (line) =>
      `COMP_WORDS=(${line.replace(/ $/, " ''")}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _podwright; echo "\${COMPREPLY[*]}"`,
  ],
  zsh: ['zsh', (line) => `words=(${line.replace(/ $/, " ''")}); CURRENT=$#words; _podwright`],
  fish: ['fish', (line) => `echo (complete -C '${line}' | cut -f1)`],
  powershell: ['pwsh', (line) => `(TabExpansion2 '${line}' ${line.length}).CompletionMatches.CompletionText -join ' '`],
};

/** zsh has these only inside its line editor. */
const ZSH_EDITOR = 'compdef() {}; _files() {}; _describe() { echo ${(M)${candidates%%:*}:#$words[CURRENT]*} }\n';

const CASES = [
  ['podwright ', Object.keys(COMMANDS)],
  ['podwright --quiet res', ['resources']],
  ['podwright resources ', ['list', 'get-outputs']],
  ['podwright resources list -f ', ['table', 'json']],
  ['podwright generate -o init --gen', ['--generate-namespace']],
  ['podwright generate a.yaml --format k', ['kyaml']],
  ['podwright workloads remove --q', ['--quiet']],
  ['podwright completion f', ['fish']],
];

describe.each(Object.entries(SHELLS))('%s', (shell, [program, ask]) => {
  const isInstalled = spawnSync(program, ['--version']).status === 0;

  test.runIf(isInstalled)('completes commands, flags and choices', async () => {
    const { stdout: script } = await podwright(['completion', shell]);
    const cwd = scratchFolder();
    writeFiles(cwd, {
      'ask.ps1': `${shell === 'zsh' ? ZSH_EDITOR : ''}${script}\n${CASES.map(([line]) => ask(line)).join('\n')}\n`,
    });
    const { stdout, stderr } = await run(program, ['./ask.ps1'], { cwd });
    expect(stderr).toBe('');
    const answers = stdout.trimEnd().split('\n');
    expect(answers.map((line) => line.split(' ').sort())).toEqual(CASES.map(([, words]) => words.toSorted()));
  });
});

test('descriptions can be left out', async () => {
  expect((await podwright(['completion', 'fish'])).stdout).toContain('compile Score files');
  expect((await podwright(['completion', 'fish', '--no-descriptions'])).stdout).not.toContain('compile Score files');
});
