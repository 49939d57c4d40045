// Each fixture is a project exactly as a release left it. Every later release must open it, whole.
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { podwright, scratchFolder } from '../support/podwright.js';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const documentsIn = (...path) => parseAllDocuments(readFileSync(join(...path), 'utf8')).map((each) => each.toJS());

describe.each(readdirSync(FIXTURES))('the project stored in %s', (name) => {
  function open() {
    const cwd = scratchFolder();
    cpSync(join(FIXTURES, name), cwd, { recursive: true });
    return cwd;
  }

  test('gives the same objects and keeps its state, without its source files', async () => {
    const cwd = open();
    for (const file of ['shop.yaml', 'model.yaml', 'manifests.yaml']) rmSync(join(cwd, file));
    expect(await podwright(['generate'], { cwd })).toMatchObject({ status: 0 });
    for (const file of ['manifests.yaml', '.score-k8s/state.yaml']) {
      expect(documentsIn(cwd, file)).toEqual(documentsIn(FIXTURES, name, file));
    }
  });

  test('gives the same objects from its source files', async () => {
    const cwd = open();
    const { status, stdout, stderr } = await podwright(['generate', 'shop.yaml', 'model.yaml', '--dry-run'], { cwd });
    expect(status).toBe(0);
    expect(stdout + stderr).toContain('No changes');
  });

  test('still explains its last output', async () => {
    const { stdout } = await podwright(['explain', 'Deployment/shop'], { cwd: open() });
    expect(stdout).toMatch(/image: .*shop\.yaml:\d+/);
    expect(stdout).toMatch(/team: .*podwright\.yaml:\d+/);
  });
});
