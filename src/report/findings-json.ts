import type { Finding } from '../findings/finding.js';
import { type FindingsReport, summaryOf } from './findings-report.js';

export function findingsAsJson(report: FindingsReport): string {
  return `${JSON.stringify({ findings: report.findings.map(findingAsJson), summary: summaryOf(report) }, null, 2)}\n`;
}

/** The public fields, in a fixed order. */
export function findingAsJson(finding: Finding): Finding {
  const { rule, severity, message, object, field, file, line, column, help } = finding;
  return { rule, severity, message, object, field, file, line, column, help };
}
