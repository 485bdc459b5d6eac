import { isSecretName, maskTokens, REDACTED } from './secrets.js';
import { redactUrl } from './url.js';

const ADDRESS = /\b[a-z][a-z\d+.-]{1,15}:\/\/[^\s<>"]+/gi;
const EMAIL = /(?<![\p{L}\p{N}._%+'-])[\p{L}\p{N}._%+'-]+(?:@|%40)[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
/** A name, then `:`, `=` or "is". What follows is masked if the name is a secret's. */
const NAMED_VALUE = /(?<![\w-])((?:[\w-]{1,40} )?[\w-]{1,40})["']?(?: ?[:=] {0,4}| is:? )(?=\S)/g;
const VALUE = /"[^"]*"|'[^']*'|(?:Bearer |Basic )?\S+/y;
const DATE = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?|\d\d?[./-]\d\d?[./-](?:19|20)\d\d/;
const DIGITS = new RegExp(
  String.raw`((?:${DATE.source})(?![.-]?\d))|[+(]{0,2}\p{Nd}(?:[\p{Zs}\p{Pd}().]{0,3}\p{Nd})*`,
  'gu',
);
const AMOUNT_OR_YEARS = /^(\d{1,3}(\.\d{3})*\.000|\d{1,3}\.\d{1,8}|\d{4,9}\.\d\d|(19|20)\d\d ?\p{Pd} ?(19|20)\d\d)$/u;
const CONTACT_NAME = /phone|mobile|^tel$|^fax$/i;

function passesLuhn(digits: string): boolean {
  const doubled = Array.from(digits, Number).map((digit, at) => ((digits.length - at) % 2 ? digit : digit * 2));
  return doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

function maskDigits(run: string, date?: string): string {
  const digits = run.replace(/\P{Nd}/gu, '');
  if (date || AMOUNT_OR_YEARS.test(run)) return run;
  if (digits.length > 15 || (digits.length > 12 && passesLuhn(digits))) return '[card]';
  return digits.length > 7 || /^\d{3}-\d{4}$/.test(run) ? '[phone]' : run;
}

function maskNamedValues(text: string): string {
  let masked = '';
  let from = 0;
  for (const { 0: lead, 1: name, index } of text.matchAll(NAMED_VALUE)) {
    const start = index + lead.length;
    if (start <= from || !isSecretName(name!)) continue;
    VALUE.lastIndex = start;
    VALUE.test(text);
    masked += text.slice(from, start) + REDACTED;
    from = VALUE.lastIndex;
  }
  return masked + text.slice(from);
}

const maskPlain = (text: string): string =>
  maskTokens(maskNamedValues(text).replace(EMAIL, '[email]')).replace(DIGITS, maskDigits);

/** Masks emails, phone numbers, card numbers and tokens in an address, and the parts that `isPrivate` names. */
export const maskUrl = (url: string, isPrivate?: (part: string) => boolean): string =>
  redactUrl(url, (part) => (isPrivate?.(part) ? REDACTED : maskPlain(part)));

/** Masks emails, phone numbers, card numbers, tokens and the credentials of addresses in a text. */
export function maskText(text: string): string {
  const addresses = text.match(ADDRESS) ?? [];
  return text
    .split(ADDRESS)
    .map((plain, index) => maskPlain(plain) + maskUrl(addresses[index] ?? ''))
    .join('');
}

/** A copy of JSON data without the values of secret-looking keys, with `mask` applied to all its text. */
export function maskData(value: unknown, mask: (text: string) => string): unknown {
  if (typeof value === 'string') return mask(value);
  // Shorter whole numbers are amounts and times far more often than cards.
  if (typeof value === 'number') return Number.isInteger(value) && value >= 1e13 ? mask(String(value)) : value;
  if (Array.isArray(value)) return value.map((item) => maskData(item, mask));
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const hidden = isSecretName(key) || (CONTACT_NAME.test(key) && typeof item === 'number');
      return [mask(key), hidden ? REDACTED : maskData(item, mask)];
    }),
  );
}
