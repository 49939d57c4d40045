import type { Location, Severity } from '../findings/finding.js';
import type { Path } from '../kube/json.js';
import { readYaml } from '../yaml/read.js';
import { readTextIfPresent } from './files.js';

export const CONFIG_FILE = 'podwright.yaml';

/** What `podwright.yaml` holds. `schemas/podwright.schema.json` describes the same keys. */
export type Settings = {
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  namespace?: string;
  kubernetesVersion?: string;
  featureGates?: Record<string, boolean>;
  check?: {
    podSecurity?: 'privileged' | 'baseline' | 'restricted';
    /** Files or folders, relative to the project. */
    crds?: string[];
    rules?: Record<string, Severity | 'off'>;
  };
  rehearse?: {
    /** A number of pods, or a share such as `50%`. */
    minAvailable?: number | string;
  };
};

export interface Config extends Settings {
  /** Where a setting, or its key, was written. */
  locate(path: Path, part?: 'key' | 'value'): Location;
}

/** The project's settings; none when it has no `podwright.yaml`. Throws an `InputError` with every fault of the file. */
export function readConfig(folder = '.'): Config {
  const text = readTextIfPresent(folder, CONFIG_FILE) ?? '';
  const [document] = readYaml(text, { dialect: 'score', file: CONFIG_FILE });
  if (!document) return { locate: () => ({ file: CONFIG_FILE }) };
  return { ...(document.value as Settings), locate: (path, part) => document.locate(path, part) };
}
