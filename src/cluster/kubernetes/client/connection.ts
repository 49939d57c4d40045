import { readFileSync } from 'node:fs';
import type { Agent, OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import { messageOf, OperationError } from '../../../findings/errors.js';
import type { JsonObject } from '../../../kube/json.js';
import { type ExecCredential, runExecPlugin } from './exec-plugin.js';
import type { ClusterEntry, Context, UserEntry } from './kubeconfig.js';
import { proxyFor } from './proxy.js';

/** Where a server is, and how to prove who we are. */
export interface Connection {
  readonly server: URL;
  /** The agent and headers of the next request. */
  options(): Promise<{ agent: Agent; headers: OutgoingHttpHeaders }>;
  /** Forgets the credentials, after the server has refused them. */
  renew(): void;
}

/** Token files and auth providers are read again this often, since their tokens are replaced in place. */
const REREAD_MS = 60_000;

export function connectionTo({ name, cluster, user }: Context, env: NodeJS.ProcessEnv): Connection {
  const server = serverUrl(cluster.server);
  let current: Promise<Credentials> | undefined;
  const load = (): Promise<Credentials> =>
    credentialsFor(server, cluster, user, env).catch((error: unknown) => {
      if (error instanceof OperationError) throw error;
      throw new OperationError(`cannot load the credentials of the context "${name}": ${messageOf(error)}`);
    });
  return {
    server,
    async options() {
      // Requests share one load, so that a plugin runs once however many are waiting.
      current ??= load();
      const asked = current;
      if (Date.now() < (await asked).expiresAt) return asked;
      if (!current || current === asked) current = load();
      return current;
    },
    renew() {
      current = undefined;
    },
  };
}

interface Credentials {
  agent: Agent;
  headers: OutgoingHttpHeaders;
  expiresAt: number;
}

function serverUrl(server: string): URL {
  const url = URL.parse(server.includes('://') ? server : `https://${server}`);
  if (url && ['http:', 'https:'].includes(url.protocol)) return url;
  throw new OperationError(`the kubeconfig's server "${server}" is not an http or https address`);
}

async function credentialsFor(
  server: URL,
  cluster: ClusterEntry,
  written: UserEntry,
  env: NodeJS.ProcessEnv,
): Promise<Credentials> {
  // As in kubectl, no credential is sent in the clear.
  const user = server.protocol === 'https:' ? written : {};
  const hasOwnCredential = user.token || user.tokenFile || user['client-key'] || user['client-key-data'];
  const issued = user.exec && !hasOwnCredential ? await runExecPlugin(user.exec, clusterInfo(cluster), env) : undefined;
  const options: RequestOptions = {};
  await (await libraryConfig(server, cluster, user, issued, env)).applyToHTTPSOptions(options);
  const basic = options.auth && { Authorization: `Basic ${Buffer.from(options.auth).toString('base64')}` };
  return {
    // The library's agents would shake hands anew for each request.
    agent: Object.assign(options.agent as Agent, { keepAlive: true }),
    headers: { ...basic, ...(options.headers as OutgoingHttpHeaders), ...impersonationOf(written) },
    expiresAt: expiryOf(user, issued),
  };
}

function expiryOf(user: UserEntry, issued: ExecCredential | undefined): number {
  if (user.tokenFile || user['auth-provider']) return Date.now() + REREAD_MS;
  return Date.parse(issued?.expirationTimestamp ?? '') || Number.POSITIVE_INFINITY;
}

async function libraryConfig(
  server: URL,
  cluster: ClusterEntry,
  user: UserEntry,
  issued: ExecCredential | undefined,
  env: NodeJS.ProcessEnv,
): Promise<KubeConfig> {
  const config = new (await import('@kubernetes/client-node')).KubeConfig();
  const encoded = (pem?: string): string | undefined => pem && Buffer.from(pem).toString('base64');
  const certData = encoded(issued?.clientCertificateData) ?? user['client-certificate-data'];
  const keyData = encoded(issued?.clientKeyData) ?? user['client-key-data'];
  config.loadFromClusterAndUser(
    {
      name: 'cluster',
      server: server.href,
      caData: authorityOf(cluster),
      tlsServerName: cluster['tls-server-name'],
      // The library takes plain http only with this set.
      skipTLSVerify: cluster['insecure-skip-tls-verify'] === true || server.protocol === 'http:',
      proxyUrl: cluster['proxy-url'] || proxyFor(server, env),
    },
    {
      name: 'user',
      token: user.tokenFile ? readFileSync(user.tokenFile, 'utf8').trim() : (issued?.token ?? user.token),
      ...(certData ? { certData } : { certFile: user['client-certificate'] }),
      ...(keyData ? { keyData } : { keyFile: user['client-key'] }),
      username: user.username,
      password: user.password,
      authProvider: user['auth-provider'],
    },
  );
  return config;
}

function authorityOf(cluster: ClusterEntry): string | undefined {
  const file = cluster['certificate-authority'];
  return cluster['certificate-authority-data'] || (file && readFileSync(file, 'base64'));
}

function clusterInfo(cluster: ClusterEntry): JsonObject {
  return {
    server: cluster.server,
    'tls-server-name': cluster['tls-server-name'],
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'],
    'certificate-authority-data': authorityOf(cluster),
    'proxy-url': cluster['proxy-url'],
    config: cluster.extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
}

function impersonationOf(user: UserEntry): OutgoingHttpHeaders {
  const extras = Object.entries(user['as-user-extra'] ?? {});
  const headers = {
    'Impersonate-User': user.as,
    'Impersonate-Uid': user['as-uid'],
    'Impersonate-Group': user['as-groups'],
    ...Object.fromEntries(extras.map(([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, values])),
  };
  return Object.fromEntries(Object.entries(headers).filter(([, value]) => value?.length));
}
