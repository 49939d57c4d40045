import { expect, test } from 'vitest';
import { readConfig } from '../../src/project/config.js';
import { scratchFolder } from '../support/podwright.js';

function findingsOf(files) {
  try {
    readConfig(scratchFolder(files));
  } catch (error) {
    return error.findings;
  }
  return [];
}

test.each([{}, { 'podwright.yaml': '' }, { 'podwright.yaml': '# nothing yet\n' }])('%j gives no settings', (files) => {
  expect(Object.keys(readConfig(scratchFolder(files)))).toEqual(['locate']);
});

test('reads every setting, and knows its line', () => {
  const text = `labels: {team: shop}
annotations: {example.com/owner: "@shop"}
namespace: shop
kubernetesVersion: "1.30"
featureGates: {SidecarContainers: false}
check: {podSecurity: restricted, crds: [crds], rules: {missing-reference: off}}
rehearse: {minAvailable: 50%}
`;
  const config = readConfig(scratchFolder({ 'podwright.yaml': Buffer.from(`\ufeff${text}`, 'utf16le') }));
  expect(config).toMatchObject({
    labels: { team: 'shop' },
    kubernetesVersion: '1.30',
    check: { rules: { 'missing-reference': 'off' } },
    rehearse: { minAvailable: '50%' },
  });
  expect(config.locate(['namespace'])).toMatchObject({ file: 'podwright.yaml', line: 3 });
});

test.each([
  ['lables: {}', 'unknown field "lables"', 'did you mean "labels"?'],
  ['kubernetesVersion: 1.30', 'must be text', 'quotes'],
  ['kubernetesVersion: "1.21"', 'not supported', '1.29 to 1.34'],
  ['kubernetesVersion: latest', 'must be a Kubernetes version', ''],
  ['labels: {tier: 1}', 'must be text', 'quotes'],
  ['namespace: Shop', 'lower-case', ''],
  ['check: {podSecurity: restriced}', 'must be privileged', 'did you mean "restricted"?'],
  ['rehearse: {minAvailable: 150%}', 'share', ''],
  ['- a', 'must be a map', ''],
])('refuses %s', (text, message, help) => {
  const [finding, ...others] = findingsOf({ 'podwright.yaml': `# settings\n${text}\n` });
  expect(finding).toMatchObject({ file: 'podwright.yaml', line: 2, message: expect.stringContaining(message) });
  expect(finding.help ?? '').toContain(help);
  expect(others).toEqual([]);
});

test('reports all the faults of the file at once', () => {
  const findings = findingsOf({ 'podwright.yaml': 'namespace: 1\nchecks: {}\n---\nlabels: {}\n' });
  expect(findings.map(({ line }) => line)).toEqual([1, 2, 4]);
});

test('does not silently ignore podwright.yml', () => {
  expect(findingsOf({ 'podwright.yml': 'namespace: shop' })).toMatchObject([{ help: 'Rename it to podwright.yaml.' }]);
});
