import { InputError } from '../findings/errors.js';
import type { Location } from '../findings/finding.js';
import type { Path } from '../kube/json.js';
import type { KubeObject } from '../kube/object.js';
import { readYaml } from '../yaml/read.js';
import { readTextIfPresent } from './files.js';

export interface GeneratedObject {
  object: KubeObject;
  /** The line of the Score file, provisioner or setting that wrote this field; failing that, its nearest ancestor's. */
  locate(path: Path): Location;
}

export interface LastOutput {
  /** Where `generate` wrote it: a path, or `-`. */
  file: string;
  objects: GeneratedObject[];
}

/** What `generate` last wrote. Runs no provisioner. Throws an `InputError` with advice when there is nothing. */
export function readLastOutput(folder = '.'): LastOutput {
  const file = 'manifests.yaml';
  const text = readTextIfPresent(folder, file);
  if (text === undefined) {
    throw InputError.of({
      rule: 'no-output',
      message: 'this folder has no generated manifests',
      help: 'Run "podwright generate" first.',
    });
  }
  const objects = readYaml(text, { dialect: 'kubernetes', file }).map((document) => ({
    object: document.value as KubeObject,
    locate: (path: Path) => document.locate(path),
  }));
  return { file, objects };
}
