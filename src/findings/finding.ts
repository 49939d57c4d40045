export type Severity = 'error' | 'warning' | 'note';

/** A place in a file. Lines and columns count from 1. */
export interface Location {
  file?: string;
  line?: number;
  column?: number;
  /** How many characters of the line are meant. */
  length?: number;
}

export interface ObjectReference {
  apiVersion: string;
  kind: string;
  namespace?: string;
  name: string;
}

export interface Finding extends Location {
  /** Stable, kebab-case and documented. */
  rule: string;
  severity: Severity;
  message: string;
  object?: ObjectReference;
  /** As the API server spells it: `spec.containers[0].name`. */
  field?: string;
  /** What to do about it. */
  help?: string;
}

export const isError = (finding: Finding): boolean => finding.severity === 'error';

/** `score.yaml:14:22`, or as much of it as is known. */
export function formatLocation({ file, line, column }: Location): string {
  return [file, line, line && column].filter(Boolean).join(':');
}
