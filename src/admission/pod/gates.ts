import type { Container, PodSpec } from '../../kube/generated/types.js';
import { isSidecar } from '../../kube/pod-demand.js';
import { documentIndexes, type Field } from '../field.js';
import { dropGatedFields, gatedFields, reportDropped } from '../gated-fields.js';
import { containersOf } from './containers-of.js';

const POD_TERMS = 'affinity.podAffinity|podAntiAffinity';

const POD_FIELDS = gatedFields({
  AppArmorFields: 'securityContext.appArmorProfile',
  ClusterTrustBundleProjection: 'volumes.projected.sources.clusterTrustBundle',
  DynamicResourceAllocation: 'resourceClaims',
  HostnameOverride: 'hostnameOverride',
  MatchLabelKeysInPodAffinity: [
    `${POD_TERMS}.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys|mismatchLabelKeys`,
    `${POD_TERMS}.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys|mismatchLabelKeys`,
  ],
  MatchLabelKeysInPodTopologySpread: 'topologySpreadConstraints.matchLabelKeys',
  MinDomainsInPodTopologySpread: 'topologySpreadConstraints.minDomains',
  NodeInclusionPolicyInPodTopologySpread: 'topologySpreadConstraints.nodeAffinityPolicy|nodeTaintsPolicy',
  PodCertificateRequest: 'volumes.projected.sources.podCertificate',
  PodLevelResources: 'resources',
  PodSchedulingReadiness: 'schedulingGates',
  SELinuxChangePolicy: 'securityContext.seLinuxChangePolicy',
  SidecarContainers: 'initContainers.restartPolicy',
  SupplementalGroupsPolicy: 'securityContext.supplementalGroupsPolicy',
  UserNamespacesSupport: 'hostUsers',
});

const CONTAINER_FIELDS = gatedFields({
  AppArmorFields: 'securityContext.appArmorProfile',
  ContainerRestartRules: 'restartPolicyRules',
  ContainerStopSignals: 'lifecycle.stopSignal',
  DynamicResourceAllocation: 'resources.claims',
  EnvFiles: 'env.valueFrom.fileKeyRef',
  InPlacePodVerticalScaling: 'resizePolicy',
  PodLifecycleSleepAction: 'lifecycle.postStart|preStop.sleep',
  RecursiveReadOnlyMounts: 'volumeMounts.recursiveReadOnly',
});

export function dropGatedPodFields(spec: Field<PodSpec>): void {
  const { server } = spec;
  dropGatedFields(spec, POD_FIELDS);
  for (const container of containersOf(spec)) dropGatedContainerFields(container);
  if (server.minor >= 34 && !server.isOn('ContainerRestartRules')) dropRestartPolicies(spec);
  if (!server.isOn('ImageVolume') && spec.value.volumes?.some(({ image }) => image)) dropImageVolumes(spec);
}

function dropGatedContainerFields(container: Field<Container>): void {
  const { lifecycle } = container.value;
  const sleepers = lifecycle ? (['postStart', 'preStop'] as const).filter((hook) => lifecycle[hook]?.sleep) : [];
  const hadStopSignal = lifecycle?.stopSignal !== undefined;
  dropGatedFields(container, CONTAINER_FIELDS);

  // What a drop leaves empty goes too; on 1.29 it stays, and is then refused.
  if (lifecycle && container.server.minor > 29) {
    for (const hook of sleepers) if (isEmpty(lifecycle[hook])) delete lifecycle[hook];
    const isSwept = hadStopSignal || !container.server.isOn('PodLifecycleSleepAction');
    if (isSwept && isEmpty(lifecycle)) delete container.value.lifecycle;
  }
  const context = container.given('securityContext');
  if (context && (context.value.procMount ?? 'Default') !== 'Default' && !container.server.isOn('ProcMountType')) {
    reportDropped(context.at('procMount'), 'ProcMountType');
    context.value.procMount = 'Default';
  }
}

const isEmpty = (struct: object = {}): boolean => Object.keys(struct).length === 0;

function dropRestartPolicies(spec: Field<PodSpec>): void {
  const sidecars = new Set(spec.value.initContainers?.filter(isSidecar));
  for (const container of containersOf(spec)) {
    const policy = container.given('restartPolicy');
    if (!policy || sidecars.has(container.value)) continue;
    if (policy.value.toLowerCase() === 'always' && policy.value !== 'Always') {
      const message = `restartPolicy "${policy.value}" is silently dropped, so this container is no sidecar`;
      policy.report('dropped-field', message, 'did you mean "Always"?', 'warning');
    } else reportDropped(policy, 'ContainerRestartRules');
    delete container.value.restartPolicy;
  }
}

function dropImageVolumes(spec: Field<PodSpec>): void {
  const dropped = spec.each('volumes').filter(({ value }) => value.image);
  for (const volume of dropped) reportDropped(volume.at('image'), 'ImageVolume');
  const names = new Set(dropped.map(({ value }) => value.name ?? ''));
  spec.value.volumes &&= keeping(spec.value.volumes, ({ image }) => !image);
  for (const { value: container } of containersOf(spec)) {
    container.volumeMounts &&= keeping(container.volumeMounts, ({ name = '' }) => !names.has(name));
  }
}

function keeping<Item>(items: readonly Item[], isKept: (item: Item) => boolean): Item[] {
  const kept = items.filter(isKept);
  documentIndexes.set(
    kept,
    items.flatMap((item, index) => (isKept(item) ? [index] : [])),
  );
  return kept;
}
