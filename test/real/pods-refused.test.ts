import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { core } from '../check/objects.js';
import { CASES } from '../check/refused-pods.js';
import { binary, useApiServer } from '../support/kubernetes.js';

const server = useApiServer();
const CONTROLLERS = 'deployment,replicaset,replicationcontroller,daemonset,statefulset,job,cronjob';

const itemsOf = async (path) => JSON.parse((await server.send('GET', path)).body).items;

test('the real controllers make pods for exactly the workloads that the offline tests expect', async () => {
  await server.create(core('Node', 'n'), { store: true });
  const cases = CASES.map((each, index) => ({ ...each, namespace: `case-${index}` }));
  for (const { name, object, level = 'privileged', namespace } of cases) {
    const labels = { 'pod-security.kubernetes.io/enforce': level };
    await server.create(core('Namespace', namespace, { metadata: { labels } }), { store: true });
    const { status, body } = await server.create(
      { ...object, metadata: { ...object.metadata, namespace } },
      { store: true },
    );
    expect(status, `${name}: ${body.message}`).toBe(201);
  }

  const flags = ['--leader-elect=false', '--secure-port=0', '--kube-api-qps=200', `--controllers=${CONTROLLERS}`];
  const manager = spawn(binary('kube-controller-manager'), [`--kubeconfig=${server.kubeconfig}`, ...flags]);
  onTestFinished(() => void manager.kill('SIGKILL'));
  // Not every refusal becomes an event, but each is logged.
  let log = '';
  manager.stderr.on('data', (chunk) => {
    log += chunk;
  });

  const outcomes = async () => {
    const running = new Set((await itemsOf('/api/v1/pods')).map(({ metadata }) => metadata.namespace));
    const failures = (await itemsOf('/api/v1/events?fieldSelector=type=Warning')).map(
      ({ metadata, message }) => `${metadata.namespace}/ ${message}`,
    );
    const complaints = [...failures, ...log.split('\n')].filter((line) => /is invalid|violates PodSecurity/.test(line));
    return cases.map(({ name, namespace }) => {
      const isRefused = complaints.some((line) => line.includes(`${namespace}/`));
      return `${name}: ${running.has(namespace) ? 'made' : isRefused ? 'refused' : 'undecided'}`;
    });
  };
  // A CronJob waits for the next whole minute.
  await vi.waitFor(async () => expect((await outcomes()).filter((each) => each.endsWith('undecided'))).toEqual([]), {
    timeout: 240_000,
    interval: 2000,
  });
  expect(await outcomes()).toEqual(cases.map(({ name, field }) => `${name}: ${field ? 'refused' : 'made'}`));
});
