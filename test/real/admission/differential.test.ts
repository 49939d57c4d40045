import { describe, expect, test } from 'vitest';
import { admit } from '../../../src/admission/admit.js';
import { builtInKinds, existsIn } from '../../../src/kube/schema.js';
import { supportedMinorOf } from '../../../src/kube/versions.js';
import { useApiServer } from '../../support/kubernetes.js';
import { compareWithServer } from './differential.js';
import { SERVER_FLAGS } from './oracle.js';

// docs/admission.md gives the command for a long run.
const count = Number(process.env.DIFFERENTIAL_OBJECTS ?? 1500);
const seed = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const versions = (process.env.DIFFERENTIAL_VERSIONS ?? '1.34').split(',');

const OFF_BY_DEFAULT = `ClusterTrustBundle ClusterTrustBundleProjection ContainerRestartRules ContainerStopSignals
  CrossNamespaceVolumeDataSource EnvFiles HostnameOverride HPAConfigurableTolerance HPAScaleToZero ImageVolume
  MaxUnavailableStatefulSet PodCertificateRequest RelaxedServiceNameValidation SELinuxMount StrictIPCIDRValidation
  UserNamespacesPodSecurityStandards`.split(/\s+/);

const servers = [
  ...versions.map((version) => ({ title: `${version} as it comes`, version, gates: [] })),
  { title: '1.34 with optional gates on', version: '1.34', gates: OFF_BY_DEFAULT },
];

describe.each(servers)('against $title', ({ title, version, gates }) => {
  const gateFlags = gates.map((gate) => `--feature-gates=${gate}=true`);
  const server = useApiServer({ version, flags: [...SERVER_FLAGS, ...gateFlags] });
  const options = { kubernetesVersion: version, featureGates: Object.fromEntries(gates.map((gate) => [gate, true])) };

  test('mutated objects get the same verdict, fields and defaults', { timeout: 400 * count }, async () => {
    const result = await compareWithServer(server, { count, seed, options });
    console.info(
      title,
      JSON.stringify(result, (_, value) => (Array.isArray(value) ? value.length : value)),
    );

    expect(result.falseRefusals).toEqual([]);
    const tolerated = Math.floor(count * 0.005);
    for (const kind of ['missedRefusals', 'wrongFields', 'wrongStored'])
      expect(result[kind].slice(tolerated)).toEqual([]);
    // A mutator that broke everything, or nothing, would agree for no good reason.
    expect(result.accepted / count).toBeGreaterThan(0.3);
    expect(result.accepted / count).toBeLessThan(0.7);
    expect(Math.min(result.updates, result.underPodSecurity)).toBeGreaterThan(count * 0.05);
    expect(result.leftOut).toBeLessThan(count * 0.05);
  });

  test('no built-in kind is blamed for a name or finalizer that the server takes', async () => {
    const minor = supportedMinorOf(version);
    const kinds = [...builtInKinds().values()].flat().filter((kind) => existsIn(minor, kind));
    const untrue = [];
    for (const { apiVersion, kind } of kinds) {
      const object = { apiVersion, kind, metadata: { name: 'A_b:c', finalizers: ['keep'] } };
      const { message = '' } = (await server.create(object)).body;
      const blamed = admit(object, options).findings.filter(({ field }) => field.startsWith('metadata.'));
      untrue.push(...blamed.filter(({ field }) => !message.includes(field)).map(({ field }) => `${kind} ${field}`));
    }
    expect(untrue).toEqual([]);
  });
});
