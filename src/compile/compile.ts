import { OperationError } from '../findings/errors.js';
import type { Finding } from '../findings/finding.js';
import type { KubeObject } from '../kube/object.js';
import type { CompileInput, World } from './inputs.js';
import type { Provenance } from './provenance/provenance.js';
import type { ProjectState } from './state.js';

export interface Compiled {
  manifests: KubeObject[];
  state: ProjectState;
  provenance: Provenance;
  warnings: Finding[];
}

/** Sources in, manifests out. Throws an `InputError` that holds every error found, and the warnings so far. */
export async function compile(_input: CompileInput, _world: World): Promise<Compiled> {
  throw new OperationError('compiling is not built yet');
}
