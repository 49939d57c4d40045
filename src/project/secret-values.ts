import type { Compiled } from '../compile/compile.js';
import { secretPathsOf } from '../compile/provenance/provenance.js';
import { valueAt } from '../kube/json.js';
import { referenceTo } from '../kube/object.js';

/** The values in an output that the compiler found to hold a secret. */
export function secretValuesOf({ manifests, provenance }: Pick<Compiled, 'manifests' | 'provenance'>): string[] {
  return manifests.flatMap((object) =>
    secretPathsOf(provenance, referenceTo(object))
      .filter(([field]) => object.kind !== 'Secret' || (field !== 'data' && field !== 'stringData'))
      .map((path) => valueAt(object, path))
      .filter((value) => typeof value === 'string'),
  );
}
