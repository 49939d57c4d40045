import { expect, test } from 'vitest';
import { nameOf } from '../../src/kube/object.js';
import { parseTarget, targetNamedBy } from '../../src/patch/target.js';

const OBJECTS = [
  { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web', labels: { tier: 'front' } } },
  { apiVersion: 'apps/v1', kind: 'StatefulSet', metadata: { name: 'web-db', namespace: 'data' } },
  { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web', annotations: { 'a.io/b': 'c' } } },
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'data' } },
];
const chosenBy = (target) => OBJECTS.filter(target.matches).map(nameOf).join(' ');

test.each([
  [{ name: 'web' }, 'Deployment/web Service/web'],
  [{ name: 'eb' }, ''],
  [{ name: 'web-.*' }, 'StatefulSet/web-db'],
  [{ name: 'we.|dat' }, 'Deployment/web Service/web'],
  [{ kind: '(?i)service' }, 'Service/web'],
  [{ kind: 'Deployment|StatefulSet' }, 'Deployment/web StatefulSet/web-db'],
  [{ group: 'apps', version: 'v1', name: '' }, 'Deployment/web StatefulSet/web-db'],
  [{ namespace: 'default' }, 'Deployment/web Service/web'],
  [{ labelSelector: 'tier in (front,back)' }, 'Deployment/web'],
  [{ annotationSelector: 'a.io/b=c', kind: 'Service' }, 'Service/web'],
])('the target %j chooses "%s"', (target, expected) => {
  expect(chosenBy(parseTarget(target))).toBe(expected);
});

test('only plain names are offered for an index', () => {
  expect(parseTarget({ kind: 'Job|CronJob', name: 'web' })).toMatchObject({
    kinds: ['Job', 'CronJob'],
    names: ['web'],
  });
  expect(parseTarget({ name: 'a.b' }).names).toBeUndefined();
});

test.each([
  ['pods', 'a target is "pod"'],
  [{ knd: 'Service' }, 'no key "knd"'],
  [{ name: '*' }, 'not a regular expression'],
  [{ name: 7 }, 'must be text'],
  [{ name: 'a'.repeat(5000) }, 'at most 4096'],
  [{ labelSelector: 'a in b' }, 'not a selector'],
  [{ optional: 'yes' }, 'true or false'],
])('a malformed target is refused: %#', (target, message) => {
  expect(() => parseTarget(target)).toThrow(message);
});

test('a patch without a target is for the object that it names', () => {
  expect(chosenBy(targetNamedBy({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' } }))).toBe('Service/web');
  expect(chosenBy(targetNamedBy({ kind: 'StatefulSet', metadata: { name: 'web-db', namespace: 'other' } }))).toBe('');
  expect(() => targetNamedBy({ spec: {} })).toThrow('needs a "kind"');
});
