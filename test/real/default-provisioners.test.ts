import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_PROVISIONERS } from '../../src/project/defaults/index.js';
import { parseYaml } from '../../src/yaml/read.js';
import { compileWorkloads, DEFAULT_RESOURCES, workloadWith } from '../support/built-in-types.js';
import { useApiServer } from '../support/kubernetes.js';
import { SHARED } from '../support/podwright.js';

const SETS = {
  podwright: DEFAULT_PROVISIONERS,
  'score-k8s': readFileSync(join(SHARED, 'inputs/score-k8s/zz-default.provisioners.yaml'), 'utf8'),
};
const WORKLOADS = [
  workloadWith(DEFAULT_RESOURCES),
  workloadWith(
    { bucket: { type: 's3' }, topic: { type: 'kafka-topic' }, cache: { type: 'redis', id: 'shared' } },
    { name: 'worker' },
  ),
];
const server = useApiServer();

/** Less the two known differences: score-k8s outputs a port that nothing listens on, and one invalid label. */
function comparable({ manifests, state }) {
  const { score } = structuredClone(state);
  delete score.resources['service-port.default#web.self'].outputs.port;
  const isExample = ({ metadata }) => metadata.name.startsWith('secret-');
  return {
    score,
    manifests: manifests.map((object) =>
      isExample(object) ? { ...object, metadata: { ...object.metadata, labels: {} } } : object,
    ),
  };
}

test.each([
  ['podwright', 'score-k8s', undefined],
  ['score-k8s', 'podwright', undefined],
  ['score-k8s', 'podwright', 'shop'],
])(
  "the state that %s's provisioners made gives the same objects with %s's (namespace %s)",
  async (maker, heir, namespace) => {
    const { state } = await compileWorkloads(WORKLOADS, { defaults: SETS[maker], namespace });
    const stayed = await compileWorkloads(WORKLOADS, { defaults: SETS[maker], namespace, state });
    const switched = await compileWorkloads(WORKLOADS, { defaults: SETS[heir], namespace, state });
    expect(switched.manifests.length).toBeGreaterThan(30);
    expect(comparable(switched)).toEqual(comparable(stayed));
  },
);

test('both sets declare the same provisioners', () => {
  const declared = (text) =>
    parseYaml(text, { dialect: 'score' }).map((entry) => [
      entry.uri,
      entry.type,
      entry.class ?? null,
      entry.id ?? null,
      entry.supported_params?.toSorted(),
      entry.expected_outputs?.toSorted(),
    ]);
  expect(declared(SETS.podwright)).toEqual(declared(SETS['score-k8s']));
});

test('the API server accepts the objects of every default type', async () => {
  expect(await server.refusals((await compileWorkloads(WORKLOADS)).manifests)).toEqual([]);
});
