import type { LabelSelector, ObjectMeta, PodTemplateSpec } from '../kube/generated/types.js';
import { formatSelector, isEmptySelector, matchesSelector } from '../kube/selector.js';
import type { Field } from './field.js';
import { notNegative } from './formats/numbers.js';
import { validateSelector } from './labels.js';

interface WorkloadSpec {
  replicas?: number;
  minReadySeconds?: number;
  selector?: LabelSelector;
  template?: PodTemplateSpec;
}

/** Gives an object's `spec`, which it has from now on: defaults go there even if the manifest has none. */
export function ensureSpec<Spec extends object>(object: Field<{ spec?: Spec }>): Field<Spec> {
  object.value.spec ??= {} as Spec;
  return object.or('spec', object.value.spec);
}

/** What holds for every kind whose pods run for ever. */
export function validateWorkload(spec: Field<WorkloadSpec>, kind: string): void {
  validateReplication(spec, kind);
  const selector = spec.given('selector');
  const template = spec.or('template', {});
  if (!selector) {
    const absent = spec.at('selector');
    const labels = template.or('metadata', {}).at('labels');
    (kind === 'DaemonSet' ? absent.reportedAt(labels) : absent).missing(
      undefined,
      "Add matchLabels with the template's labels.",
    );
  } else if (isEmptySelector(selector.value))
    selector.invalid('must not be empty', "Add matchLabels with the template's labels.");
  else validateSelection(selector, template);
}

export function validateReplication(spec: Field<Omit<WorkloadSpec, 'selector'>>, kind: string): void {
  spec.given('replicas')?.check(notNegative);
  spec.given('minReadySeconds')?.check(notNegative);
  const pod = spec.or('template', {}).or('spec', {});
  pod.at('restartPolicy').oneOf(['Always'], `in a ${kind}`);
  pod.given('activeDeadlineSeconds')?.forbidden(`in a ${kind}`);
}

export function validateSelection(selector: Field<LabelSelector>, template: Field<PodTemplateSpec>): void {
  // A selector that is itself at fault says nothing about the labels.
  if (selector.passes(validateSelector)) requireMatch(selector.value, template);
}

export function requireMatch(selector: LabelSelector, template: Field<PodTemplateSpec>): void {
  const labels = template.or('metadata', {}).at('labels');
  if (matchesSelector(selector, labels.value)) return;
  const help = 'Give the template every label that the selector asks for.';
  labels.invalid(`do not match the selector ${formatSelector(selector)}`, help);
}

/** A Job or ReplicationController with no labels takes those of its template. */
export function inheritLabels(metadata: ObjectMeta, template: PodTemplateSpec | undefined): void {
  const labels = template?.metadata?.labels;
  if (labels && !Object.keys(metadata.labels ?? {}).length) metadata.labels = { ...labels };
}
