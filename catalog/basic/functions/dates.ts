import { toText } from '../../../src/a2ui/expression.js';
import { cached, usableLocale } from './values.js';

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)?(?:Z|([+-]\d\d):?(\d\d))?$/i;
const TOKEN = /'((?:[^']|'')*)'|yyyy|yy|M{1,4}|E{1,4}|dd?|HH?|hh?|mm|ss|a/g;

const dateFormat = cached(
  (locale: string, options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(usableLocale(locale), { ...options, timeZone: 'UTC', calendar: 'gregory' }),
);

function field(token: string, date: Date, locale: string): string {
  const padded = (number: number): string => String(number).padStart(token.length, '0');
  const width = token.length === 4 ? 'long' : 'short';
  switch (token[0]) {
    case 'y':
      return padded(date.getUTCFullYear()).slice(-token.length);
    case 'M':
      return token.length > 2 ? dateFormat(locale, { month: width }).format(date) : padded(date.getUTCMonth() + 1);
    case 'E':
      return dateFormat(locale, { weekday: width }).format(date);
    case 'd':
      return padded(date.getUTCDate());
    case 'H':
      return padded(date.getUTCHours());
    case 'h':
      return padded(date.getUTCHours() % 12 || 12);
    case 'm':
      return padded(date.getUTCMinutes());
    case 's':
      return padded(date.getUTCSeconds());
    default:
      return dateFormat(locale, { hour: 'numeric', hour12: true })
        .formatToParts(date)
        .find(({ type }) => type === 'dayPeriod')!.value;
  }
}

/** Shows a timestamp in the offset it was written in, so that a date never shifts with the reader's zone. */
export function formatDate({ value, format }: Record<string, unknown>, locale: string): string {
  const [, day, time = '00:00', seconds = '', hours = '+00', minutes = '00'] = TIMESTAMP.exec(toText(value)) ?? [];
  const written = new Date(`${day}T${time}${seconds}Z`);
  const instant = new Date(`${day}T${time}${seconds}${hours}:${minutes}`);
  // `Date` rolls 30 February over into March.
  if (!day || Number.isNaN(instant.getTime()) || !written.toISOString().startsWith(day)) return '';
  if (format === 'ISO') return instant.toISOString();
  return (toText(format) || 'yyyy-MM-dd').replace(TOKEN, (token, quoted?: string) =>
    quoted === undefined ? field(token, written, locale) : quoted.replaceAll("''", "'") || "'",
  );
}
