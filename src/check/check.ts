import type { Finding } from '../findings/finding.js';
import type { Manifest } from './manifest.js';
import type { CheckOptions } from './options.js';

/** What a cluster would refuse among these objects, and what it would take though it cannot be meant. */
export function check(_manifests: readonly Manifest[], _options: CheckOptions = {}): Finding[] {
  return [];
}
