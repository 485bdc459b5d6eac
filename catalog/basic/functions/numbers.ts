import { toText } from '../../../src/a2ui/expression.js';
import { cached, toNumber, usableLocale } from './values.js';

type Args = Record<string, unknown>;

const numberFormat = cached(
  (locale: string, decimals?: number, useGrouping?: boolean, currency?: string, currencyDisplay?: 'code') =>
    new Intl.NumberFormat(usableLocale(locale), {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      useGrouping,
      style: currency ? 'currency' : 'decimal',
      currency,
      currencyDisplay,
    }),
);
const pluralRules = cached((locale: string) => new Intl.PluralRules(usableLocale(locale)));
const groupingOf = ({ grouping }: Args): boolean => grouping !== false;

export function formatNumber(args: Args, locale: string): string {
  const number = toNumber(args.value);
  return number === undefined ? '' : numberFormat(locale, toNumber(args.decimals), groupingOf(args)).format(number);
}

export function formatCurrency(args: Args, locale: string): string {
  const number = toNumber(args.value);
  if (number === undefined) return '';
  const code = toText(args.currency).toUpperCase();
  const decimals = toNumber(args.decimals) ?? 2;
  if (/^[A-Z]{3}$/.test(code)) return numberFormat(locale, decimals, groupingOf(args), code).format(number);
  // `Intl` refuses other codes, such as USDT, so they take the place of one that it knows.
  return numberFormat(locale, decimals, groupingOf(args), 'USD', 'code')
    .format(number)
    .replace('USD', () => code)
    .trim();
}

export function pluralize(args: Args, locale: string): string {
  const count = toNumber(args.value);
  if (count === undefined) return toText(args.other);
  const exact = ['zero', 'one', 'two'][count];
  return toText((exact ? args[exact] : undefined) ?? args[pluralRules(locale).select(count)] ?? args.other);
}
