import { MONTHS, WEEKDAYS, wallTimeAt } from './calendar.js';
import type { Zone } from './zones.js';

/** The parts of Go's reference time, `Mon Jan 2 15:04:05 MST 2006`, in each spelling that a layout can use. */
export const LAYOUT_ELEMENT =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|_2(?!006)|__2|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0+|9+)(?!\d))/g;

export function formatTime(layout: string, seconds: number, nanosecond: number, zone: Zone): string {
  const offset = zone.offsetAt(seconds);
  const elements = wallClockElements(seconds + offset);
  return layout.replace(LAYOUT_ELEMENT, (element) => {
    if (element === 'MST') return zone.abbreviationAt(seconds) || formatOffset('-0700', offset);
    if (/^[.,]/.test(element)) return formatFraction(element, nanosecond);
    return String(elements[element] ?? formatOffset(element, offset));
  });
}

const padded = (value: number, digits = 2): string =>
  (value < 0 ? '-' : '') + String(Math.abs(value)).padStart(digits, '0');

function wallClockElements(seconds: number): Record<string, string | number | undefined> {
  const { year, month, day, hour, minute, second, weekday, yearDay } = wallTimeAt(seconds);
  return {
    '2006': padded(year, 4),
    '06': padded(Math.max(year, 0) % 100),
    January: MONTHS[month - 1],
    Jan: MONTHS[month - 1]?.slice(0, 3),
    '01': padded(month),
    '1': month,
    Monday: WEEKDAYS[weekday],
    Mon: WEEKDAYS[weekday]?.slice(0, 3),
    '02': padded(day),
    _2: String(day).padStart(2),
    '2': day,
    '002': padded(yearDay, 3),
    __2: String(yearDay).padStart(3),
    '15': padded(hour),
    '03': padded(hour % 12 || 12),
    '3': hour % 12 || 12,
    PM: hour < 12 ? 'AM' : 'PM',
    pm: hour < 12 ? 'am' : 'pm',
    '04': padded(minute),
    '4': minute,
    '05': padded(second),
    '5': second,
  };
}

/** Zeros keep trailing zeros, and nines drop them. */
function formatFraction(element: string, nanosecond: number): string {
  const text = element.charAt(0) + padded(nanosecond, 9).slice(0, element.length - 1);
  return element.endsWith('9') ? text.replace(/[.,]?0*$/, '') : text;
}

function formatOffset(element: string, offset: number): string {
  if (offset === 0 && element.startsWith('Z')) return 'Z';
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60];
  return (offset < 0 ? '-' : '+') + element.slice(1).replace(/\d\d/g, () => padded(parts.shift() ?? 0));
}
