import { expect, test } from 'vitest';
import { podwright } from '../support/podwright.js';

test("version takes score-k8s's flags", async () => {
  const { status, stdout } = await podwright(['version', '--no-logo', '--no-updates-check=true']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^podwright \d+\.\d+\.\d+ .*\nmatches score-k8s 0\.15\.0\n/),
  ]);
});

test.each([
  ['=v0.15.0', 0],
  ['>=0.15', 0],
  ['>0.9.12', 0],
  ['>0.15', 1],
  ['>=1', 1],
  ['=0.14.0', 1],
  ['<1', 2],
])('check-version %s exits %i', async (constraint, status) => {
  expect((await podwright(['check-version', constraint])).status).toBe(status);
});
