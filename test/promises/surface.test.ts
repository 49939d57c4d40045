// What released programs rely on. A line may be added to the files in surface/, and none may leave them.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { podwright, ROOT, scratchFolder, writeFiles } from '../support/podwright.js';
import { commandTree, shapeOf } from '../support/surface.js';

const pinned = (lines, name) => expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot(`surface/${name}.txt`);

const pod = (spec) => JSON.stringify({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'p', namespace: 'n' }, spec });
const CONTAINER = { name: 'c', image: 'app:1' };

function storedProject() {
  const folder = scratchFolder();
  cpSync(join(import.meta.dirname, 'fixtures/format-1'), folder, { recursive: true });
  writeFiles(folder, {
    'good.json': pod({ containers: [CONTAINER] }),
    'refused.json': pod({ containers: [CONTAINER], hostNetwrok: true }),
    'warned.json': pod({ containers: [{ ...CONTAINER, envFrom: [{ configMapRef: { name: 'elsewhere' } }] }] }),
  });
  return folder;
}

test('commands and flags', async () => {
  const lines = Object.entries(await commandTree()).flatMap(([name, { flags, choices }]) => [
    name,
    ...[...flags, ...choices].map((flag) => `${name} ${flag}`),
  ]);
  await pinned(lines, 'commands');
});

test('library exports', async () => {
  const library = await import(join(ROOT, 'dist/index.js'));
  const cluster = library.embeddedCluster([]);
  const admission = library.admit({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'Bad' } });
  await pinned(
    [...shapeOf({ ...library }), ...shapeOf(cluster, 'embeddedCluster()'), ...shapeOf(admission, 'admit()')],
    'library',
  );
});

test('rule names', async () => {
  const { stdout } = await podwright(['check', '--list-rules']);
  await pinned(stdout.match(/^[a-z]+(-[a-z]+)+/gm), 'rules');
});

test.each([
  ['check', ['check', 'refused.json']],
  ['rehearse', ['rehearse', '--runs', '1']],
  ['explain', ['explain', 'Service/shop']],
  ['explain-field', ['explain', 'Deployment/shop', 'spec.replicas']],
  ['resources-list', ['resources', 'list']],
  ['provisioners-list', ['provisioners', 'list']],
  ['workloads-list', ['workloads', 'list']],
])('the JSON of %s', async (name, args) => {
  const { stdout } = await podwright([...args, '--format', 'json'], { cwd: storedProject() });
  await pinned(shapeOf(JSON.parse(stdout)), `json-${name}`);
});

test.each([
  [0, 'check good.json'],
  [0, 'check warned.json'],
  [0, 'generate --dry-run'],
  [0, 'check-version >=0.1'],
  [0, '--help'],
  [1, 'check refused.json'],
  [1, 'check warned.json --strict'],
  [1, 'check absent.yaml'],
  [1, 'generate good.json'],
  [1, 'explain Deployment/absent'],
  [1, 'rehearse refused.json'],
  [1, 'rehearse --scenario scale --replicas Deployment/shop=500 --nodes 3 --runs 1'],
  [1, 'check-version >=99'],
  [2, 'check --no-such-flag'],
  [2, 'check good.json --kubernetes-version 1.5'],
  [2, 'no-such-command'],
  [2, 'snapshot'],
  [2, 'apply good.json --yes'],
  [2, 'drain node-1 --yes'],
])('exit code %i: podwright %s', async (code, line) => {
  const { status, stderr } = await podwright(line.split(' '), { cwd: storedProject() });
  expect(status, stderr).toBe(code);
  expect(stderr).not.toContain('unexpected failure');
});
