import type { PodTemplateSpec, Volume } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { validateAnnotations, validateLabels } from '../labels.js';
import { validatePodAnnotations, validateProfilesAgree } from './annotations.js';
import { defaultPodSpec } from './defaults.js';
import { dropGatedPodFields } from './gates.js';
import { validatePodSpec } from './spec.js';

export function prepareTemplate(owner: Field<{ template?: PodTemplateSpec }>): void {
  owner.value.template ??= {};
  owner.value.template.spec ??= {};
  const spec = owner.or('template', {}).or('spec', {});
  defaultPodSpec(spec.value);
  dropGatedPodFields(spec);
}

export function validateTemplate(template: Field<PodTemplateSpec>): void {
  validateTemplateMetadata(template);
  validateTemplateSpec(template);
}

/** The server checks nothing else of a template's metadata, and leaves `metadata` out of these paths. */
export function validateTemplateMetadata(template: Field<PodTemplateSpec>): void {
  const metadata = template.or('metadata', {}).spelled('');
  validateLabels(metadata.at('labels'));
  validateAnnotations(metadata.at('annotations'));
  validatePodAnnotations(template, metadata.at('annotations'));
}

export function validateTemplateSpec(template: Field<PodTemplateSpec>, volumes?: readonly Field<Volume>[]): void {
  const spec = template.or('spec', {});
  validatePodSpec(spec, volumes);
  validateProfilesAgree(template);
  spec.filled('ephemeralContainers')?.forbidden('in a pod template', 'Add them to a running pod with kubectl debug.');
}
