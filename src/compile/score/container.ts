import type { Container, Probe, ResourceRequirements } from '../../kube/generated/types.js';
import { clone, formatPath, type Path, setOwn, sortedEntries, sortedKeys } from '../../kube/json.js';
import { type Conversion, type Credited, valuesOf } from './conversion.js';
import { spellQuantity } from './go-encoding.js';
import type { PodVolumes } from './pod-volumes.js';
import type { ScoreContainer, ScoreProbe } from './spec.js';
import type { StartRole } from './start-order.js';
import { convertVariables } from './variables.js';

export function convertContainer(
  name: string,
  container: ScoreContainer,
  role: StartRole | undefined,
  volumes: PodVolumes,
  conversion: Conversion,
): Credited<Container> {
  const path = ['containers', name];
  const env = convertVariables(container.variables, [...path, 'variables'], conversion);
  const mounts = volumes.mountsFor(name, container);
  const value: Container = { name };
  const inside: Credited<Container>['inside'] = [];
  const credit = (at: Path, from: Path = at): unknown =>
    inside.push({ path: at, source: conversion.document.sourceAt([...path, ...from]) });
  function give<Key extends keyof Container>(key: Key, part: Container[Key], from: string = key): void {
    if (part === undefined) return;
    value[key] = part;
    credit([key], [from]);
  }
  const probe = (key: 'livenessProbe' | 'readinessProbe'): Probe | undefined =>
    container[key] && convertProbe(container[key], [...path, key], conversion);

  give('image', container.image);
  for (const key of ['command', 'args'] as const) {
    const words = container[key];
    give(key, clone(words));
    if (words) warnOfPlaceholders(words, [...path, key], conversion);
  }
  if (env.length) value.env = valuesOf(env);
  value.resources = convertResources(container);
  if (mounts.length) value.volumeMounts = valuesOf(mounts);
  for (const [side, amounts] of sortedEntries(container.resources)) {
    for (const amount of Object.keys(amounts)) credit(['resources', side, amount]);
  }
  give('livenessProbe', probe('livenessProbe'));
  give('readinessProbe', probe('readinessProbe'));
  if (role === 'healthy') give('startupProbe', probe('readinessProbe') ?? probe('livenessProbe'), 'before');
  if (role && role !== 'complete') give('restartPolicy', 'Always', 'before');

  const source = conversion.document.sourceAt(path);
  return { value, source, inside, lists: { env, volumeMounts: mounts } };
}

function convertResources({ resources = {} }: ScoreContainer): ResourceRequirements {
  const converted: Record<string, Record<string, string>> = {};
  for (const side of sortedKeys(resources)) {
    const amounts = resources[side] ?? {};
    for (const name of sortedKeys(amounts)) {
      converted[side] ??= {};
      // Score spells a thousand bytes "K", and Kubernetes "k".
      setOwn(converted[side], name, spellQuantity((amounts[name] ?? '').replace(/K$/, 'k')));
    }
  }
  return converted;
}

function convertProbe(
  { httpGet, exec }: ScoreProbe,
  path: Path,
  { document, findings }: Conversion,
): Probe | undefined {
  if (httpGet) {
    const { path: url, httpHeaders, ...rest } = clone(httpGet);
    return { httpGet: { ...(url && { path: url }), ...rest, ...(httpHeaders?.length ? { httpHeaders } : {}) } };
  }
  if (exec) return { exec: exec.command.length ? clone(exec) : {} };
  const message = `${formatPath(path)} needs "httpGet" or "exec"`;
  return findings.error({ rule: 'invalid-score', message, ...document.locate(path) });
}

function warnOfPlaceholders(words: readonly string[], path: Path, { document, findings }: Conversion): void {
  const index = words.findIndex((word) => /(?<!\$)\$\{(?:resources|metadata)\./.test(word));
  if (index < 0) return;
  findings.warn({
    rule: 'unexpanded-placeholder',
    message: `placeholders are not filled in ${formatPath(path)}`,
    help: 'Put the placeholder in a variable, and write $(NAME) here.',
    ...document.locate([...path, index], { text: '${' }),
  });
}
