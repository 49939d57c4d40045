import { remembering } from './maps.js';

// Each function says why Kubernetes would refuse the text, or gives nothing when it would take it.

const DNS_LABEL = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const DNS_SUBDOMAIN = /^(?!.*(?:\.[-.]|-\.))[a-z0-9](?:[-.a-z0-9]*[a-z0-9])?$/;
const LABEL_WORD = /^[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?$/;
const LABEL_WORD_RULE = 'must be letters, digits, "-", "_" or ".", and start and end with a letter or digit';

export const MAX_LABEL_LENGTH = 63;
const MAX_SUBDOMAIN_LENGTH = 253;

function lengthProblem(text: string, limit: number): string | undefined {
  return text.length > limit ? `must be no more than ${limit} characters, but has ${text.length}` : undefined;
}

/** RFC 1123: namespaces, containers, volumes. */
export function dnsLabelProblem(name: string): string | undefined {
  if (DNS_LABEL.test(name)) return lengthProblem(name, MAX_LABEL_LENGTH);
  return 'must be lower-case letters, digits or "-", and start and end with a letter or digit';
}

/** RFC 1035, which wants a letter first. */
export function serviceNameProblem(name: string): string | undefined {
  return dnsLabelProblem(name) ?? (/^[a-z]/.test(name) ? undefined : 'must start with a letter');
}

/** RFC 1123: the names of most kinds. */
export function dnsSubdomainProblem(name: string): string | undefined {
  if (DNS_SUBDOMAIN.test(name)) return lengthProblem(name, MAX_SUBDOMAIN_LENGTH);
  return 'must be lower-case letters, digits, "-" or ".", with a letter or digit at each end and beside each dot';
}

/** Label keys, finalizers and resource names: `name` or `example.com/name`. */
export const qualifiedNameProblem = remembering((key): string | undefined => {
  const slash = key.indexOf('/');
  const name = key.slice(slash + 1);
  if (name.includes('/')) return 'must have at most one "/"';
  const prefixProblem = slash < 0 ? undefined : dnsSubdomainProblem(key.slice(0, slash));
  if (prefixProblem) return `the part before "/" ${prefixProblem}`;
  const problem = LABEL_WORD.test(name) ? lengthProblem(name, MAX_LABEL_LENGTH) : LABEL_WORD_RULE;
  return problem && (slash < 0 ? problem : `the part after "/" ${problem}`);
});

export const annotationKeyProblem = remembering((key) => qualifiedNameProblem(key.toLowerCase()));

export function labelValueProblem(value: string): string | undefined {
  return value === '' || LABEL_WORD.test(value) ? lengthProblem(value, MAX_LABEL_LENGTH) : LABEL_WORD_RULE;
}
