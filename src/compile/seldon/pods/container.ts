import type { Container, EnvVar, PodSpec, Probe, Volume, VolumeMount } from '../../../kube/generated/types.js';
import type { Origins } from '../origins.js';

// Each of these only appends, and leaves what the user has written.

export const portNamed = ({ ports }: Container, name: string): number | undefined =>
  ports?.find((port) => port.name === name)?.containerPort;

/** An unnamed port of the same number takes the name, since server-side apply refuses a number that comes twice. */
export function addPort(container: Container, name: string, containerPort: number): void {
  if (portNamed(container, name) !== undefined) return;
  container.ports ??= [];
  const same = container.ports.find((port) => port.containerPort === containerPort && port.protocol !== 'UDP');
  if (same) same.name ||= name;
  else container.ports.push({ name, containerPort, protocol: 'TCP' });
}

/** Gives the variables that it added. */
export function addVariables(container: Container, values: Record<string, string | number | undefined>): EnvVar[] {
  const taken = new Set(container.env?.map(({ name }) => name));
  const added = Object.entries(values).flatMap(([name, value]) =>
    value === undefined || taken.has(name) ? [] : { name, value: String(value) },
  );
  container.env ??= [];
  container.env.push(...added);
  return added;
}

/** For the variables by which the executor and a server agree. The user's own value is replaced, with a warning. */
export function imposeVariables(container: Container, values: Record<string, string>, origins: Origins): void {
  for (const variable of container.env ?? []) {
    const { name = '' } = variable;
    if (!Object.hasOwn(values, name) || variable.value === values[name]) continue;
    origins.ignore([variable], `Seldon sets ${name} itself`);
    Object.assign(variable, { value: values[name], valueFrom: undefined });
  }
  addVariables(container, values);
}

export function addMount(container: Container, mount: VolumeMount): void {
  container.volumeMounts ??= [];
  if (!container.volumeMounts.some(({ name }) => name === mount.name)) container.volumeMounts.push(mount);
}

export function addVolume(pod: PodSpec, volume: Volume): void {
  pod.volumes ??= [];
  if (!pod.volumes.some(({ name }) => name === volume.name)) pod.volumes.push(volume);
}

export type Handler = Pick<Probe, 'exec' | 'grpc' | 'httpGet' | 'tcpSocket'>;

export const HANDLERS = ['exec', 'grpc', 'httpGet', 'tcpSocket'] as const;

/** A probe that gives only its timing gets the handler too. */
export function addProbes(container: Container, handler: Handler, failures = { liveness: 3, readiness: 3 }): void {
  const timing = { periodSeconds: 5, successThreshold: 1, timeoutSeconds: 1 };
  container.livenessProbe ??= { initialDelaySeconds: 60, failureThreshold: failures.liveness, ...timing };
  container.readinessProbe ??= { initialDelaySeconds: 20, failureThreshold: failures.readiness, ...timing };
  for (const probe of [container.livenessProbe, container.readinessProbe]) {
    if (!HANDLERS.some((key) => probe[key])) Object.assign(probe, handler);
  }
}

/** Keeps a stopping container serving until the Services have dropped its pod. */
export function addStopDelay(container: Container): void {
  container.lifecycle ??= { preStop: { exec: { command: ['/bin/sh', '-c', '/bin/sleep 10'] } } };
}

const POD_INFO = { name: 'seldon-podinfo', mountPath: '/etc/podinfo' };

/** The executor and the Python server read their timeouts from this file of the pod's annotations. */
export const POD_INFO_VOLUME: Volume = {
  name: POD_INFO.name,
  downwardAPI: { items: [{ path: 'annotations', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.annotations' } }] },
};

export function mountPodInfo(container: Container): void {
  // Before 1.2 the operator wrote this mount into the SeldonDeployment, under the name "podinfo".
  const present = container.volumeMounts?.find(({ mountPath }) => mountPath === POD_INFO.mountPath);
  if (!present) addMount(container, { ...POD_INFO });
  else if (present.name === 'podinfo') present.name = POD_INFO.name;
}
