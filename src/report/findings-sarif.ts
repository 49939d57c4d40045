import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { DESCRIBED_RULES } from '../check/rules.js';
import type { Finding } from '../findings/finding.js';
import type { JsonObject } from '../kube/json.js';
import { type FindingsReport, fullMessageOf } from './findings-report.js';

/** SARIF 2.1.0, as GitHub code scanning and other viewers read it. */
export function findingsAsSarif({ findings }: FindingsReport): string {
  const names = [...new Set(findings.map(({ rule }) => rule))];
  const run = {
    tool: { driver: { name: manifest.name, version: manifest.version, rules: names.map(describeRule) } },
    columnKind: 'utf16CodeUnits',
    results: findings.map((finding) => ({
      ruleId: finding.rule,
      ruleIndex: names.indexOf(finding.rule),
      level: finding.severity,
      message: { text: asPlainText(fullMessageOf(finding)) },
      locations: locationsOf(finding),
    })),
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function describeRule(id: string): JsonObject {
  const rule = DESCRIBED_RULES.find(({ name }) => name === id);
  if (!rule) return { id };
  const { summary, details, severity } = rule;
  const help = { text: details, markdown: details.replace(/\[([^\]]+)\]\([^)]*\)/g, '$1') };
  return { id, shortDescription: { text: summary }, help, defaultConfiguration: { level: severity } };
}

/** In a SARIF message `[text](target)` is a link and `{0}` a placeholder. */
function asPlainText(text: string): string {
  const unlinked = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return unlinked.replace(/[{}]/g, '$&$&');
}

function locationsOf({ file, line, column, length, object, field }: Finding): JsonObject[] {
  const region = line && { startLine: line, startColumn: column, endColumn: column && length && column + length };
  const name = object && [object.namespace, object.kind, object.name, field].filter(Boolean).join('/');
  const location = {
    physicalLocation: file && { artifactLocation: { uri: uriOf(file) }, region },
    logicalLocations: name && [{ fullyQualifiedName: name }],
  };
  return file || name ? [location] : [];
}

function uriOf(file: string): string {
  return isAbsolute(file)
    ? pathToFileURL(file).href
    : file
        .replace(/\p{Cs}/gu, '\ufffd')
        .split(sep)
        .map(encodeURIComponent)
        .join('/');
}
