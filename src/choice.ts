import { KitError } from './errors.js';

/** Reads a setting that is one of a few words, in any letter case. Nothing gives `undefined`; a wrong word throws. */
export function choice<T extends string>(
  name: string,
  value: string | null | undefined,
  words: readonly T[],
): T | undefined {
  if (value == null) return undefined;
  const word = words.find((each) => each === value.trim().toLowerCase());
  if (word) return word;
  throw new KitError('INVALID_SETTING', `${name}="${value}" is not known. Use one of: ${words.join(', ')}.`);
}

/** Reads a setting that is a number above 0. Nothing gives `undefined`; any other value throws. */
export function amount(name: string, value: unknown, unit: string): number | undefined {
  if (value == null) return undefined;
  if (Number(value) > 0) return Number(value);
  throw new KitError('INVALID_SETTING', `${name} takes a number of ${unit} above 0, with no unit.`);
}
