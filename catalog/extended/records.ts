import { formatNumber } from '../basic/functions/numbers.js';
import { toText } from '../../src/a2ui/expression.js';
import { KitError } from '../../src/errors.js';
import { MAX_DRAWN_CELLS } from '../../src/limits.js';

export type DataRow = Record<string, unknown> | null | undefined;

/** One key of every row, as a table's column or a chart's series. */
export interface Field {
  key: string;
  label?: string;
}

export const cellOf = (row: DataRow, key: string): unknown => (row && Object.hasOwn(row, key) ? row[key] : undefined);

/** Every field is drawn for every row, whether or not the row has it, so short lists can ask for very many cells. */
export function checkCells(fields: number, rows: number): void {
  if (fields * rows <= MAX_DRAWN_CELLS) return;
  throw new KitError('DATA_ERROR', `${rows} rows of ${fields} values are past the limit of ${MAX_DRAWN_CELLS} cells.`);
}

/** Whole numbers under 10,000 are left as they are, since they may be years or ids, and no digit is rounded away. */
export function cellText(value: unknown, locale: string): string {
  if (typeof value !== 'number') return toText(value);
  const decimals = /\.(\d{1,20})$/.exec(String(value))?.[1]?.length ?? 0;
  if (String(value).includes('e')) return String(value);
  return formatNumber({ value, decimals, grouping: Math.abs(value) >= 10_000 }, locale);
}
