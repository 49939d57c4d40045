// Quotas, limit ranges, classes and volumes: the kinds that set up a cluster or a namespace for its workloads.
import { expect, test } from 'vitest';
import { admit } from '../../src/admission/admit.js';
import { ALLOWED_UPDATES, csi, limits, quota, REFUSED, REFUSED_UPDATES, TAKEN } from './cluster-kinds.js';
import { faultyFields } from './objects.js';

test.each(TAKEN)('takes %s', (_, given) => {
  expect(faultyFields(given)).toEqual([]);
});

test.each(REFUSED)('refuses %s', (_, given, field) => {
  expect(faultyFields(given)).toEqual([field]);
});

test.each(ALLOWED_UPDATES)('allows %s', (_, previous, given) => {
  expect(faultyFields(given, { previous })).toEqual([]);
});

test.each(REFUSED_UPDATES)('refuses %s', (_, previous, given, field) => {
  expect(faultyFields(given, { previous })).toEqual([field]);
});

test("a container's defaults come from its bounds", () => {
  const [item] = admit(limits({ min: { memory: '1Mi' }, max: { cpu: '2' } })).object.spec.limits;
  expect(item).toMatchObject({ default: { cpu: '2' }, defaultRequest: { cpu: '2', memory: '1Mi' } });
});

test('a quota can be scoped to an attributes class from 1.33', () => {
  const given = quota({ 'requests.storage': '1Gi' }, { scopes: ['VolumeAttributesClass'] });
  expect(faultyFields(given, { kubernetesVersion: '1.32' })).toEqual(['spec.scopes']);
  expect(faultyFields(given, { kubernetesVersion: '1.33' })).toEqual([]);
});

test("a volume's gated class is dropped from 1.31, and is stored and fixed before", () => {
  const [previous, given] = [csi(), csi({}, { volumeAttributesClassName: 'gold' })];
  expect(faultyFields(given, { previous, kubernetesVersion: '1.30' })).toEqual(['spec.volumeAttributesClassName']);
  expect(admit(given, { previous, kubernetesVersion: '1.31' }).findings).toMatchObject([{ rule: 'dropped-field' }]);
});
