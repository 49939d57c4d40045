import { describe, expect, test } from 'vitest';
import { mergePatch } from '../../src/patch/merge-patch.js';
import { POD_TEMPLATE_TYPE, strategicMerge, typeOfObject, withoutIdentity } from '../../src/patch/strategic-merge.js';
import { parseYaml } from '../../src/yaml/read.js';
import { patched } from '../support/changes.js';

const yaml = (text) => parseYaml(`{${text}}`, { dialect: 'score' });
const merge = (document, patch, type = typeOfObject(document)) =>
  patched(document, (root) => strategicMerge(root, patch, type));
const mergeContainer = (container, patch) => merge(yaml(container), yaml(patch), { struct: 'core.v1.Container' });

describe('a strategic merge', () => {
  const ENV = 'env: [{name: A, value: a}, {name: B, value: b}]';
  const DNS = 'ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53}]';

  test.each([
    [
      'keeps the order and appends',
      ENV,
      'env: [{name: C}, {name: B, value: x}]',
      'env: [{name: A, value: a}, {name: B, value: x}, {name: C}]',
    ],
    [
      'deletes an item',
      ENV,
      'env: [{name: A, $patch: delete}, {name: Z, $patch: delete}]',
      'env: [{name: B, value: b}]',
    ],
    ['replaces an item', ENV, 'env: [{name: A, $patch: replace}]', 'env: [{name: A}, {name: B, value: b}]'],
    ['replaces a list', ENV, 'env: [{name: C}, {$patch: replace}]', 'env: [{name: C}]'],
    ['deletes a list', ENV, 'env: [{$patch: delete}]', ''],
    ['leaves a list alone for an empty one', ENV, 'env: []', ENV],
    ['replaces a list that has no merge key', 'args: [a, b]', 'args: [c, {$patch: replace}]', 'args: [c]'],
    ['deletes by null', 'image: a, args: [a]', 'args: null, command: null', 'image: a'],
    ['deletes a map', 'resources: {limits: {cpu: 1}}', 'resources: {$patch: delete}', ''],
    [
      'replaces a map',
      'resources: {limits: {cpu: 1}}',
      'resources: {$patch: replace, requests: {}}',
      'resources: {requests: {}}',
    ],
    [
      'leaves no null or directive in what is new',
      '',
      'env: [{name: A, value: null}, {name: B, $patch: delete}]',
      'env: [{name: A}]',
    ],
    [
      'tells ports apart by protocol',
      DNS,
      'ports: [{containerPort: 53, protocol: UDP, name: u}]',
      'ports: [{containerPort: 53, protocol: UDP, name: u}, {containerPort: 53}]',
    ],
    [
      'takes a port without a protocol for TCP',
      DNS,
      'ports: [{containerPort: 53, name: t}]',
      'ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53, name: t}]',
    ],
    [
      'finds the only port of a number',
      'ports: [{containerPort: 53, protocol: UDP}]',
      'ports: [{containerPort: 53, $patch: delete}]',
      'ports: []',
    ],
    [
      'adds a port for another protocol',
      'ports: [{containerPort: 53}]',
      'ports: [{containerPort: 53, protocol: UDP}]',
      'ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]',
    ],
  ])('%s', (_, container, patch, expected) => {
    expect(mergeContainer(container, patch)).toEqual(yaml(expected));
  });

  test('refuses more items than it could merge quickly', () => {
    expect(() => mergeContainer(ENV, `env: [${'{name: A},'.repeat(5001)}]`)).toThrow('at most 5000 items');
  });

  test('unites finalizers', () => {
    const result = merge(
      yaml('metadata: {finalizers: [a, b]}'),
      yaml('metadata: {finalizers: [c, a]}'),
      POD_TEMPLATE_TYPE,
    );
    expect(result.metadata.finalizers).toEqual(['a', 'b', 'c']);
  });

  test('merges the maps of a custom kind and replaces its lists', () => {
    const head = 'apiVersion: serving.knative.dev/v1, kind: Service';
    const result = merge(yaml(`${head}, spec: {a: 1, ports: [{port: 1}]}`), yaml('spec: {ports: [{port: 2}]}'));
    expect(result.spec).toEqual({ a: 1, ports: [{ port: 2 }] });
  });

  test('does not report the key that finds an item', () => {
    const changes = strategicMerge(yaml(ENV), yaml('env: [{name: B, value: x}]'), { struct: 'core.v1.Container' });
    expect(changes).toEqual([{ op: 'set', path: ['env', 1, 'value'], before: 'b', after: 'x' }]);
  });

  test.each(['', '$patch: replace,'])('keeps the identity of the object under "%s"', (directive) => {
    const patch = withoutIdentity(yaml(`${directive} apiVersion: v2, kind: X, metadata: {name: x, labels: {a: b}}`));
    expect(merge(yaml('apiVersion: v1, kind: Service, metadata: {name: web}'), patch)).toEqual(
      yaml('apiVersion: v1, kind: Service, metadata: {name: web, labels: {a: b}}'),
    );
  });

  test.each([
    ['env: [{value: x}]', 'env[0] needs a "name"'],
    ['env: [text]', 'env[0] needs a "name"'],
    ['resources: {$patch: remove}', 'resources.$patch must be merge, replace or delete'],
    ['$retainKeys: [name]', '"$retainKeys" is not supported'],
    ['$patch: delete', 'cannot remove this target'],
  ])('refuses %s', (patch, message) => {
    expect(() => mergeContainer(ENV, patch)).toThrow(message);
  });
});

describe('a merge patch', () => {
  test.each([
    ['a: {b: 1, c: 2}', 'a: {b: null, d: 3}', 'a: {c: 2, d: 3}'],
    ['a: [1]', 'a: [null]', 'a: [null]'],
    ['a: 1', 'a: {b: {c: null}}', 'a: {b: {}}'],
    ['a: {b: 1}', 'a: 0, b: null', 'a: 0'],
  ])('turns {%s} by {%s} into {%s}', (document, patch, expected) => {
    expect(patched(yaml(document), (root) => mergePatch(root, yaml(patch)))).toEqual(yaml(expected));
  });
});

test.each([
  ['strategic merge', (root, patch) => strategicMerge(root, patch, 'any')],
  ['merge patch', mergePatch],
])('%s treats __proto__ and constructor as ordinary keys', (_, apply) => {
  const text = '{"__proto__":{"x":1},"constructor":{"prototype":{"x":1}}}';
  const root = {};
  apply(root, JSON.parse(text));
  expect([JSON.stringify(root), {}.x]).toEqual([text, undefined]);
});
