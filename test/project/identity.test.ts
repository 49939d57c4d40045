import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectName } from '../../src/project/identity.js';
import { scratchFolder } from '../support/podwright.js';

function nameIn(remote, path = 'Deploy') {
  const cwd = scratchFolder({ [`${path}/file`]: '' });
  if (remote)
    for (const args of [
      ['init', '-q'],
      ['remote', 'add', 'origin', remote],
    ])
      execFileSync('git', args, { cwd });
  return projectName(join(cwd, path));
}

test('every clone of a repository has the same name', () => {
  const remotes = [
    'git@example.com:acme/shop.git',
    'https://ci:token@example.com/acme/shop',
    'ssh://git@example.com:22/acme/shop.git',
  ];
  expect([...new Set(remotes.map((remote) => nameIn(remote)))]).toEqual([
    expect.stringMatching(/^deploy-[0-9a-f]{8}$/),
  ]);
});

test('folders that are only called alike have different names', () => {
  const shop = 'https://example.com/acme/shop';
  const names = [nameIn(shop), nameIn(shop, 'eu/Deploy'), nameIn(`${shop}2`), nameIn(), nameIn()];
  expect(new Set(names).size).toBe(names.length);
});
