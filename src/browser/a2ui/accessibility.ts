import type { Accessibility } from '../../a2ui/component.js';
import { toBoolean, toText } from '../../a2ui/expression.js';
import { setAttributes } from '../attributes.js';

/** Applies what changed. The label and description go on `control`, if there is one. */
export function applyAccessibility(
  element: Element,
  control: Element | null,
  { label, description, live, hidden }: Accessibility,
  before: Accessibility,
): void {
  if (control && label !== before.label) setAttributes(control, { 'aria-label': toText(label) || false });
  if (control && description !== before.description)
    setAttributes(control, { 'aria-description': toText(description) || false });
  if (live !== before.live)
    setAttributes(element, { 'aria-live': (live === 'polite' || live === 'assertive') && live });
  if (hidden !== before.hidden)
    setAttributes(element, { 'aria-hidden': toBoolean(hidden) && 'true', inert: toBoolean(hidden) });
}
