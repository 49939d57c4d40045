import { secondsAt, type WallTime } from './calendar.js';

export interface Zone {
  name: string;
  /** Seconds east of UTC at a moment, which is given in Unix seconds. */
  offsetAt(seconds: number): number;
  abbreviationAt(seconds: number): string;
}

export const fixedZone = (name: string, offset: number): Zone => ({
  name,
  offsetAt: () => offset,
  abbreviationAt: () => name,
});

export const UTC = fixedZone('UTC', 0);

const loaded = new Map<string, Zone>();

/** An IANA zone. Sprig takes any other name for UTC. */
export function zoneNamed(name: string | undefined): Zone {
  if (!name || !/^[A-Z]/.test(name) || /^(Etc\/)?UTC$/.test(name)) return UTC;
  try {
    const zone = loaded.get(name) ?? loadZone(name);
    loaded.set(name, zone);
    return zone;
  } catch {
    return UTC;
  }
}

/** The moment at which a zone's clocks show `wall`. */
export function momentIn(zone: Zone, wall: WallTime): number {
  const seconds = secondsAt(wall);
  return seconds - zone.offsetAt(seconds - zone.offsetAt(seconds));
}

function loadZone(timeZone: string): Zone {
  const reader = (timeZoneName: 'long' | 'longOffset') => {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName });
    return (seconds: number) =>
      format.formatToParts(Math.max(-8e15, Math.min(seconds * 1000, 8e15))).find(({ type }) => type === 'timeZoneName')
        ?.value ?? '';
  };
  const [offsetText, longName] = [reader('longOffset'), reader('long')];
  return {
    name: timeZone,
    offsetAt(seconds) {
      const [, sign, hours = 0, minutes = 0, rest = 0] = /([+-])(\d+):(\d+)(?::(\d+))?/.exec(offsetText(seconds)) ?? [];
      return (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(rest));
    },
    abbreviationAt: (seconds) => abbreviate(longName(seconds)) ?? offsetText(seconds).replace(/GMT|:00$|:/g, ''),
  };
}

/** The zones that the IANA database abbreviates with letters, by their English names: standard time, then summer. */
const ABBREVIATIONS = new Map(
  Object.entries({
    Alaska: 'AKST AKDT',
    Atlantic: 'AST ADT',
    'Australian Central': 'ACST ACDT',
    'Australian Eastern': 'AEST AEDT',
    'Australian Western': 'AWST AWDT',
    British: 'GMT BST',
    'Central Africa': 'CAT',
    'Central European': 'CET CEST',
    'Central Indonesia': 'WITA',
    Central: 'CST CDT',
    Chamorro: 'ChST',
    China: 'CST CDT',
    'Coordinated Universal': 'UTC',
    Cuba: 'CST CDT',
    'East Africa': 'EAT',
    'Eastern European': 'EET EEST',
    'Eastern Indonesia': 'WIT',
    Eastern: 'EST EDT',
    'Greenwich Mean': 'GMT',
    'Hawaii-Aleutian': 'HST HDT',
    'Hong Kong': 'HKT HKST',
    India: 'IST',
    Irish: 'IST',
    Israel: 'IST IDT',
    Japan: 'JST JDT',
    Korean: 'KST KDT',
    'Mexican Pacific': 'MST MDT',
    Moscow: 'MSK MSD',
    Mountain: 'MST MDT',
    'New Zealand': 'NZST NZDT',
    Newfoundland: 'NST NDT',
    Pacific: 'PST PDT',
    Pakistan: 'PKT PKST',
    Philippine: 'PST PDT',
    Samoa: 'SST',
    'South Africa': 'SAST',
    Taipei: 'CST CDT',
    'West Africa': 'WAT',
    'Western European': 'WET WEST',
    'Western Indonesia': 'WIB',
    Yukon: 'MST',
  }),
);

function abbreviate(longName: string): string | undefined {
  const region = longName.replace(/( Standard| Daylight| Summer)? Time$/, '');
  return ABBREVIATIONS.get(region)?.split(' ')[/Daylight|Summer/.test(longName) ? 1 : 0];
}
