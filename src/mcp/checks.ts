import { isObject } from '../json/values.js';

// What the schemas of a widget's messages are made of. A schema library would be a third of this element's download.

export type Check = (value: unknown) => boolean;

export const string: Check = (value) => typeof value === 'string';
export const size: Check = (value) => Number.isFinite(value) && (value as number) >= 0;
export const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
export const either =
  (...checks: Check[]): Check =>
  (value) =>
    checks.some((check) => check(value));
export const oneOf =
  (...values: unknown[]): Check =>
  (value) =>
    values.includes(value);
export const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
export const shape =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isObject(value) && Object.entries(fields).every(([key, check]) => check(value[key]));
