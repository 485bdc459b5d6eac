import { isSecretName } from '../../redact/secrets.js';

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const isField = (target: unknown): target is Field =>
  target instanceof Element && target.matches('input, select, textarea');

// A "show password" button turns such a field into a text field.
const seenAsSecret = new WeakSet<Element>();

/** Whether a field holds a password, a one-time code or part of a payment card, by its type, purpose or name. */
export function isSecretField(field: Element): boolean {
  const attribute = (name: string): string => field.getAttribute(name) ?? '';
  const secret =
    seenAsSecret.has(field) ||
    attribute('type').toLowerCase() === 'password' ||
    /(^|\s)(cc-|one-time-code|(current|new)-password)/i.test(attribute('autocomplete')) ||
    [attribute('name'), field.id].some(isSecretName);
  if (secret) seenAsSecret.add(field);
  return secret;
}
