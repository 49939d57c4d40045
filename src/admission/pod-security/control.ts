import type { Container, Pod, PodSecurityContext, PodSpec, SecurityContext } from '../../kube/generated/types.js';
import type { Field } from '../field.js';

/** A pod, with the parts that most controls look at. */
export interface Subject {
  readonly pod: Field<Pod>;
  readonly spec: Field<PodSpec>;
  /** Init, sidecar, regular and ephemeral. */
  readonly containers: readonly Field<Container>[];
  /** The pod's security context, then each container's. */
  readonly contexts: readonly Field<PodSecurityContext & SecurityContext>[];
  /** The minor version of the standard. */
  readonly version: number;
}

export interface Violation {
  readonly at: Field<unknown>;
  /** Follows the level's name: "forbids host ports". */
  readonly message: string;
  readonly help: string;
}

/** One row of the Pod Security Standards. */
export type Control = (subject: Subject) => Iterable<Violation>;

export function* forbid(
  fields: Iterable<Field<unknown> | undefined>,
  what: string,
  help = 'Remove it.',
): Iterable<Violation> {
  for (const at of fields) if (at) yield { at, message: `forbids ${what}`, help };
}

/** Under the gate for it, a pod with a user namespace may be root there. */
export const isInUserNamespace = ({ spec }: Subject): boolean =>
  spec.value.hostUsers === false && spec.server.isOn('UserNamespacesPodSecurityStandards');
