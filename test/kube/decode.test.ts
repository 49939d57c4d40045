import { expect, test } from 'vitest';
import { decode } from '../../src/kube/decode.js';

const podWith = (container) => ({ apiVersion: 'v1', kind: 'Pod', spec: { containers: [container] } });
const secretWith = (fields) => ({ apiVersion: 'v1', kind: 'Secret', ...fields });

test('a custom kind is not decoded, even with the name of a built-in one', () => {
  expect(decode({ apiVersion: 'serving.knative.dev/v1', kind: 'Service' })).toBeUndefined();
});

test('every fault is found, and left out of the copy', () => {
  const { object, faults } = decode(podWith({ name: 'app', imag: 'nginx', tty: 'true' }));
  expect(object.spec.containers).toEqual([{ name: 'app' }]);
  expect(faults).toMatchObject([
    { fault: 'unknown-field', path: ['spec', 'containers', 0, 'imag'], known: expect.arrayContaining(['image']) },
    { fault: 'wrong-type', field: 'spec.containers[0].tty', help: 'Remove the quotes.' },
  ]);
});

test('null is absent in a struct, and a zero value in a list or map', () => {
  const { object, faults } = decode(podWith({ image: null, args: [null], resources: { limits: { cpu: null } } }));
  expect(faults).toEqual([]);
  expect(object.spec.containers).toEqual([{ args: [''], resources: { limits: { cpu: '0' } } }]);
});

test('a field is known only to the versions that have it', () => {
  const pod = podWith({ securityContext: { appArmorProfile: { type: 'Unconfined' } } });
  expect(decode(pod, 29).faults).toMatchObject([{ help: 'It needs 1.30 or later.' }]);
  expect(decode(pod, 30).faults).toEqual([]);
  expect(decode(pod).faults).toEqual([]);
});

test.each([
  ['a quantity with a made-up suffix', podWith({ resources: { limits: { memory: '1GB' } } }), 1],
  ['a quantity as a number', podWith({ resources: { limits: { cpu: 0.5 } } }), 0],
  ['a port over 32 bits', podWith({ ports: [{ containerPort: 2 ** 31 }] }), 1],
  ['a user of 63 bits', podWith({ securityContext: { runAsUser: 2n ** 63n - 1n } }), 0],
  ['a user of 64 bits', podWith({ securityContext: { runAsUser: 2n ** 63n } }), 1],
  ['base64 over two lines', secretWith({ data: { a: 'eA\n==' } }), 0],
  ['base64 without padding', secretWith({ data: { a: 'eA' } }), 1],
  ['a leap day', secretWith({ metadata: { creationTimestamp: '2024-02-29T00:00:00Z' } }), 0],
  ['a day that never was', secretWith({ metadata: { creationTimestamp: '2025-02-29T00:00:00Z' } }), 1],
])('%s', (_, object, faults) => {
  expect(decode(object).faults).toHaveLength(faults);
});

test('a map key such as __proto__ stays a key', () => {
  const { object } = decode(secretWith({ stringData: JSON.parse('{"__proto__": "a"}') }));
  expect(Object.entries(object.stringData)).toEqual([['__proto__', 'a']]);
});

test('what an object only inherits is no field of it', () => {
  const metadata = Object.assign(Object.create({ show() {} }), { name: 'a' });
  const decoded = decode({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: Object.create({ a: 'b' }) });
  expect(decoded).toEqual({
    object: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: {} },
    faults: [],
  });
});
