import { TIME_ZONES } from '../../kube/generated/time-zones.js';
import { type Format, quoted } from '../field.js';

interface Unit {
  readonly name: string;
  readonly least: number;
  readonly most: number;
  readonly words?: readonly string[];
}

const UNITS: readonly Unit[] = [
  { name: 'minute', least: 0, most: 59 },
  { name: 'hour', least: 0, most: 23 },
  { name: 'day of the month', least: 1, most: 31 },
  { name: 'month', least: 1, most: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { name: 'day of the week', least: 0, most: 6, words: 'sun mon tue wed thu fri sat'.split(' ') },
];
const SHORTHANDS = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];
const EVERY = /^@every [-+]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|[uµμ]s|ms|s|m|h))+)$/;

export const cronSchedule: Format = (schedule) => {
  if (schedule.startsWith('@')) {
    if (SHORTHANDS.includes(schedule) || EVERY.test(schedule)) return undefined;
    return `must be one of ${SHORTHANDS.join(', ')}, or @every with a duration in h, m and s`;
  }
  const columns = schedule.trim().split(/\s+/);
  if (columns.length !== UNITS.length)
    return `must have 5 fields, from minute to day of the week, but has ${columns.length}`;
  for (const [i, unit] of UNITS.entries()) {
    const bad = columns[i]?.split(',').find((range) => range !== '' && !isRange(range, unit));
    if (bad) return `has ${quoted(bad)} for the ${unit.name}, which runs upward from ${unit.least} to ${unit.most}`;
  }
  return undefined;
};

export const timeZone: Format = (name) => {
  const zone = name.replace(/^(?:posix|right)\//, '');
  // Node may know zones that are newer than our table.
  if (TIME_ZONES.includes(zone) || Intl.supportedValuesOf('timeZone').includes(zone)) return undefined;
  return 'must be a name from the tz database, such as Europe/Berlin or Etc/UTC';
};

function isRange(text: string, unit: Unit): boolean {
  const [span = '', step, ...extraSteps] = text.split('/');
  if (extraSteps.length || (step !== undefined && !(numberIn(step) > 0))) return false;
  const [first = '', last = first, ...extraEnds] = span.split('-');
  if (first === '*' || first === '?') return true;
  const [start, end] = [valueIn(first, unit), valueIn(last, unit)];
  return !extraEnds.length && unit.least <= start && start <= end && end <= unit.most;
}

function valueIn(text: string, { least, words = [] }: Unit): number {
  const index = words.indexOf(text.toLowerCase());
  return index < 0 ? numberIn(text) : least + index;
}

const numberIn = (text: string): number => (/^\+?\d+$/.test(text) ? Number(text) : Number.NaN);
