import { isObject, valueAt } from '../../kube/json.js';
import { nameOf } from '../../kube/object.js';
import { podTemplatePath } from '../../kube/pod-template.js';
import type { Draft } from '../draft.js';
import type { Findings } from '../findings.js';
import { describeSource, locationOf } from '../provenance/source.js';

const HARDENER = 'template://podwright/security-context';

/** `security-context` patches the containers that it finds, and so misses any that a later patch adds. */
export function warnOfUnhardenedContainers(draft: Draft, findings: Findings): void {
  const hardening = draft.journal.find((entry) => entry[1].provisioner === HARDENER)?.[1];
  const pod = hardening && podTemplatePath(draft.object);
  if (!pod) return;
  for (const list of ['initContainers', 'containers']) {
    const containers = valueAt(draft.object, [...pod, 'spec', list]);
    for (const [index, container] of Array.isArray(containers) ? containers.entries() : []) {
      if (!isObject(container) || valueAt(container, ['securityContext', 'allowPrivilegeEscalation']) !== undefined)
        continue;
      const source = draft.sourceOf([...pod, 'spec', list, index, 'securityContext']);
      findings.warn({
        rule: 'unhardened-container',
        message: `${describeSource(source)} comes after ${describeSource(hardening)}, which leaves container "${container.name}" of ${nameOf(draft.object)} without its security context`,
        help: 'Resources patch in the order of their names: give security-context the last, or harden the container where it is added.',
        ...locationOf(source),
      });
    }
  }
}
