import type { Container, Lifecycle, LifecycleHandler, PodSpec, Probe } from '../../kube/generated/types.js';
import type { Field } from '../field.js';
import { notNegative, portNumber, positive } from '../formats/numbers.js';
import { matching, portNumberOrName } from '../formats/text.js';
import { type Members, validateUnion } from '../unions.js';

export const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'] as const;
export const HOOKS = ['postStart', 'preStop'] as const;

const TIMINGS = [
  'initialDelaySeconds',
  'timeoutSeconds',
  'periodSeconds',
  'successThreshold',
  'failureThreshold',
] as const;
const LINUX_SIGNAL =
  /^SIG(?:ABRT|ALRM|BUS|CH?LD|CONT|FPE|HUP|ILL|INT|IOT?|KILL|PIPE|POLL|PROF|PWR|QUIT|SEGV|STKFLT|STOP|SYS|TERM|TRAP|TSTP|TTIN|TTOU|URG|USR[12]|VTALRM|WINCH|XCPU|XFSZ|RTMIN(?:\+(?:[1-9]|1[0-5]))?|RTMAX(?:-(?:[1-9]|1[0-4]))?)$/;
const headerName = matching(/^[-A-Za-z0-9]+$/, 'must be letters, digits or "-"');

const ACTIONS: Members<Probe | LifecycleHandler> = {
  exec: (exec) => exec.required('command'),
  httpGet(request) {
    request.required('port')?.check(portNumberOrName);
    request.at('scheme').oneOf(['HTTP', 'HTTPS']);
    for (const header of request.each('httpHeaders')) header.spelled('').or('name', '').spelled('').check(headerName);
  },
  tcpSocket: (socket) => socket.required('port')?.check(portNumberOrName),
};
const PROBE_ACTIONS: Members<Probe> = { ...ACTIONS, grpc: (call) => call.required('port')?.check(portNumber) };

export function validateProbesAndHooks(container: Field<Container>, pod: PodSpec): void {
  for (const kind of PROBES) {
    const probe = container.given(kind);
    if (!probe) continue;
    validateUnion(probe, PROBE_ACTIONS);
    for (const timing of TIMINGS) probe.given(timing)?.check(notNegative);
    const grace = probe.given('terminationGracePeriodSeconds');
    if (kind === 'readinessProbe') grace?.forbidden('on a readiness probe');
    else {
      grace?.check(positive);
      if (probe.value.successThreshold !== 1) probe.at('successThreshold').invalid(`must be 1 in a ${kind}`);
    }
  }
  const lifecycle = container.given('lifecycle');
  if (lifecycle) validateLifecycle(lifecycle, pod);
}

function validateLifecycle(
  lifecycle: Field<Lifecycle>,
  { terminationGracePeriodSeconds: grace = 0, os }: PodSpec,
): void {
  const least = lifecycle.server.isOn('PodLifecycleSleepActionAllowZero') ? 0 : 1;
  const actions: Members<LifecycleHandler> = {
    ...ACTIONS,
    sleep(sleep) {
      const seconds = sleep.or('seconds', 0).spelled('');
      if (seconds.value < least) seconds.invalid(`must be at least ${least}`);
      else if (seconds.value > grace) {
        seconds.invalid(`is longer than the pod's grace period of ${grace}`, 'Raise terminationGracePeriodSeconds.');
      }
    },
  };
  for (const name of HOOKS) {
    const hook = lifecycle.given(name);
    if (hook) validateUnion(hook, actions);
  }
  const signal = lifecycle.given('stopSignal');
  if (!os) signal?.forbidden('unless the pod has os.name');
  else if (os.name === 'windows') signal?.oneOf(['SIGKILL', 'SIGTERM'], 'on Windows');
  else if (os.name === 'linux') signal?.check(matching(LINUX_SIGNAL, 'must be a Linux signal, such as SIGTERM'));
}
