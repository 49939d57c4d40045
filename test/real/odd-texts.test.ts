import { expect, test } from 'vitest';
import { binary, useApiServer } from '../support/kubernetes.js';
import { run, scratchFolder } from '../support/podwright.js';
import { REFUSED, TAKEN } from '../yaml/odd-texts.js';

const server = useApiServer();

test('kubectl takes and refuses the odd texts that the offline tests say it does', async () => {
  const cases = [...TAKEN, ...REFUSED];
  const cwd = scratchFolder(Object.fromEntries(cases.map(([, text], index) => [`case-${index}.yaml`, text])));
  const flags = [`--kubeconfig=${server.kubeconfig}`, '--cache-dir=.cache', '--dry-run=server'];
  const { stderr } = await run(binary('kubectl'), ['apply', ...flags, '-f', '.'], { cwd });
  const refused = cases.filter((_, index) => stderr.includes(`case-${index}.yaml`));
  expect(refused.map(([name]) => name)).toEqual(REFUSED.map(([name]) => name));
});
