import { expect, test } from 'vitest';
import { ROOT, run } from '../support/podwright.js';

test('the committed validators are those that the schemas give', async () => {
  const { status, stderr } = await run(process.execPath, ['scripts/generate-validators.mjs', '--check'], { cwd: ROOT });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
