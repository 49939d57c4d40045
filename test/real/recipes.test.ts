import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeYaml } from '../../src/yaml/write.js';
import { container, deployment, service, workload } from '../check/objects.js';
import { binary, useApiServer } from '../support/kubernetes.js';
import { CLI, ROOT, run, scratchFolder, writeFiles } from '../support/podwright.js';

const server = useApiServer();

/** The shell blocks under a heading of the manual's recipes. */
function recipes(heading) {
  const sections = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8').split(/^## /m);
  const section = sections.find((each) => each.startsWith(`${heading}\n`));
  return [...section.matchAll(/```sh\n(.*?)```/gs)].map(([, script]) => script);
}

function shell(script, cwd) {
  const PATH = [dirname(binary('helm')), process.env.PATH].join(delimiter);
  const prelude = `set -eo pipefail\npodwright() { "${process.execPath}" "${CLI}" "$@"; }\n`;
  return run('bash', ['-c', prelude + script], { cwd, env: { PATH, HOME: cwd, KUBECONFIG: server.kubeconfig } });
}

const chart = (image, labels = { app: 'web' }) => ({
  'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'chart/templates/web.yaml': writeYaml(
    deployment({ labels, spec: { replicas: 2 }, pod: { containers: [container({ image })] } }),
  ),
  'chart/templates/service.yaml': writeYaml(service({ selector: labels }, { namespace: '{{ .Release.Namespace }}' })),
  'chart/templates/migrate.yaml': writeYaml(
    workload('Job', { name: 'migrate', metadata: { annotations: { 'helm.sh/hook': 'pre-upgrade' } } }),
  ),
});

test('the Helm recipes pass a good chart and its upgrade, and stop a changed selector', async () => {
  const [render, upgrade] = recipes('Helm');
  const cwd = scratchFolder(chart('web:1'));
  expect(await shell(render, cwd)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 objects: no errors, no warnings'),
  });

  expect(await shell('helm install shop ./chart', cwd)).toMatchObject({ status: 0 });
  writeFiles(cwd, chart('web:2'));
  expect(await shell(upgrade, cwd)).toMatchObject({ status: 0, stdout: expect.stringContaining('rollout') });

  writeFiles(cwd, chart('web:2', { app: 'shop' }));
  expect(await shell(upgrade, cwd)).toMatchObject({ status: 1, stdout: expect.stringContaining('[immutable-field]') });
  expect((await shell('helm upgrade shop ./chart --no-hooks', cwd)).stderr).toContain('field is immutable');
});

test('the Kustomize recipe judges the overlay, and not its base', async () => {
  const securityContext = {
    runAsNonRoot: true,
    allowPrivilegeEscalation: false,
    capabilities: { drop: ['ALL'] },
    seccompProfile: { type: 'RuntimeDefault' },
  };
  const overlay = (more) => writeYaml({ namespace: 'prod', resources: ['../../base'], ...more });
  const cwd = scratchFolder({
    'base/kustomization.yaml': writeYaml({
      resources: ['web.yaml'],
      configMapGenerator: [{ name: 'web', literals: ['a=on'] }],
    }),
    'base/web.yaml': writeYaml(
      deployment({ pod: { containers: [container({ envFrom: [{ configMapRef: { name: 'web' } }] })] } }),
    ),
    'overlays/prod/harden.yaml': writeYaml(deployment({ pod: { containers: [{ name: 'app', securityContext }] } })),
    'overlays/prod/kustomization.yaml': overlay({ patches: [{ path: 'harden.yaml' }] }),
  });
  const [recipe] = recipes('Kustomize');
  expect(await shell(recipe, cwd)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2 objects: no errors, no warnings'),
  });

  writeFiles(cwd, { 'overlays/prod/kustomization.yaml': overlay({}) });
  expect(await shell(recipe, cwd)).toMatchObject({ status: 1, stdout: expect.stringContaining('[pods-refused]') });
});
