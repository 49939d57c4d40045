import type { Container, Volume, VolumeMount } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { descendingPath, withoutBacksteps } from '../formats/text.js';

export function validateMounts(container: Field<Container>, volumes: ReadonlyMap<string, Volume>): void {
  const { volumeMounts, volumeDevices } = container.value;
  if (!volumeMounts && !volumeDevices) return;
  const [paths, deviceNames] = [new Set(), new Set()];
  const mountedNames = new Set(volumeMounts?.map(({ name }) => name));
  for (const mount of container.each('volumeMounts')) {
    mount.required('name')?.refersTo(volumes, 'volume of the pod');
    mount.required('mountPath')?.uniqueIn(paths);
    validateMountOptions(mount, container.value);
  }
  for (const device of container.each('volumeDevices')) {
    device.required('devicePath')?.check(withoutBacksteps).uniqueIn(paths);
    const name = device.required('name');
    if (!name) continue;
    name.uniqueIn(deviceNames);
    name.refersTo(volumes, 'volume of the pod');
    const volume = volumes.get(name.value);
    if (volume && !volume.persistentVolumeClaim && !volume.ephemeral)
      name.invalid('must name a claim to be a block device');
    if (mountedNames.has(name.value)) name.invalid('is among the volumeMounts too');
  }
}

function validateMountOptions(mount: Field<VolumeMount>, { securityContext }: Container): void {
  const { subPath, mountPropagation = 'None', readOnly } = mount.value;
  const unindexed = mount.spelled('');
  unindexed.filled('subPath')?.check(descendingPath);
  unindexed.filled('subPathExpr')?.check(descendingPath);
  if (subPath) mount.filled('subPathExpr')?.forbidden('together with subPath', 'Keep one of them.');

  const propagation = unindexed.given('mountPropagation');
  propagation?.oneOf(['None', 'HostToContainer', 'Bidirectional']);
  if (mountPropagation === 'Bidirectional' && !securityContext?.privileged)
    propagation?.invalid('needs a privileged container');

  const recursive = unindexed.given('recursiveReadOnly');
  recursive?.oneOf(['Disabled', 'IfPossible', 'Enabled']);
  if (recursive?.value !== 'Enabled' && recursive?.value !== 'IfPossible') return;
  if (!readOnly) recursive.invalid('needs readOnly: true');
  if (mountPropagation !== 'None') recursive.invalid('needs a mountPropagation of None');
}
