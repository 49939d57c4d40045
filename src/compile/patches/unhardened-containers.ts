import { valueAt } from '../../kube/json.js';
import { nameOf } from '../../kube/object.js';
import { podTemplatePath } from '../../kube/pod-template.js';
import type { Draft } from '../draft.js';
import type { Findings } from '../findings.js';
import { describeSource, locationOf, type Source } from '../provenance/source.js';

const HARDENER = 'template://podwright/security-context';

/** `security-context` patches the containers that it finds, and so misses any that a later patch adds. */
export function warnOfUnhardenedContainers(draft: Draft, findings: Findings): void {
  const hardening = draft.journal.find((entry) => entry[1].provisioner === HARDENER)?.[1];
  const pod = hardening && podTemplatePath(draft.object);
  if (!pod) return;
  for (const list of ['initContainers', 'containers']) {
    const containers = valueAt(draft.object, [...pod, 'spec', list]);
    for (const [index, container] of Array.isArray(containers) ? containers.entries() : []) {
      const name = valueAt(container, ['name']);
      const escalates = valueAt(container, ['securityContext', 'allowPrivilegeEscalation']) !== false;
      if (typeof name !== 'string' || !escalates) continue;
      const source = draft.sourceOf([...pod, 'spec', list, index, 'name']);
      if (!isLater(source, hardening, draft)) continue;
      const reorder = 'Resources patch in the order of their names, so give security-context the last.';
      findings.warn({
        rule: 'unhardened-container',
        message: `${describeSource(source)} adds container "${name}" to ${nameOf(draft.object)} after security-context has run`,
        help: source.kind === 'patch' ? reorder : 'Give the container its securityContext where it is added.',
        ...locationOf(source),
      });
    }
  }
}

function isLater(source: Source, other: Source, { journal }: Draft): boolean {
  const turnOf = (by: Source): number => journal.findIndex((entry) => entry[1] === by);
  return turnOf(source) > turnOf(other);
}
