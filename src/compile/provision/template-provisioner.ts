import { isObject, type JsonObject, valueAt } from '../../kube/json.js';
import { mergePatch } from '../../patch/merge-patch.js';
import { Struct } from '../../template/template.js';
import { remembered } from '../remembered.js';
import { typeInWords } from '../schema-findings.js';
import type { Provisioner } from './provisioner.js';
import { inStep, type Run, renderList, type Yield } from './run.js';
import { parseStep, type Step, StepError } from './step.js';
import { DATA_TYPE, type ResourceData } from './template-data.js';

const parsedSteps = new WeakMap<Provisioner, Map<string, Step>>();

export function runTemplates(run: Run, data: ResourceData): Yield {
  const { provisioner, world } = run;
  const struct = new Struct(DATA_TYPE, data);
  const renderMap = (key: string): JsonObject =>
    inStep(key, run, () => {
      const { value, outline } = stepOf(provisioner, key)(struct, world);
      if (value === null || isObject(value)) return value ?? {};
      throw new StepError(`it must yield a map, but yields ${typeInWords(value)}`, outline()[0]);
    });

  data.Init = renderMap('init');
  data.State = renderMap('state');
  mergePatch(data.Shared, renderMap('shared'));
  const outputs = renderMap('outputs');
  const manifests = inStep('manifests', run, () => renderList(stepOf(provisioner, 'manifests'), struct, world));
  if (!valueAt(provisioner.document.value, [provisioner.index, 'patches'])) return { outputs, manifests };
  return { outputs, manifests, patches: inStep('patches', run, () => stepOf(provisioner, 'patches')) };
}

function stepOf(provisioner: Provisioner, key: string): Step {
  const { document, index } = provisioner;
  return remembered(
    remembered(parsedSteps, provisioner, () => new Map()),
    key,
    () =>
      parseStep(valueAt(document.value, [index, key]) ?? null, {
        lineAt: (path) => document.locate([index, key, ...path]).line ?? 1,
        styleAt: (path) => document.styleAt([index, key, ...path]),
      }),
  );
}
