import type { Namespace } from '../../kube/generated/types.js';
import { dnsLabelProblem, qualifiedNameProblem } from '../../kube/names.js';
import { matching } from '../formats/text.js';
import type { KindRules } from '../kind-rules.js';
import { prefixedFinalizer } from '../metadata.js';
import { LEVELS, POLICY_VERSION } from '../pod-security/pod-security.js';
import { ensureSpec } from '../workload.js';

const POD_SECURITY_LABEL = /^pod-security\.kubernetes\.io\/(?:enforce|audit|warn)(-version)?$/;
const policyVersion = matching(POLICY_VERSION, 'must be latest, or a version such as v1.34');

export const namespace: KindRules<Namespace> = {
  nameFormat: () => dnsLabelProblem,

  prepare(object) {
    const { metadata } = object.value;
    if (metadata.name) metadata.labels = { ...metadata.labels, 'kubernetes.io/metadata.name': metadata.name };
    const { value: spec } = ensureSpec(object);
    if (!spec.finalizers?.includes('kubernetes')) spec.finalizers = [...(spec.finalizers ?? []), 'kubernetes'];
  },

  validate(object, stored) {
    for (const [key, label] of object.at('metadata').at('labels').entries()) {
      const [isPodSecurity, isVersion] = POD_SECURITY_LABEL.exec(key) ?? [];
      if (isVersion) label.ratcheted().check(policyVersion);
      else if (isPodSecurity) label.ratcheted().oneOf(LEVELS);
    }
    // An update cannot touch these, so the server ignores what it says of them.
    if (stored) return;
    for (const finalizer of object.or('spec', {}).each('finalizers')) {
      finalizer.spelled('').check((name) => qualifiedNameProblem(name) ?? prefixedFinalizer(name));
    }
  },
};
