import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/findings/errors.js';
import { valueAt } from '../../../src/kube/json.js';
import { compiled } from '../compiling.js';
import { component, custom, prepackaged, seldon } from './seldon.js';

const own = { name: 'model', image: 'a', env: [{ name: 'A', value: 'b' }], ports: [{ containerPort: 1 }] };
const scaling = { hpaSpec: { maxReplicas: 2, metrics: [{ resource: { name: 'cpu' } }] }, pdbSpec: { minAvailable: 1 } };
const WHOLE = seldon(
  [
    custom({
      traffic: 100,
      labels: { a: 'b' },
      annotations: { 'podwright/resources': '{}', 'seldon.io/svc-name': 'svc', 'seldon.io/no-engine': 'false' },
      componentSpecs: [component(own, { metadata: { name: 'pod', labels: { a: 'b' } }, ...scaling })],
      explainer: { type: 'ALE', modelUri: 'pvc://a/b', config: { a: 'b' }, containerSpec: { name: 'why' } },
      svcOrchSpec: { env: [{ name: 'A' }] },
      ssl: { certSecretName: 'tls' },
    }),
    prepackaged(
      'TENSORFLOW_SERVER',
      { parameters: [{ name: 'a', value: 'b', type: 'INT' }] },
      { name: 'b', shadow: true },
    ),
  ],
  { protocol: 'seldon', annotations: { 'seldon.io/ambassador-header': 'a: b', 'seldon.io/engine-a': 'b' } },
);

const pathsIn = (value, path = []) =>
  Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, child]) => {
    const at = [...path, Array.isArray(value) ? Number(key) : key];
    return [at, ...pathsIn(child, at)];
  });

const junk = fc.constantFrom(
  null,
  '',
  'constructor',
  '__proto__',
  'v2',
  'true',
  0,
  -1,
  1.5,
  true,
  [],
  [null],
  [{}],
  {},
);
const settings = { seldon: { istio: { enabled: true }, ambassador: { enabled: true } } };

test('fuzz: a damaged SeldonDeployment compiles or gets findings', async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...pathsIn(WHOLE)), junk, async (path, value) => {
      const source = structuredClone(WHOLE);
      valueAt(source, path.slice(0, -1))[path.at(-1)] = value;
      const outcome = await compiled(source, { settings }).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
      else expect(JSON.stringify(outcome.manifests)).not.toMatch(/undefined|NaN|\[object/);
    }),
  );
}, 60_000);
