import type { Container, Probe, ResourceRequirements } from '../../kube/generated/types.js';
import { clone, formatPath, type Path, sortedEntries } from '../../kube/json.js';
import type { Source } from '../provenance/source.js';
import { type Conversion, type Credited, creditsOf, listed } from './conversion.js';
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
  const inside: [Path, Source][] = [];
  const credit = (at: Path, from: Path = at): number =>
    inside.push([at, conversion.document.sourceAt([...path, ...from])]);
  function give<Key extends keyof Container>(key: Key, part: Container[Key], from: string = key): void {
    if (part === undefined) return;
    value[key] = part;
    credit([key], [from]);
  }
  const probe = (key: 'livenessProbe' | 'readinessProbe'): Probe | undefined =>
    container[key] && convertProbe(container[key], [...path, key], conversion);

  give('image', container.image);
  for (const key of ['command', 'args'] as const) {
    give(key, clone(container[key]));
    warnOfPlaceholders(container[key] ?? [], [...path, key], conversion);
  }
  Object.assign(value, listed('env', env), { resources: convertResources(container) }, listed('volumeMounts', mounts));
  for (const [side, amounts] of sortedEntries(container.resources)) {
    for (const amount of Object.keys(amounts)) credit(['resources', side, amount]);
  }
  give('livenessProbe', probe('livenessProbe'));
  give('readinessProbe', probe('readinessProbe'));
  if (role === 'healthy') give('startupProbe', probe('readinessProbe') ?? probe('livenessProbe'), 'before');
  if (role && role !== 'complete') give('restartPolicy', 'Always', 'before');

  const source = conversion.document.sourceAt(path);
  return { value, source, inside: [...inside, ...creditsOf(env, ['env']), ...creditsOf(mounts, ['volumeMounts'])] };
}

function convertResources({ resources }: ScoreContainer): ResourceRequirements {
  const sides = sortedEntries(resources).filter(([, amounts]) => Object.keys(amounts).length);
  // Score spells a thousand bytes "K", and Kubernetes "k".
  const spelt = ([name, amount]: [string, string]) => [name, spellQuantity(amount.replace(/K$/, 'k'))];
  return Object.fromEntries(
    sides.map(([side, amounts]) => [side, Object.fromEntries(sortedEntries(amounts).map(spelt))]),
  );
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
