import { podTemplateOf } from '../../../src/kube/pod-template.js';
import { matchesSelector } from '../../../src/kube/selector.js';
import { compiled } from '../compiling.js';

/** A SeldonDeployment named `shop`. `rest` goes into its spec. */
export function seldon(predictors, { metadata, ...rest } = {}) {
  return {
    apiVersion: 'machinelearning.seldon.io/v1',
    kind: 'SeldonDeployment',
    metadata: { name: 'shop', ...metadata },
    spec: { predictors: [predictors].flat(), ...rest },
  };
}

/** A component spec whose containers are given by name, or whole. */
export const component = (containers, { spec, ...rest } = {}) => ({
  spec: {
    containers: [containers].flat().map((each) => (each.name ? each : { name: each, image: `${each}:1` })),
    ...spec,
  },
  ...rest,
});

/** One node, `model`, in a container of the user's. */
export const custom = (rest) => ({
  name: 'main',
  graph: { name: 'model' },
  componentSpecs: [component('model')],
  ...rest,
});

export const prepackaged = (implementation, node, rest) => ({
  name: 'main',
  graph: { name: 'model', implementation, modelUri: 's3://models/a', ...node },
  ...rest,
});

export const MAIN = 'Deployment/shop-main-0-model';
export const EXECUTOR = 'seldon-container-engine';

export async function served(sources, options) {
  const output = await compiled(sources, options);
  const container = (name, of = MAIN) => {
    const { containers, initContainers = [] } = output.pod(of).spec;
    return [...containers, ...initContainers].find((each) => each.name === name);
  };
  const env = (name, of) => Object.fromEntries(container(name, of).env.map((each) => [each.name, each.value]));
  return {
    ...output,
    container,
    env,
    encoded: (of) => JSON.parse(Buffer.from(env(EXECUTOR, of).ENGINE_PREDICTOR, 'base64').toString()),
    selected: (name) => selectedBy(output.get(name), output.manifests),
    messages: output.warnings.map(({ message }) => message),
  };
}

/** The names of the Deployments whose pods a Service, budget or Deployment selects. */
export function selectedBy({ kind, spec: { selector } }, objects) {
  const asSelector = kind === 'Service' ? { matchLabels: selector } : selector;
  return objects
    .filter((each) => each.kind === 'Deployment' && matchesSelector(asSelector, podTemplateOf(each).metadata.labels))
    .map(({ metadata }) => metadata.name);
}
