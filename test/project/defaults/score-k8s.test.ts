import { expect, test } from 'vitest';
import { DEFAULT_PROVISIONERS } from '../../../src/project/defaults/index.js';
import { parseYaml } from '../../../src/yaml/read.js';
import { compileWorkloads, DEFAULT_RESOURCES, workloadWith } from '../../support/built-in-types.js';

const PROVISIONERS = parseYaml(DEFAULT_PROVISIONERS, { dialect: 'score' });

test('the default file holds nothing that score-k8s would refuse', () => {
  const steps = ['init', 'state', 'shared', 'outputs', 'manifests'];
  const known = ['uri', 'type', 'class', 'id', 'description', 'supported_params', 'expected_outputs', 'args', ...steps];
  for (const provisioner of PROVISIONERS) {
    expect(known).toEqual(expect.arrayContaining(Object.keys(provisioner)));
    for (const step of steps) expect(provisioner[step] ?? '').toBeTypeOf('string');
  }
  expect(DEFAULT_PROVISIONERS).not.toMatch(/\.Workload(?!Services|Metadata)/);
});

test('a second run keeps every name and password', async () => {
  const workloads = [workloadWith(DEFAULT_RESOURCES)];
  const first = await compileWorkloads(workloads);
  expect((await compileWorkloads(workloads, { state: first.state })).manifests).toEqual(first.manifests);
});

test('each type gives the outputs that it lists', async () => {
  const { state } = await compileWorkloads([workloadWith(DEFAULT_RESOURCES)]);
  const given = Object.values(state.score.resources).map(({ provisioner, outputs }) => [
    provisioner,
    Object.keys(outputs ?? {}).sort(),
  ]);
  const listed = PROVISIONERS.filter(({ args }) => !args).map(({ uri, expected_outputs = [] }) => [
    uri,
    expected_outputs.toSorted(),
  ]);
  expect(Object.fromEntries(given)).toEqual(Object.fromEntries(listed));
});

test('service-port and route use the port on which the Service listens', async () => {
  const route = { type: 'route', params: { host: 'a.example.com', path: '/', port: 'http' } };
  const { state, manifests } = await compileWorkloads([workloadWith({ self: DEFAULT_RESOURCES.self, route })]);
  expect(state.score.resources['service-port.default#web.self'].outputs).toEqual({ hostname: 'web', port: 80 });
  expect(manifests.find(({ kind }) => kind === 'HTTPRoute').spec.rules[0].backendRefs).toEqual([
    { name: 'web', port: 80 },
  ]);
});

test.each([
  ['service-port', {}, 'needs the params'],
  ['service-port', { workload: 'absent', port: 'http' }, 'unknown workload "absent"'],
  ['service-port', { workload: 'web', port: 'grpc' }, 'no service port "grpc"'],
  ['route', { host: 'a', path: '/' }, 'needs the params'],
  ['route', { host: 'a', path: 'a/b', port: 80 }, 'must start with "/"'],
  ['route', { host: 'a B c', path: '/', port: 80 }, 'must be a host name'],
  ['route', { host: 'a', path: '/', port: 8080 }, "one of the workload's service ports"],
])('%s refuses %j', async (type, params, message) => {
  await expect(compileWorkloads([workloadWith({ it: { type, params } })])).rejects.toThrow(message);
});
