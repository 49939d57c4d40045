import type { Container, PodSpec } from '../../kube/generated/types.js';
import type { Field } from '../field.js';

/** Init, regular and ephemeral. */
export function containersOf(spec: Field<PodSpec>): Field<Container>[] {
  if (!spec.value.initContainers && !spec.value.ephemeralContainers) return spec.each('containers');
  return [...spec.each('initContainers'), ...spec.each('containers'), ...spec.each('ephemeralContainers')];
}
