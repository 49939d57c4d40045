import type { Manifest } from '../check/manifest.js';
import { manifestsIn, readManifests } from '../check/read-manifests.js';
import { InputError } from '../findings/errors.js';
import { isError } from '../findings/finding.js';
import type { KubeObject } from '../kube/object.js';
import type { JudgeOptions } from '../rehearse/evidence.js';
import { judge } from '../rehearse/judge.js';
import { rehearse as rehearseManifests } from '../rehearse/rehearse.js';
import { type RehearseResult, rehearseResultOf } from '../report/rehearsals-json.js';

export type { RehearseResult };

/** Objects, or a YAML or JSON text, whose findings also carry a line. */
type Input = string | readonly KubeObject[];

export interface RehearseOptions extends Omit<JudgeOptions, 'cluster' | 'from' | 'keepsTimeline' | 'onProgress'> {
  /** Nodes, and whatever already runs on them. Default: a cluster that fits the manifests. */
  cluster?: Input;
  /** `rollout`: what runs now. Default: the same manifests, restarted. */
  from?: Input;
}

/**
 * Does what `podwright rehearse --format json` does. Reads no file, not even `podwright.yaml`. Bad input is a finding,
 * and then nothing is rehearsed; a bad option throws an `OperationError`.
 */
export async function rehearse(
  input: Input,
  { cluster, from, ...rest }: RehearseOptions = {},
): Promise<RehearseResult> {
  try {
    const manifests = read(input);
    const options = {
      ...rest,
      cluster: cluster === undefined ? undefined : read(cluster),
      from: from === undefined ? undefined : read(from),
    };
    const rehearsed = await rehearseManifests(manifests, options);
    const { findings } = judge(manifests, rehearsed, options);
    return rehearseResultOf(findings, rehearsed.rehearsals, rehearsed.script.clusterDescription);
  } catch (error) {
    if (error instanceof InputError) return rehearseResultOf(error.findings, []);
    throw error;
  }
}

function read(input: Input): Manifest[] {
  const { manifests, findings } =
    typeof input === 'string'
      ? readManifests(input)
      : manifestsIn(input.map((value) => ({ value, locate: () => undefined })));
  if (findings.some(isError)) throw new InputError(findings);
  return manifests;
}
