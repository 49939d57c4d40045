import type { Finding } from '../findings/finding.js';
import { decode } from '../kube/decode.js';
import { clone, type Path } from '../kube/json.js';
import { type KubeObject, referenceTo } from '../kube/object.js';

export type PodSecurityLevel = 'privileged' | 'baseline' | 'restricted';

export interface AdmitOptions {
  kubernetesVersion?: string;
  featureGates?: Readonly<Record<string, boolean>>;
  podSecurity?: PodSecurityLevel;
  podSecurityVersion?: string;
  previous?: KubeObject;
}

export interface AdmissionFinding extends Finding {
  path: Path;
}

export interface Admission<Stored extends KubeObject = KubeObject> {
  allowed: boolean;
  object: Stored;
  findings: AdmissionFinding[];
}

export function admit<Stored extends KubeObject>(object: Stored, _options: AdmitOptions = {}): Admission<Stored> {
  const decoded = decode(object);
  const findings = (decoded?.faults ?? []).map(({ fault, path, field, message }): AdmissionFinding => {
    return { rule: fault, severity: 'error', message, object: referenceTo(object), field, path };
  });
  return { allowed: !findings.length, object: (decoded?.object ?? clone(object)) as Stored, findings };
}
