import type { LabelSelector, LabelSelectorRequirement } from './generated/types.js';
import { getOwn, sortedEntries } from './json.js';
import { labelValueProblem, qualifiedNameProblem } from './names.js';

export type Labels = Readonly<Record<string, string>>;

/** An empty selector matches everything, and an absent one nothing. */
export function matchesSelector(selector: LabelSelector | null | undefined, labels: Labels | undefined): boolean {
  if (!selector) return false;
  const { matchLabels, matchExpressions } = selector;
  for (const key in matchLabels) if (getOwn(labels, key) !== matchLabels[key]) return false;
  return matchExpressions?.every((requirement) => meetsRequirement(requirement, labels)) ?? true;
}

/** One term of a label selector or a node selector; only the latter may use `Gt` and `Lt`. */
export function meetsRequirement(requirement: LabelSelectorRequirement, labels: Labels | undefined): boolean {
  const value = getOwn(labels, requirement.key ?? '');
  const values = requirement.values ?? [];
  switch (requirement.operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return integerIn(value) > integerIn(values[0]);
    case 'Lt':
      return integerIn(value) < integerIn(values[0]);
    default:
      return false;
  }
}

export function isEmptySelector({ matchLabels, matchExpressions }: LabelSelector): boolean {
  return !Object.keys(matchLabels ?? {}).length && !matchExpressions?.length;
}

/** As kubectl writes it: `app=web,tier in (a,b),!canary`. */
export function formatSelector({ matchLabels, matchExpressions }: LabelSelector): string {
  const terms = (matchExpressions ?? []).map(({ key, operator = '', values }) => {
    if (operator === 'Exists') return key;
    if (operator === 'DoesNotExist') return `!${key}`;
    if (operator === 'Gt' || operator === 'Lt') return `${key}${operator === 'Gt' ? '>' : '<'}${values?.[0]}`;
    return `${key} ${operator.toLowerCase()} (${(values ?? []).join(',')})`;
  });
  return [...sortedEntries(matchLabels).map(([key, value]) => `${key}=${value}`), ...terms].join(',');
}

/** Reads kubectl's selector syntax, or says what is wrong with it. */
export function parseSelector(text: string): { selector: LabelSelector } | { problem: string } {
  const matchExpressions: LabelSelectorRequirement[] = [];
  for (const term of text.trim() === '' ? [] : splitTerms(text)) {
    const requirement = parseTerm(term.trim());
    if (!requirement) return { problem: `"${term.trim()}" is not of the form key=value, key in (a,b), key or !key` };
    const keyProblem = qualifiedNameProblem(requirement.key ?? '');
    if (keyProblem) return { problem: `the key "${requirement.key}" ${keyProblem}` };
    const badValue = requirement.values?.find(labelValueProblem);
    if (badValue) return { problem: `the value "${badValue}" ${labelValueProblem(badValue)}` };
    matchExpressions.push(requirement);
  }
  return { selector: { matchExpressions } };
}

const COMPARISONS: Labels = { '=': 'In', '==': 'In', '!=': 'NotIn', '>': 'Gt', '<': 'Lt' };

function splitTerms(text: string): string[] {
  const terms = [''];
  let isInSet = false;
  for (const character of text) {
    if (character === '(' || character === ')') isInSet = character === '(';
    if (character === ',' && !isInSet) terms.push('');
    else terms[terms.length - 1] += character;
  }
  return terms;
}

function parseTerm(term: string): LabelSelectorRequirement | undefined {
  const presence = /^(!?)\s*([^\s!=<>()]+)$/.exec(term);
  if (presence) return { key: presence[2], operator: presence[1] ? 'DoesNotExist' : 'Exists' };

  const [, setKey, word, members] = /^(\S+)\s+(in|notin)\s*\(([^()]*)\)$/.exec(term) ?? [];
  if (members !== undefined) {
    return { key: setKey, operator: word === 'in' ? 'In' : 'NotIn', values: members.split(',').map((v) => v.trim()) };
  }

  const [, key, sign = '', value] = /^([^\s!=<>]+)\s*(==|!=|[=<>])\s*(\S*)$/.exec(term) ?? [];
  if (value === undefined || ('<>'.includes(sign) && Number.isNaN(integerIn(value)))) return undefined;
  return { key, operator: COMPARISONS[sign], values: [value] };
}

const integerIn = (text = ''): number => (/^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN);
