import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { podwright, scratchFolder } from '../support/podwright.js';

const OLD = `# Café
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    pod.beta.kubernetes.io/init-containers: '[
      {"name": "setup", "image": "tools:1", "args": ["no"]}
    ]'
spec:
  containers:
  - {name: app,   image: web:1}  # pinned
`;
const NEW = `# Café
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  initContainers:
  - name: setup
    image: tools:1
    args:
    - "no"
  containers:
  - {name: app,   image: web:1}  # pinned
`;

test('without --write it prints a diff that applies, and changes nothing', async () => {
  const cwd = scratchFolder({ 'a.yaml': OLD });
  const { status, stdout } = await podwright(['upgrade', '.'], { cwd });
  expect(status).toBe(0);
  expect(applyPatch(OLD, stdout)).toBe(NEW);
  expect(readFileSync(join(cwd, 'a.yaml'), 'utf8')).toBe(OLD);
});

test('--write keeps encodings, line ends, modes and links, and leaves a refused file alone', async () => {
  const encodings = {
    'crlf.yaml': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    'utf16.yaml': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'target.txt': (text) => Buffer.from(text),
  };
  const broken = OLD.replace('"args"', 'args');
  const cwd = scratchFolder({
    'broken.yaml': broken,
    ...Object.fromEntries(Object.entries(encodings).map(([name, encode]) => [name, encode(OLD)])),
  });
  symlinkSync('target.txt', join(cwd, 'link.yaml'));
  chmodSync(join(cwd, 'crlf.yaml'), 0o640);

  const { status, stderr } = await podwright(['upgrade', '--write', '.'], { cwd });
  expect(status).toBe(1);
  expect(stderr).toContain('broken.yaml:7:5');
  for (const [name, encode] of Object.entries(encodings))
    expect(readFileSync(join(cwd, name)), name).toEqual(encode(NEW));
  expect(readFileSync(join(cwd, 'broken.yaml'), 'utf8')).toBe(broken);
  expect(statSync(join(cwd, 'crlf.yaml')).mode & 0o777).toBe(0o640);
  expect(lstatSync(join(cwd, 'link.yaml')).isSymbolicLink()).toBe(true);
  expect(readdirSync(cwd)).toHaveLength(5);
});

test('with --write, standard input goes to standard output', async () => {
  expect(await podwright(['upgrade', '--write', '-'], { input: OLD })).toMatchObject({ status: 0, stdout: NEW });
});

test('the diff shows no line of a Secret beside the change', async () => {
  const input =
    'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: hunter2}\n---\napiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: a}\n';
  const { stdout } = await podwright(['upgrade', '-'], { input });
  expect(stdout).not.toContain('hunter2');
  expect(applyPatch(input, stdout)).toBe(input.replace('v1beta1', 'v1'));
});

test('finding no objects is no success', async () => {
  expect(await podwright(['upgrade', '.'], { cwd: scratchFolder() })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no-objects'),
  });
});
