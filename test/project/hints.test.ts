import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project, score } from '../support/project.js';

test('the last output is said to be older than a Score file, until it is generated again', async () => {
  const made = await project({ 'score.yaml': score('web') });
  await made.must('generate', 'score.yaml');
  for (const file of ['manifests.yaml', '.score-k8s/podwright/last-output.jsonl']) utimesSync(made.path(file), 1, 1);
  expect((await made.must('check')).stderr).toMatch(/from before .*score.yaml.* changed/);
  await made.must('generate', 'score.yaml');
  expect((await made.must('check')).stderr).toBe('');
});

test('a type without a provisioner names the files that were passed over', async () => {
  const made = await project({
    'score.yaml': score('web', 'resources:\n  key: {type: api-key}\n'),
    '.score-k8s/team.provisioners.yml': '- {uri: "template://acme/api-key", type: api-key}',
  });
  expect((await made.run('generate', 'score.yaml')).stderr).toContain('and so not .score-k8s/team.provisioners.yml.');
});
