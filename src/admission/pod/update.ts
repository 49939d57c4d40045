import type { Affinity, NodeSelectorTerm, Pod, PodSpec, Toleration } from '../../kube/generated/types.js';
import { getOwn } from '../../kube/json.js';
import { MIRROR_ANNOTATION } from '../../kube/well-known.js';
import type { Field } from '../field.js';
import { changeIn, RECREATE, reportChange } from '../immutable.js';
import { APP_ARMOR_PREFIX } from './annotations.js';

const HELP = `Little but a running pod's images can change. ${RECREATE}`;
/** A plugin gives every pod these, on each update too. */
const AUTOMATIC_TOLERATIONS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

export function validatePodUpdate(pod: Field<Pod>, stored: Pod): void {
  keepFixedAnnotations(pod, stored);
  const [spec, before] = [pod.or('spec', {}), stored.spec ?? {}];
  for (const list of ['containers', 'initContainers'] as const) {
    if (spec.each(list).length === (before[list]?.length ?? 0)) continue;
    spec.at(list).report('immutable-field', `${list} cannot be added to a pod or removed from it`, RECREATE);
    return;
  }
  const [deadline, oldDeadline] = [spec.at('activeDeadlineSeconds'), before.activeDeadlineSeconds];
  if (oldDeadline !== undefined && (deadline.value ?? Number.POSITIVE_INFINITY) > oldDeadline) {
    deadline.report('immutable-field', `activeDeadlineSeconds can only be lowered from ${oldDeadline}`, RECREATE);
  }
  keepTolerations(spec, before);
  const oldGates = new Set(before.schedulingGates?.map(({ name }) => name));
  for (const gate of spec.each('schedulingGates')) {
    if (!oldGates.has(gate.value.name))
      gate.at('name').report('immutable-field', 'a scheduling gate can be removed, but not added', RECREATE);
  }
  if (oldGates.size) onlyNarrowNodes(spec, before);

  const change = changeIn(
    'core.v1.PodSpec',
    fixedPartOf(spec.value, oldGates.size > 0),
    fixedPartOf(before, oldGates.size > 0),
  );
  if (change) reportChange(spec, change, spec, HELP);
}

/** An affinity that holds nothing else is the same as none. */
export function withoutNodeAffinity({ podAffinity, podAntiAffinity }: Affinity = {}): Affinity | undefined {
  return podAffinity || podAntiAffinity ? { podAffinity, podAntiAffinity } : undefined;
}

function fixedPartOf(spec: PodSpec, isGated: boolean): PodSpec {
  const { activeDeadlineSeconds, tolerations, schedulingGates, ...fixed } = spec;
  return {
    ...fixed,
    containers: spec.containers?.map(({ image, ...rest }) => rest),
    initContainers: spec.initContainers?.map(({ image, ...rest }) => rest),
    ...(isGated && { nodeSelector: undefined, affinity: withoutNodeAffinity(spec.affinity) }),
  };
}

function keepFixedAnnotations(pod: Field<Pod>, { metadata: before }: Pod): void {
  const annotations = pod.at('metadata').at('annotations');
  for (const key of Object.keys({ ...annotations.value, ...before.annotations })) {
    const annotation = annotations.entry(key);
    if (
      (key === MIRROR_ANNOTATION || key.startsWith(APP_ARMOR_PREFIX)) &&
      annotation.value !== getOwn(before.annotations, key)
    ) {
      annotation.report('immutable-field', `${key} cannot change once the pod exists`, RECREATE);
    }
  }
}

function keepTolerations(spec: Field<PodSpec>, before: PodSpec): void {
  const identityOf = ({ key, operator, value, effect }: Toleration): string =>
    [key, operator, value, effect].join('\n');
  const kept = new Set(spec.value.tolerations?.map(identityOf));
  for (const key of AUTOMATIC_TOLERATIONS) kept.add(identityOf({ key, operator: 'Exists', effect: 'NoExecute' }));
  if (before.tolerations?.some((toleration) => !kept.has(identityOf(toleration)))) {
    spec
      .at('tolerations')
      .report('immutable-field', 'tolerations can be added, but only their tolerationSeconds changed', RECREATE);
  }
}

/** While a pod is gated, its choice of nodes may shrink. */
function onlyNarrowNodes(spec: Field<PodSpec>, before: PodSpec): void {
  const refuse = (field: Field<unknown>): void =>
    field.report('immutable-field', `${field.name} of a gated pod can only be narrowed`, RECREATE);
  const selector = spec.at('nodeSelector');
  if (Object.entries(before.nodeSelector ?? {}).some(([key, value]) => getOwn(selector.value, key) !== value))
    refuse(selector);

  const oldTerms = before.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  if (!oldTerms) return;
  const required = spec
    .or('affinity', {})
    .or('nodeAffinity', {})
    .or('requiredDuringSchedulingIgnoredDuringExecution', {});
  const terms = required.each('nodeSelectorTerms');
  if (terms.length !== oldTerms.length) {
    refuse(required.at('nodeSelectorTerms'));
    return;
  }
  for (const [index, term] of terms.entries()) if (!narrows(term.value, oldTerms[index] ?? {})) refuse(term);
}

function narrows(term: NodeSelectorTerm, { matchExpressions = [], matchFields = [] }: NodeSelectorTerm): boolean {
  // An empty term matches no node, so anything added would widen it.
  const isEmpty = !matchExpressions.length && !matchFields.length;
  const start = {
    matchExpressions: term.matchExpressions?.slice(0, matchExpressions.length),
    matchFields: term.matchFields?.slice(0, matchFields.length),
  };
  return !changeIn('core.v1.NodeSelectorTerm', isEmpty ? term : start, { matchExpressions, matchFields });
}
