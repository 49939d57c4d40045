import type { Container, PodSpec } from '../../kube/generated/types.js';
import type { Path } from '../../kube/json.js';
import { isSidecar } from '../../kube/pod-demand.js';

export interface PlacedContainer {
  readonly container: Container;
  /** From the pod's root. */
  readonly path: Path;
}

export function allContainers(spec: PodSpec | undefined): PlacedContainer[] {
  return (['initContainers', 'containers'] as const).flatMap((list) =>
    (spec?.[list] ?? []).map((container, index) => ({ container, path: ['spec', list, index] })),
  );
}

/** The containers and sidecars: those that are still there once the pod has started. */
export function runningContainers(spec: PodSpec | undefined): PlacedContainer[] {
  return allContainers(spec).filter(({ container, path }) => path[1] === 'containers' || isSidecar(container));
}
