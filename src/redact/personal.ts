import { parseOr } from '../json/values.js';
import { MAX_TRAJECTORY_DEPTH } from '../limits.js';
import { isSecretName, maskTokens, REDACTED } from './secrets.js';
import { redactUrl } from './url.js';

const ADDRESS = /\b[a-z][a-z\d+.-]{1,15}:\/\/[^\s<>"]+/gi;
const EMAIL = /(?<![\p{L}\p{N}._%+'-])[\p{L}\p{N}._%+'-]+(?:[@＠]|%(?:25)?40)[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
const NAME = String.raw`(?<![\p{L}\w-])((?:[\p{L}\w-]{1,40} )?[\p{L}\w-]{1,40})`;
/** Quotes, also escaped ones, and markdown's emphasis. */
const MARKS = String.raw`[\\"'*\x60]{0,4}`;
/** A name, then `:`, `=`, "is" or the end of a tag. What follows is masked if the name is a secret's. */
const NAMED_VALUE = new RegExp(
  String.raw`${NAME}${MARKS}(?: ?(?:=>|[:：=>])\*{0,2}\s{0,8}| (?:is|was):? )(?=\S)`,
  'gu',
);
/** With only a space between, as in "PIN 4821", the value must have a digit. */
const SPACED_VALUE =
  /\b(pin|otp|cvv|cvc|password|passcode|token|code(?= is \d{4}| \d{6}))( (?:is )?)(?=\S{0,40}\d)\S{3,}/gi;
const VALUE = /\\"(?:(?!\\").)*\\"|"(?:\\.|[^"\\])*"|'[^']*'|`[^`]*`|\d+(?: \d+)+\b|(?:(?:Bearer|Basic|Token) )?\S+/iy;
const COOKIES = /\b(cookie: )[^\n]+/gi;
const PARAMETER = /([?&](?:key|code|ticket)=)[^\s&]+/gi;
const CARD_GROUPS = /(?<!\d)\d{4}([_/,\n])\d{4}\1\d{4}\1\d{4}(?!\d)/g;
const DATE = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?|\d\d?[./-]\d\d?[./-](?:19|20)\d\d/;
const DIGITS = new RegExp(
  String.raw`((?:${DATE.source})(?![.-]?\d))|[+(]{0,2}\p{Nd}(?:[\p{Zs}\p{Pd}\p{Cf}().]{0,3}\p{Nd})*`,
  'gu',
);
const AMOUNT_OR_YEARS = /^(\d{1,3}(\.\d{3})*\.000|\d{1,3}\.\d{1,8}|\d{4,9}\.\d\d|(19|20)\d\d ?\p{Pd} ?(19|20)\d\d)$/u;
const CONTACT_NAME = /phone|mobile|contact|^tel$|^fax$/i;
/** Whatever is under such a key belongs to a card: its expiry and its holder too. */
const CARD_NAME = /^(payment_?)?card$/i;
const LABEL_KEYS = ['name', 'key', 'field', 'header', 'label'];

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

function maskPlain(text: string): string {
  if (!text) return text;
  const withoutValues = maskNamedValues(text.replace(COOKIES, `$1${REDACTED}`))
    .replace(SPACED_VALUE, `$1$2${REDACTED}`)
    .replace(PARAMETER, `$1${REDACTED}`);
  return maskTokens(withoutValues.replace(EMAIL, '[email]')).replace(CARD_GROUPS, '[card]').replace(DIGITS, maskDigits);
}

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

const namesSecret = (name: unknown): boolean => typeof name === 'string' && isSecretName(name);

function isHidden(key: string, item: unknown, owner: Record<string, unknown>): boolean {
  // A number of tokens is a count.
  if (isSecretName(key)) return key !== 'tokens' || typeof item !== 'number';
  if (key === 'value') return LABEL_KEYS.some((label) => namesSecret(owner[label]));
  if (CARD_NAME.test(key)) return !!item && typeof item === 'object' && 'number' in item;
  return CONTACT_NAME.test(key) && typeof item === 'number';
}

/** A masked copy of JSON data, without the values of secret-looking keys. `withoutKnown` takes out known secrets. */
export function maskData(value: unknown, withoutKnown = (text: string): string => text, depth = 0): unknown {
  const mask = (text: string): string => maskText(withoutKnown(text));
  const inner = (item: unknown): unknown => maskData(item, withoutKnown, depth + 1);
  if (depth > MAX_TRAJECTORY_DEPTH) return REDACTED;
  if (typeof value === 'string') {
    const nested = /^\s*[[{]/.test(value) && parseOr(value, undefined);
    return nested ? JSON.stringify(inner(nested)) : mask(value);
  }
  if (typeof value === 'number') {
    if (withoutKnown(String(value)) === REDACTED) return REDACTED;
    // Shorter whole numbers are amounts and times far more often than cards.
    return Number.isInteger(value) && value >= 1e13 ? mask(String(value)) : value;
  }
  if (Array.isArray(value)) {
    // A pair, as in a list of headers.
    const isPair = value.length === 2 && namesSecret(value[0]) && /^[\w-]+$/.test(value[0] as string);
    return isPair ? [inner(value[0]), REDACTED] : value.map(inner);
  }
  if (!value || typeof value !== 'object') return value;
  const owner = value as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(owner).map(([key, item]) => [mask(key), isHidden(key, item, owner) ? REDACTED : inner(item)]),
  );
}
