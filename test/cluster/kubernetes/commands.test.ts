import { expect, test } from 'vitest';
import { duration } from '../../../src/cli/cluster-access.js';
import { documents, workload } from '../../support/cluster-objects.js';
import { loopbackServer } from '../../support/loopback-server.js';
import { podwright, scratchFolder } from '../../support/podwright.js';

function folderFor(server) {
  const kubeconfig = JSON.stringify({
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test' } }],
    clusters: [{ name: 'test', cluster: { server } }],
  });
  return scratchFolder({ kubeconfig, 'web.yaml': documents([workload('web')]) });
}

test.each(['check', 'rehearse'])('%s neither loads the client library nor calls the cluster', async (command) => {
  const { url, requests } = await loopbackServer([[500, '']]);
  const env = { KUBECONFIG: 'kubeconfig', NODE_DEBUG: 'esm' };
  const { status, stderr } = await podwright([command, 'web.yaml'], { cwd: folderFor(url), env });
  expect(stderr).toContain('node_modules/commander');
  expect([status, stderr.includes('node_modules/@kubernetes'), requests]).toEqual([0, false, []]);
});

test('a server that hangs up is named, with exit code 2', async () => {
  const { url } = await loopbackServer([(_, response) => void response.destroy()]);
  const { status, stderr } = await podwright(['apply', 'web.yaml', '--kubeconfig=kubeconfig'], { cwd: folderFor(url) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(`cannot reach ${url}`)]);
});

test.each([
  [['drain'], 'either nodes or --selector'],
  [['drain', '--selector='], 'It is empty'],
  [['apply', '--timeout=5'], 'like 90s'],
])('%j is a bad use', async (args, message) => {
  const { status, stderr } = await podwright(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  ['0', 0],
  ['500ms', 0.5],
  ['1h30m', 5400],
])('the duration %s is %d seconds', (text, seconds) => {
  expect(duration(text)).toBe(seconds);
});
