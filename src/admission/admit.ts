import { type Finding, isError } from '../findings/finding.js';
import { isObject, type Path, valueAt } from '../kube/json.js';
import { isKind, type KubeObject, referenceTo } from '../kube/object.js';
import { Field, type Problem } from './field.js';
import { type PodSecurityOptions, policyFor, validatePodSecurity } from './pod-security/pod-security.js';
import { reviewCreate, reviewUpdate } from './review.js';
import { type ServerOptions, serverFor } from './server.js';

export interface AdmitOptions extends ServerOptions, PodSecurityOptions {
  /** The same object as it was applied before, or as read from the cluster. The rules for updates then hold. */
  previous?: KubeObject;
}

export interface AdmissionFinding extends Finding {
  /** Where the fault is in the object as it was given; for something absent, the place that lacks it. */
  path: Path;
}

export interface Admission<Stored extends KubeObject = KubeObject> {
  /** Whether the API server would take the object, which is so when no finding is an error. */
  allowed: boolean;
  /** A copy as the server would store it: with defaults, without gated fields, and `matchLabelKeys` merged. */
  object: Stored;
  findings: AdmissionFinding[];
}

/**
 * Gives the API server's verdict on one object, offline. Never changes `object`.
 * Throws an `OperationError` if an option names a version, gate or level that does not exist.
 */
export function admit<Stored extends KubeObject>(object: Stored, options: AdmitOptions = {}): Admission<Stored> {
  const server = serverFor(options);
  const policy = policyFor(options, server);
  const { previous } = options;
  const review = previous ? reviewUpdate(object, previous, server) : reviewCreate(object, server);
  const { stored, before, problems } = review;
  if (policy && review.isDecoded && isKind(stored, 'Pod')) {
    const oldPod = before && isKind(before, 'Pod') ? before : undefined;
    validatePodSecurity(Field.root(stored, server, problems), policy, oldPod);
  }
  if (!problems.length) return { allowed: true, object: stored as Stored, findings: [] };
  const findings = distinct(problems).map((problem) => findingOf(problem, object, stored));
  return { allowed: !findings.some(isError), object: stored as Stored, findings };
}

/** The server repeats itself; a default that copies a bad value would too. */
function distinct(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [`${problem.path.join('\n')}\n${problem.message}`, problem])).values()];
}

function findingOf(problem: Problem, given: KubeObject, stored: KubeObject): AdmissionFinding {
  const { rule, severity, message, field } = problem;
  const absentFrom = problem.path.findIndex((_, i) => valueAt(given, problem.path.slice(0, i + 1)) === undefined);
  const path = absentFrom < 0 ? problem.path : problem.path.slice(0, absentFrom);
  const isDefault = absentFrom >= 0 && rule !== 'required-field' && valueAt(stored, problem.path) !== undefined;
  const help = isDefault ? `The server fills in this value. ${problem.help ?? 'Set it yourself.'}` : problem.help;
  const isNamed = isObject(stored.metadata) && typeof stored.kind === 'string' && typeof stored.apiVersion === 'string';
  return {
    rule,
    severity,
    message,
    ...(isNamed && { object: referenceTo(stored) }),
    field,
    path,
    ...(help && { help }),
  };
}
