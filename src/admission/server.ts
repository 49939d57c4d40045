import { OperationError } from '../findings/errors.js';
import { didYouMean, listInWords } from '../findings/wording.js';
import { GATES } from '../kube/generated/gates.js';
import { getOwn } from '../kube/json.js';
import { entryOf } from '../kube/maps.js';
import { NEWEST_MINOR, SUPPORTED_MINORS, supportedMinorOf } from '../kube/versions.js';

export type Gate = keyof typeof GATES;

export interface ServerOptions {
  /** `1.29` to `1.34`; the newest by default. */
  kubernetesVersion?: string;
  /** The gates that the cluster sets. One that its version lacks, or no longer lets anyone change, is ignored. */
  featureGates?: Readonly<Record<string, boolean>>;
}

/** The API server whose verdict we give. */
export interface Server {
  readonly minor: number;
  isOn(gate: Gate): boolean;
}

/** Throws an `OperationError` for a version or a gate that no supported Kubernetes has. */
export function serverFor({ kubernetesVersion, featureGates }: ServerOptions): Server {
  const minor = kubernetesVersion === undefined ? NEWEST_MINOR : supportedMinorOf(String(kubernetesVersion));
  if (minor === undefined) {
    const supported = SUPPORTED_MINORS.map((each) => `1.${each}`);
    const help = `Choose ${listInWords(supported, 'or')}.`;
    throw new OperationError(`Kubernetes version "${kubernetesVersion}" is not supported`, { help });
  }
  if (!featureGates || !Object.keys(featureGates).length) return entryOf(plainServers, minor, serverOf);
  for (const [gate, value] of Object.entries(featureGates)) {
    if (!Object.hasOwn(GATES, gate)) {
      throw new OperationError(`there is no feature gate "${gate}"`, { help: didYouMean(gate, Object.keys(GATES)) });
    }
    if (typeof value !== 'boolean') throw new OperationError(`the feature gate ${gate} must be true or false`);
  }
  return serverOf(minor, featureGates);
}

/** One for each version, so that what is worked out for a server is worked out once. */
const plainServers = new Map<number, Server>();

function serverOf(minor: number, featureGates?: ServerOptions['featureGates']): Server {
  const column = SUPPORTED_MINORS.indexOf(minor);
  return {
    minor,
    isOn(gate) {
      const state = GATES[gate][column];
      if (state === 'Y' || state === 'N') return state === 'Y';
      return getOwn(featureGates, gate) ?? state === 'y';
    },
  };
}
