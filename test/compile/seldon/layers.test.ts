import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameOf } from '../../../src/kube/object.js';
import { podTemplateOf } from '../../../src/kube/pod-template.js';
import { component, custom, MAIN, seldon, served } from './seldon.js';

const RESERVED = ['seldon-app', 'seldon-deployment-id', 'seldon-app-svc-model', 'app.kubernetes.io/managed-by'];
const keys = fc.constantFrom('team', 'tier', 'acme.io/cost', 'app', 'version', 'constructor', ...RESERVED);
const plain = { noNullPrototype: true };
const labels = fc.dictionary(keys, fc.constantFrom('', 'team', 'no', '0755', 'one-a', 'two-b-model'), plain);
const annotations = fc.dictionary(keys, fc.oneof(fc.constantFrom('', '@bar', 'tier', 'a: b'), fc.string()), plain);

/** Named for what each reaches: `one-a` is predictor `a` of `one`, and `one-a-0` its first component spec. */
const PLACES = ['one', 'two'].flatMap((name) => [
  `${name}:metadata`,
  name,
  ...['a', 'b'].flatMap((predictor) => ['', '-0', '-1'].map((suffix) => `${name}-${predictor}${suffix}`)),
]);
const layers = fc.record(
  Object.fromEntries(['project', ...PLACES].map((place) => [place, fc.record({ labels, annotations }, plain)])),
);

function compileWith(at) {
  const predictor = (owner, name) =>
    custom({
      name,
      traffic: 50,
      ...at[`${owner}-${name}`],
      explainer: { type: 'ALE' },
      graph: { name: 'model', children: [{ name: 'leaf' }] },
      componentSpecs: ['model', 'leaf'].map((container, index) =>
        component(container, {
          metadata: at[`${owner}-${name}-${index}`],
          pdbSpec: { maxUnavailable: 1 },
          hpaSpec: { maxReplicas: 2 },
        }),
      ),
    });
  const sources = ['one', 'two'].map((name) =>
    seldon([predictor(name, 'a'), predictor(name, 'b')], {
      metadata: { name, ...at[`${name}:metadata`] },
      ...at[name],
    }),
  );
  return served(sources, { namespace: 'ml', settings: { ...at.project, seldon: { istio: { enabled: true } } } });
}

function expectLayers(actual, bare, reaching) {
  const fromLayers = (field) => reaching.flatMap((layer) => Object.entries(layer?.[field] ?? {}));
  const allowed = fromLayers('labels').filter(([key]) => !RESERVED.includes(key));
  expect(actual.labels).toEqual({ ...bare.labels, ...Object.fromEntries(allowed) });
  expect(actual.annotations ?? {}).toEqual({ ...bare.annotations, ...Object.fromEntries(fromLayers('annotations')) });
}

test('the inner layer wins, no value becomes a key, nothing leaks, and selectors stay', async () => {
  const bare = await compileWith({});
  await fc.assert(
    fc.asyncProperty(layers, async (at) => {
      const { manifests, names, selected } = await compileWith(at);
      expect(names).toEqual(bare.names);
      for (const object of manifests) {
        const name = nameOf(object);
        const before = bare.get(name);
        const [owner, predictor, index] = object.metadata.name.split('-');
        const reaching = [at.project, at[`${owner}:metadata`], at[owner], at[`${owner}-${predictor}`]];
        expectLayers(object.metadata, before.metadata, reaching);
        expect(object.spec.selector).toEqual(before.spec.selector);
        if (object.spec.selector) expect(selected(name)).toEqual(bare.selected(name));
        if (object.kind !== 'Deployment') continue;
        const pod = at[`${owner}-${predictor}-${index}`];
        expectLayers(podTemplateOf(object).metadata, podTemplateOf(before).metadata, [...reaching, pod]);
      }
    }),
    { numRuns: 50 },
  );
}, 60_000);

test("a deployer's ownership marks stay behind", async () => {
  const metadata = {
    labels: { 'app.kubernetes.io/managed-by': 'Helm', 'argocd.argoproj.io/instance': 'ml' },
    annotations: {
      'kubectl.kubernetes.io/last-applied-configuration': '{}',
      'meta.helm.sh/release-name': 'ml',
      'argocd.argoproj.io/tracking-id': 'ml',
      'argocd.argoproj.io/sync-wave': '2',
    },
  };
  const { get, messages } = await served(seldon(custom(), { metadata }));
  expect(get(MAIN).metadata.annotations).toEqual({ 'argocd.argoproj.io/sync-wave': '2' });
  expect(get(MAIN).metadata.labels).toEqual((await served(seldon(custom()))).get(MAIN).metadata.labels);
  expect(messages).toEqual([]);
});
