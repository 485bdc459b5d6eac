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
