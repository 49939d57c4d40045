import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_PROVISIONERS, DEFAULT_PROVISIONERS } from '../../../src/project/defaults/index.js';
import { parseYaml, readYaml } from '../../../src/yaml/read.js';
import { writeYaml } from '../../../src/yaml/write.js';
import { workloadWith } from '../../support/built-in-types.js';
import { podwright, ROOT, scratchFolder, writeFiles } from '../../support/podwright.js';

const read = (...path) => readFileSync(join(...path), 'utf8');

test('the manual names every shipped type, param and output', () => {
  const manual = read(ROOT, 'docs/resource-types.md');
  const provisioners = [DEFAULT_PROVISIONERS, ...BUILT_IN_PROVISIONERS.map(({ text }) => text)]
    .flatMap((text) => parseYaml(text, { dialect: 'score' }))
    .filter(({ type }) => !type.startsWith('example-'));
  const names = provisioners.flatMap(({ type, supported_params = [], expected_outputs = [] }) => [
    type,
    ...supported_params,
    ...expected_outputs,
  ]);
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test("the manual's provisioners and patch template do what it says", async () => {
  const blocks = [...read(ROOT, 'docs/provisioners.md').matchAll(/^```\w*\n(.*?)^```/gms)].map(([, block]) => block);
  const resources = {
    auth: { type: 'api-key' },
    priority: { type: 'priority', params: { critical: true } },
    exposed: { type: 'public' },
    size: { type: 'size', params: { pods: 4 } },
  };
  const cwd = scratchFolder({
    'score.yaml': writeYaml(workloadWith(resources)),
    'history.tpl': blocks.find((block) => block.includes('.Manifests')),
  });
  await podwright(['init', '--patch-templates', 'history.tpl'], { cwd });
  writeFiles(cwd, { '.score-k8s/00-team.podwright.yaml': blocks.filter((block) => block.includes('- uri:')).join('') });
  const { status, stderr } = await podwright(['generate', 'score.yaml'], { cwd });
  expect(status, stderr).toBe(0);

  const objects = readYaml(read(cwd, 'manifests.yaml'), { dialect: 'score' }).map(({ value }) => [value.kind, value]);
  const pod = { priorityClassName: 'high', containers: [{ volumeMounts: [{ mountPath: '/run/key' }] }] };
  expect(Object.fromEntries(objects)).toMatchObject({
    Secret: { data: { key: expect.stringMatching(/^.{44}$/) } },
    Service: { spec: { type: 'LoadBalancer' } },
    Deployment: {
      metadata: { labels: { pods: '4' } },
      spec: { replicas: 4, revisionHistoryLimit: 3, template: { spec: pod } },
    },
  });
});

test('the production example is restricted, and survives every scenario', async () => {
  const cwd = scratchFolder({ 'score.yaml': read(ROOT, 'examples/production/score.yaml') });
  for (const command of ['init', 'generate score.yaml', 'check --pod-security restricted']) {
    expect(await podwright(command.split(' '), { cwd })).toMatchObject({ status: 0 });
  }
  const { findings, rehearsals } = JSON.parse((await podwright(['rehearse', '--format', 'json'], { cwd })).stdout);
  expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  expect(new Set(rehearsals.map(({ scenario }) => scenario))).toEqual(
    new Set(['deploy', 'rollout', 'drain', 'zone-outage']),
  );
  for (const { scenario, runs } of rehearsals) {
    for (const { outcome, workloads } of runs) {
      expect(outcome).toBe('completed');
      if (scenario === 'rollout') expect(Object.values(workloads[0].zones)).toEqual([1, 1, 1]);
    }
  }
});
