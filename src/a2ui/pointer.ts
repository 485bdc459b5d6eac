import { KitError } from '../errors.js';
import { unescapeKey } from '../json/values.js';
import { MAX_VALUE_DEPTH } from '../limits.js';

export type Path = readonly string[];

const FORBIDDEN = new Set(['__proto__', 'constructor', 'prototype']);

export const isIndex = (segment: string): boolean => /^(0|[1-9]\d*)$/.test(segment);

/** Splits a JSON Pointer. Empty segments are dropped. */
export function parsePointer(pointer: string): Path {
  // References to a template's rows keep their parts apart with it.
  if (pointer.includes('\0')) throw new KitError('DATA_ERROR', 'A path may not hold the character U+0000.');
  const path = pointer.split('/').filter(Boolean);
  checkDepth(path.length);
  return path.map((segment) => {
    if (FORBIDDEN.has(segment)) throw new KitError('DATA_ERROR', `The path "${pointer}" may not name "${segment}".`);
    return unescapeKey(segment);
  });
}

export const formatPointer = (path: Path): string =>
  path.map((segment) => `/${segment.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

export const startsWith = (path: Path, prefix: Path): boolean => prefix.every((segment, i) => segment === path[i]);

export function checkDepth(depth: number): void {
  if (depth <= MAX_VALUE_DEPTH) return;
  throw new KitError('RECURSION_LIMIT_EXCEEDED', `It is nested deeper than the limit of ${MAX_VALUE_DEPTH} levels.`);
}
