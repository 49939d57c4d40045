import { type Json, valueAt } from '../../kube/json.js';
import type { KubeObject } from '../../kube/object.js';
import { LEVELS, POLICY_VERSION, type PodSecurityLevel } from './pod-security.js';

/** What a Namespace's labels ask for under `enforce`, `warn` or `audit`. */
export function labelledPolicy(
  namespace: KubeObject | undefined,
  mode: string,
): { level?: PodSecurityLevel; version?: string } {
  const label = (name: string): Json | undefined =>
    valueAt(namespace, ['metadata', 'labels', `pod-security.kubernetes.io/${name}`]);
  const version = label(`${mode}-version`);
  return {
    level: LEVELS.find((level) => level === label(mode)),
    version: typeof version === 'string' && POLICY_VERSION.test(version) ? version : undefined,
  };
}
