import type { Accessibility } from '../../a2ui/component.js';
import { toBoolean, toText } from '../../a2ui/expression.js';

function setAttribute(element: Element, name: string, value: string): void {
  if (value) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

/** Applies what changed. The label and description go on `control`, if there is one. */
export function applyAccessibility(
  element: Element,
  control: Element | null,
  { label, description, live, hidden }: Accessibility,
  before: Accessibility,
): void {
  if (control && label !== before.label) setAttribute(control, 'aria-label', toText(label));
  if (control && description !== before.description) setAttribute(control, 'aria-description', toText(description));
  if (live !== before.live) setAttribute(element, 'aria-live', live === 'polite' || live === 'assertive' ? live : '');
  if (hidden === before.hidden) return;
  setAttribute(element, 'aria-hidden', toBoolean(hidden) ? 'true' : '');
  element.toggleAttribute('inert', toBoolean(hidden));
}
