import type { FunctionContext } from '../../../src/a2ui/catalog.js';
import { fill, translationFor } from '../../../src/browser/labels.js';
import { lazy } from '../../../src/lazy.js';
import type { CheckResult } from './checks.js';

export const english = {
  checkRequired: 'This field is required.',
  checkEmail: 'Enter a valid email address.',
  checkNumber: 'Enter a number.',
  checkMinLength: 'Minimum length is {limit}.',
  checkMaxLength: 'Maximum length is {limit}.',
  checkMinValue: 'Minimum value is {limit}.',
  checkMaxValue: 'Maximum value is {limit}.',
  checkFailed: 'Something is missing or not valid.',
  checkTooLong: 'This is too long.',
  checkFormat: 'This is not in the expected format.',
};

const translations = lazy(() => import('./check-translations.js'));

/** Gives a promise if the check messages of this locale have yet to load. */
export const loadMessages = (locale: string): Promise<unknown> | undefined =>
  translationFor(locale) && !translations.value ? translations.load().catch(console.warn) : undefined;

/** The message of a failed check: the page's own, or the kit's, which is in English until `loadMessages` is done. */
export function checkMessage(
  { fault, limit = 0 }: CheckResult,
  { locale, labels }: Pick<FunctionContext, 'locale' | 'labels'>,
): string {
  const language = translationFor(locale);
  const messages = (language && translations.value?.default[language]) ?? english;
  return fill(labels?.[fault!] ?? messages[fault!], { limit });
}
