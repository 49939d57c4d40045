import { InputError } from '../findings/errors.js';
import { type Finding, isError, type Location } from '../findings/finding.js';
import { didYouMean } from '../findings/wording.js';
import { getOwn, type Path } from '../kube/json.js';
import { isKind, type KubeObject } from '../kube/object.js';
import { NOT_AN_OBJECT } from './not-an-object.js';
import type { CheckOptions } from './options.js';
import { type ManifestText, readManifestFiles } from './read-manifests.js';
import { GRADABLE_RULES } from './rules.js';

/** The part of `podwright.yaml` that the checks read. */
export interface CheckSettings extends Pick<CheckOptions, 'namespace' | 'kubernetesVersion' | 'featureGates'> {
  check?: Pick<CheckOptions, 'podSecurity' | 'rules'> & { crds?: string[] };
  locate(path: Path, part?: 'key' | 'value'): Location;
}

/** Throws an `InputError` if the settings name an unknown rule, or definitions that cannot be read. */
export function configuredOptions(
  { namespace, kubernetesVersion, featureGates, check = {}, locate }: CheckSettings,
  readFiles: (paths: readonly string[]) => Iterable<ManifestText>,
): CheckOptions {
  const { podSecurity, rules, crds = [] } = check;
  const unknown = unknownRulesIn(rules).map(
    ({ name, ...words }): Finding => ({
      rule: 'invalid-config',
      severity: 'error',
      ...words,
      ...locate(['check', 'rules', name], 'key'),
    }),
  );
  if (unknown.length) throw new InputError(unknown);
  const definitions = crds.flatMap((path) => definitionsIn(readFiles([path]), path));
  return { namespace, kubernetesVersion, featureGates, podSecurity, rules, crds: definitions };
}

export function unknownRulesIn(rules: CheckOptions['rules'] = {}): { name: string; message: string; help: string }[] {
  return Object.keys(rules)
    .filter((name) => !GRADABLE_RULES.includes(name))
    .map((name) => ({
      name,
      message: `there is no rule "${name}"`,
      help: didYouMean(name, GRADABLE_RULES) ?? 'Run "podwright check --list-rules".',
    }));
}

/** Without the definitions that the user meant, a run would pass for the wrong reason, so any fault stops it. */
export function definitionsIn(texts: Iterable<ManifestText>, path: string): KubeObject[] {
  const definitions = objectsOrThrow(texts).filter((object) => isKind(object, 'CustomResourceDefinition'));
  if (definitions.length) return definitions;
  throw InputError.of({
    rule: 'no-objects',
    message: `found no CustomResourceDefinition of apiextensions.k8s.io/v1 in ${path}`,
    help: '"kubectl get crds -o yaml" prints those of a cluster.',
  });
}

export function objectsOrThrow(texts: Iterable<ManifestText>): KubeObject[] {
  const { manifests, findings } = readManifestFiles(texts);
  if (findings.some(isError)) throw new InputError(findings.filter(isError));
  return manifests.map(({ object }) => object);
}

/** Of what reading may find, only a skipped document can be silenced or re-graded. */
export function gradeSkipped(findings: readonly Finding[], { rules }: CheckOptions): Finding[] {
  const severity = getOwn(rules, NOT_AN_OBJECT.rule) ?? NOT_AN_OBJECT.severity;
  return findings.flatMap((finding) => {
    if (finding.rule !== NOT_AN_OBJECT.rule) return [finding];
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
}
