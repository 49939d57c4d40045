import { type JsonObject, valueAt } from '../../kube/json.js';
import { entryOf } from '../../kube/maps.js';
import { mergePatch } from '../../patch/merge-patch.js';
import { Struct } from '../../template/template.js';
import type { Provisioner } from './provisioner.js';
import { inStep, type Run, renderList, renderMap, type Yield } from './run.js';
import { parseStep, type Step } from './step.js';
import { DATA_TYPE, type ResourceData } from './template-data.js';

const parsedSteps = new WeakMap<Provisioner, Map<string, Step>>();

export function runTemplates(run: Run, data: ResourceData): Yield {
  const { provisioner } = run;
  const struct = new Struct(DATA_TYPE, data);
  const mapOf = (key: string): JsonObject =>
    inStep(key, run, () => renderMap(key, stepOf(provisioner, key), struct, run));

  data.Init = mapOf('init');
  data.State = mapOf('state');
  mergePatch(data.Shared, mapOf('shared'));
  const outputs = mapOf('outputs');
  const manifests = inStep('manifests', run, () =>
    renderList('manifests', stepOf(provisioner, 'manifests'), struct, run),
  );
  if (!valueAt(provisioner.document.value, [provisioner.index, 'patches'])) return { outputs, manifests };
  return { outputs, manifests, patches: inStep('patches', run, () => stepOf(provisioner, 'patches')) };
}

function stepOf(provisioner: Provisioner, key: string): Step {
  const { document, index } = provisioner;
  return entryOf(
    entryOf(parsedSteps, provisioner, () => new Map()),
    key,
    () =>
      parseStep(valueAt(document.value, [index, key]) ?? null, {
        lineAt: (path) => document.locate([index, key, ...path]).line ?? 1,
        styleAt: (path) => document.styleAt([index, key, ...path]),
      }),
  );
}
