import { formatNumber } from '../basic/functions/numbers.js';
import { toText } from '../../src/a2ui/expression.js';

export type DataRow = Record<string, unknown> | null | undefined;

/** One key of every row, as a table's column or a chart's series. */
export interface Field {
  key: string;
  label?: string;
}

export const cellOf = (row: DataRow, key: string): unknown => (row && Object.hasOwn(row, key) ? row[key] : undefined);

/** Whole numbers under 10,000 are left as they are, since they may be years or ids, and no digit is rounded away. */
export function cellText(value: unknown, locale: string): string {
  if (typeof value !== 'number') return toText(value);
  const decimals = /\.(\d{1,20})$/.exec(String(value))?.[1]?.length ?? 0;
  if (String(value).includes('e')) return String(value);
  return formatNumber({ value, decimals, grouping: Math.abs(value) >= 10_000 }, locale);
}
