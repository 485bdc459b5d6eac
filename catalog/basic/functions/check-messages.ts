import { lazy } from '../../../src/lazy.js';
import type { CheckResult } from './checks.js';

export const english = {
  required: 'This field is required.',
  email: 'Enter a valid email address.',
  number: 'Enter a number.',
  minLength: 'Minimum length is {limit}.',
  maxLength: 'Maximum length is {limit}.',
  minValue: 'Minimum value is {limit}.',
  maxValue: 'Maximum value is {limit}.',
  unexplained: 'Something is missing or not valid.',
  tooLong: 'This is too long.',
  format: 'This is not in the expected format.',
};

const translations = lazy(() => import('./check-translations.js'));

/** Gives a promise if the check messages of this locale have yet to load. */
export const loadMessages = (locale: string): Promise<unknown> | undefined =>
  /^(vi|zh|ar)\b/.test(locale) && !translations.value ? translations.load().catch(console.warn) : undefined;

/** The message of a failed check: in English until `loadMessages` is done. */
export const inLanguage = ({ fault, limit }: CheckResult, locale: string): string =>
  (translations.value?.messagesFor(locale) ?? english)[fault!].replace('{limit}', String(limit));
