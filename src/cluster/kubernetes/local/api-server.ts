import { type ChildProcess, spawn } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { OperationError } from '../../../findings/errors.js';

export interface ApiServerOptions {
  etcd: string;
  apiServer: string;
  flags?: readonly string[];
}

export interface LocalApiServer {
  url: string;
  kubeconfig: string;
  send(method: string, path: string, body?: string, contentType?: string): Promise<{ status: number; body: string }>;
  stop(): Promise<void>;
}

const START_TIMEOUT_MS = 150_000;

/** Starts a private etcd and API server on loopback, with fresh credentials. */
export async function startApiServer({ etcd, apiServer, flags = [] }: ApiServerOptions): Promise<LocalApiServer> {
  const folder = mkdtempSync(join(tmpdir(), 'podwright-'));
  const [clientUrl, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const token = randomBytes(24).toString('hex');
  const [key, tokens, certificate, kubeconfig] = ['key.pem', 'tokens.csv', 'apiserver.crt', 'kubeconfig'].map((name) =>
    join(folder, name),
  ) as [string, string, string, string];
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(key, privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(tokens, `${token},admin,admin,system:masters\n`);
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'local', cluster: { server: url, 'certificate-authority': certificate } }],
      users: [{ name: 'local', user: { token } }],
      contexts: [{ name: 'local', context: { cluster: 'local', user: 'local' } }],
      'current-context': 'local',
    }),
  );

  const start = (program: string, args: string[]): ChildProcess => spawn(program, args, { stdio: 'ignore' });
  const processes = [
    start(etcd, [
      `--data-dir=${folder}/etcd`,
      '--unsafe-no-fsync',
      `--listen-client-urls=${clientUrl}`,
      `--advertise-client-urls=${clientUrl}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
    ]),
    start(apiServer, [
      `--etcd-servers=${clientUrl}`,
      `--cert-dir=${folder}`,
      `--secure-port=${port}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--token-auth-file=${tokens}`,
      '--anonymous-auth=false',
      '--authorization-mode=AlwaysAllow',
      `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`,
      `--service-account-issuer=${url}`,
      '--service-cluster-ip-range=10.96.0.0/16',
      '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
      '--allow-privileged=true',
      ...flags,
    ]),
  ];
  const isRunning = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;
  const kill = (): void => {
    for (const child of processes) child.kill('SIGKILL');
  };
  process.once('exit', kill);

  const agent = new Agent({ keepAlive: true });
  const server: LocalApiServer = {
    url,
    kubeconfig,
    send: (method, path, body, contentType = 'application/json') =>
      new Promise((resolve, reject) => {
        const headers = { authorization: `Bearer ${token}`, 'content-type': contentType };
        request(url + path, { method, headers, agent, ca: readFileSync(certificate) }, (response) => {
          text(response).then((answer) => resolve({ status: response.statusCode ?? 0, body: answer }), reject);
        })
          .on('error', reject)
          .end(body);
      }),
    async stop() {
      const exits = processes.filter(isRunning).map((child) => once(child, 'exit'));
      kill();
      await Promise.all(exits);
      process.off('exit', kill);
      rmSync(folder, { recursive: true, force: true });
    },
  };

  const serves = async (path: string): Promise<boolean> =>
    (await server.send('GET', path).catch(() => undefined))?.status === 200;
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(existsSync(certificate) && (await serves('/readyz')) && (await serves('/api/v1/namespaces/default')))) {
    if (Date.now() > deadline || !processes.every(isRunning)) {
      await server.stop();
      throw new OperationError('the local API server did not start');
    }
    await sleep(100);
  }
  return server;
}

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await new Promise((resolve) => listener.close(resolve));
  return port;
}
