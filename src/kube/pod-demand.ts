import type { Container, PodSpec } from './generated/types.js';
import { entryOf } from './maps.js';
import { millisOf, parseQuantity, unitsOf } from './quantity.js';

/** Thousandths for cpu, and whole units for every other resource. */
export type Amounts = ReadonlyMap<string, number>;

export interface HostPort {
  address: string;
  protocol: string;
  port: number;
}

/** What a pod takes from its node, as the scheduler counts it. */
export interface PodDemand {
  requests: Amounts;
  /** As `requests`, with a guess for each container that asks for no cpu or memory. For scoring only. */
  assumed: Amounts;
  /** As `assumed`, from the containers alone: what 1.34 scores the pod being placed by, whatever it asks as a whole. */
  assumedByContainers: Amounts;
  hostPorts: readonly HostPort[];
}

export const ANY_ADDRESS = '0.0.0.0';

/** For a spec that has its defaults. Specs that share their list of containers are taken to demand the same. */
export function podDemand(spec: PodSpec = {}): PodDemand {
  return entryOf(DEMANDS, spec.containers ?? spec, () => demandOf(spec));
}

export function amountsIn(quantities: Readonly<Record<string, string | number>> = {}): Amounts {
  const amounts = new Map<string, number>();
  for (const [resource, written] of Object.entries(quantities)) {
    const quantity = parseQuantity(written);
    if (quantity) amounts.set(resource, resource === 'cpu' ? millisOf(quantity) : unitsOf(quantity));
  }
  return amounts;
}

export const isSidecar = (initContainer: Container): boolean => initContainer.restartPolicy === 'Always';

const DEMANDS = new WeakMap<object, PodDemand>();
const NONE: Amounts = new Map();
const GUESSES: Amounts = new Map([
  ['cpu', 100],
  ['memory', 200 * 2 ** 20],
]);

function demandOf(spec: PodSpec): PodDemand {
  const podLevel = amountsIn(spec.resources?.requests);
  const total = (guesses: Amounts, overrides: Amounts): Amounts =>
    combine(new Map([...containerRequests(spec, guesses), ...overrides]), amountsIn(spec.overhead), sum);
  const requests = total(NONE, podLevel);
  const assumedByContainers = total(GUESSES, NONE);
  const unasked = new Map([...GUESSES].filter(([resource]) => !requests.has(resource)));
  const assumed = podLevel.size ? total(unasked, podLevel) : assumedByContainers;
  return { requests, assumed, assumedByContainers, hostPorts: hostPortsOf(spec) };
}

/** The most that is in use at once: while an init container runs beside the sidecars before it, or after the last. */
function containerRequests({ containers = [], initContainers = [] }: PodSpec, guesses: Amounts): Amounts {
  const requestsOf = ({ resources }: Container): Amounts => new Map([...guesses, ...amountsIn(resources?.requests)]);
  let [running, peak] = [NONE, NONE];
  for (const container of initContainers) {
    const withThis = combine(running, requestsOf(container), sum);
    if (isSidecar(container)) running = withThis;
    peak = combine(peak, withThis, Math.max);
  }
  for (const container of containers) running = combine(running, requestsOf(container), sum);
  return combine(peak, running, Math.max);
}

function hostPortsOf({ containers = [], initContainers = [] }: PodSpec): HostPort[] {
  return [...initContainers.filter(isSidecar), ...containers]
    .flatMap(({ ports = [] }) => ports)
    .flatMap(({ hostIP, protocol, hostPort }) =>
      hostPort ? [{ address: hostIP || ANY_ADDRESS, protocol: protocol || 'TCP', port: hostPort }] : [],
    );
}

const sum = (left: number, right: number): number => left + right;

function combine(left: Amounts, right: Amounts, merge: (left: number, right: number) => number): Amounts {
  const combined = new Map(left);
  for (const [resource, amount] of right) combined.set(resource, merge(left.get(resource) ?? 0, amount));
  return combined;
}
