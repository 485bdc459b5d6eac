import { isSecretName } from '../../redact/secrets.js';

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const isField = (target: unknown): target is Field =>
  target instanceof Element && target.matches('input, select, textarea');

// A "show password" button turns such a field into a text field.
const seenAsSecret = new WeakSet<Element>();

/** Whether the page says, by type or purpose, that a field holds a password, a one-time code or part of a card. */
export function isMarkedSecret(field: Element): boolean {
  // A framework may set a custom field's property and not its attribute.
  const read = (name: string): string => field.getAttribute(name) ?? String(Reflect.get(field, name) ?? '');
  const secret =
    seenAsSecret.has(field) ||
    read('type').toLowerCase() === 'password' ||
    /(^|\s)(cc-|one-time-code|(current|new)-password)/i.test(read('autocomplete'));
  if (secret) seenAsSecret.add(field);
  return secret;
}

/** Whether a field is marked as secret or has a name that could be one. For records, where doubt costs little. */
export const isSecretField = (field: Element): boolean =>
  isMarkedSecret(field) || [field.getAttribute('name') ?? '', field.id].some(isSecretName);
