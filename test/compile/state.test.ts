import { expect, test } from 'vitest';
import { emptyState, parseScoreState } from '../../src/compile/state.js';
import { withoutWorkloads } from '../../src/compile/stored-workloads.js';
import { writeYaml } from '../../src/yaml/write.js';
import { compiled, provisioner, score } from './compiling.js';

test('the state that a compile gives is read back as it was', async () => {
  const provisioners = [provisioner('it', { state: { a: 'no' }, outputs: { b: 1 } })];
  const { state } = await compiled(score({ resources: { it: { type: 'it' } } }), { provisioners });
  expect(parseScoreState(writeYaml(state.score), 'state.yaml')).toEqual(state.score);
});

test('null stands for an empty map', () => {
  expect(parseScoreState('workloads: null\nshared_state: null', 'state.yaml')).toEqual(emptyState().score);
});

test.each(['', 'workloads: []', 'extra: 1', 'resources: {a: {password: 1}}', 'workloads: {}\n---\nresources: {}'])(
  'the state %j is refused rather than partly read',
  (text) => {
    expect(() => parseScoreState(text, 'state.yaml')).toThrow(/^state.yaml/);
  },
);

test('a shared resource stays in use while a stored workload asks for it, even one that is no longer valid', async () => {
  const sharing = (name) => score({ name, resources: { db: { type: 'it', id: 'shared' } } });
  const { state } = await compiled([sharing('web'), sharing('old')], { provisioners: [provisioner('it', {})] });
  state.score.workloads.old.spec.retiredField = true;
  expect(withoutWorkloads(state, ['web']).unusedResources).toEqual([]);
  expect(withoutWorkloads(state, ['web', 'old']).unusedResources).toEqual(['it.default#shared']);
});
