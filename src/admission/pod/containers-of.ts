import type { Container, PodSpec } from '../../kube/generated/types.js';
import type { Field } from '../field.js';

/** Init, regular and ephemeral. */
export function containersOf(spec: Field<PodSpec>): Field<Container>[] {
  return [...spec.each('initContainers'), ...spec.each('containers'), ...spec.each('ephemeralContainers')];
}
