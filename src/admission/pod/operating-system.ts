import type { PodSpec, WindowsSecurityContextOptions } from '../../kube/generated/types.js';
import { dnsSubdomainProblem } from '../../kube/names.js';
import type { Field, Format } from '../field.js';
import { atMostBytes } from '../formats/text.js';
import { containersOf } from './containers-of.js';

const LINUX_ONLY = ['appArmorProfile', 'seLinuxOptions', 'seccompProfile', 'runAsUser', 'runAsGroup'] as const;
const LINUX_ONLY_IN_POD = [
  'fsGroup',
  'fsGroupChangePolicy',
  'supplementalGroups',
  'supplementalGroupsPolicy',
  'seLinuxChangePolicy',
] as const;
const LINUX_ONLY_IN_CONTAINER = [
  'capabilities',
  'readOnlyRootFilesystem',
  'privileged',
  'allowPrivilegeEscalation',
  'procMount',
] as const;
const NETBIOS_DOMAIN = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/u;
const DNS_DOMAIN_LABEL = /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/i;

export function validateOperatingSystem(spec: Field<PodSpec>): void {
  const name = spec.given('os')?.required('name');
  name?.spelled('').oneOf(['linux', 'windows']);
  if (name?.value === 'windows') forbidLinuxFields(spec);
  if (name?.value === 'linux') {
    spec.given('securityContext')?.given('windowsOptions')?.forbidden('for a Linux pod');
    for (const container of containersOf(spec))
      container.given('securityContext')?.given('windowsOptions')?.forbidden('for a Linux pod');
  }
  validateHostProcesses(spec);
}

export function validateWindowsOptions(options: Field<WindowsSecurityContextOptions> | undefined): void {
  if (!options) return;
  options.given('gmsaCredentialSpecName')?.check(dnsSubdomainProblem);
  options.given('runAsUserName')?.check(windowsUser);
  const credentials = options.given('gmsaCredentialSpec');
  const problem = credentials && (credentials.value ? atMostBytes(64 * 1024)(credentials.value) : 'must not be empty');
  if (problem) credentials.withValue(undefined).invalid(problem);
}

function forbidLinuxFields(spec: Field<PodSpec>): void {
  const context = spec.or('securityContext', {});
  const fields = [
    ...[spec.given('hostUsers'), spec.given('shareProcessNamespace'), spec.filled('hostPID'), spec.filled('hostIPC')],
    context.filled('sysctls'),
    ...[...LINUX_ONLY, ...LINUX_ONLY_IN_POD].map((name) => context.given(name)),
    ...containersOf(spec).flatMap((container) =>
      [...LINUX_ONLY, ...LINUX_ONLY_IN_CONTAINER].map((name) => container.given('securityContext')?.given(name)),
    ),
  ];
  for (const field of fields) field?.forbidden('for a Windows pod');
}

function validateHostProcesses(spec: Field<PodSpec>): void {
  const ofPod = spec.value.securityContext?.windowsOptions?.hostProcess;
  const choices = containersOf(spec).map((container) => {
    const own = container.given('securityContext')?.given('windowsOptions')?.given('hostProcess');
    if (own && ofPod !== undefined && own.value !== ofPod) own.invalid(`must be ${ofPod}, as the pod's is`);
    return own?.value ?? ofPod;
  });
  if (!choices.includes(true)) return;
  if (!choices.every(Boolean)) spec.invalid('must have hostProcess on all of its containers or on none');
  if (!spec.value.hostNetwork) spec.at('hostNetwork').invalid('must be true for hostProcess containers');
}

const windowsUser: Format = (name) => {
  const parts = name.split('\\');
  const [user = '', domain] = parts.toReversed();
  if (parts.length > 2 || [...name].some((character) => character < ' ' || character === '\x7f')) {
    return 'must be USER or DOMAIN\\USER, with no control characters';
  }
  const isDomain = (text: string): boolean =>
    text.length < 256 && (NETBIOS_DOMAIN.test(text) || text.split('.').every((label) => DNS_DOMAIN_LABEL.test(label)));
  if (domain !== undefined && !isDomain(domain)) return 'must have a NetBIOS or DNS name as its domain';
  if (/^[. ]*$|["/:;|=,+*?<>@[\]]/.test(user)) return 'must have a user name, with none of "/:;|=,+*?<>@[]';
  return atMostBytes(104)(user);
};
