import { InputError } from '../../findings/errors.js';
import { isKubeObject, nameOf } from '../../kube/object.js';
import type { Draft } from '../draft.js';
import type { Findings } from '../findings.js';
import { type Assignment, assign, parseAssignment } from '../overrides.js';

export interface ManifestPatch extends Assignment {
  kind: string;
  name: string;
}

const FLAG = '--patch-manifests';

export function parseManifestPatch(text: string): ManifestPatch {
  const assignment = parseAssignment(FLAG, text);
  const [, kind, name, path] = /^([^/]+)\/([^/]+)\/(.+)$/s.exec(assignment.path) ?? [];
  if (kind && name && path) return { ...assignment, kind, name, path };
  const help = 'For example: Deployment/web/spec.replicas=3. "*" matches any kind or name.';
  throw InputError.of({ rule: 'invalid-override', message: `${assignment.label} is not KIND/NAME/PATH`, help });
}

export function applyManifestPatch(patch: ManifestPatch, drafts: readonly Draft[], findings: Findings): void {
  const { label, kind, name } = patch;
  const targets = drafts.filter(
    ({ object }) => (kind === '*' || kind === object.kind) && (name === '*' || name === object.metadata.name),
  );
  if (!targets.length)
    findings.warn({ rule: 'unused-flag', message: `${label} has no effect: there is no ${kind}/${name}` });
  for (const draft of targets) {
    const target = nameOf(draft.object);
    for (const change of assign(draft.object, patch)) draft.record(change, { kind: 'flag', description: label });
    if (isKubeObject(draft.object)) continue;
    const message = `${label} would leave ${target} without its apiVersion, kind or metadata`;
    throw InputError.of({ rule: 'invalid-override', message });
  }
}
