import type { Check, InlineContext } from '../../src/a2ui/component.js';
import { attribute, part } from '../dom.js';
import { isError, showMessages } from './messages.js';

/** Calls `then` now, or after the click in progress, which would miss its target if the layout moved under it. */
function afterClick({ relatedTarget }: FocusEvent, then: () => void): void {
  if (!(relatedTarget instanceof Element) || !relatedTarget.matches(':hover')) return then();
  const done = new AbortController();
  const finish = (): void => {
    done.abort();
    setTimeout(then);
  };
  for (const type of ['pointerup', 'pointercancel', 'keyup'])
    addEventListener(type, finish, { capture: true, signal: done.signal });
}

/** Shows a field's failing checks from its first edit or blur on. Returns the function that refreshes them. */
export function followChecks(
  context: InlineContext,
  element: HTMLElement,
  control: () => Element,
  ownChecks: () => Check[] = () => [],
): () => void {
  let touched = false;
  const refresh = (): void => {
    if (!touched) return;
    const checks = [...context.checks, ...ownChecks()];
    attribute(control(), 'aria-invalid', checks.some(isError) && 'true');
    showMessages(context, element, control(), checks);
    if (checks.length) attribute(element.lastElementChild!, 'role', 'alert');
  };
  const touch = (): void => {
    touched = true;
    refresh();
  };
  element.addEventListener('input', touch);
  element.addEventListener('focusout', (event) => {
    if (!touched && !element.contains(event.relatedTarget as Node | null)) afterClick(event, touch);
  });
  return refresh;
}

/** A label above an input. */
export function labelledInput(
  context: InlineContext,
  name: string,
): { element: HTMLElement; label: HTMLLabelElement; input: HTMLInputElement } {
  const element = part('div', `control ${name}`);
  const label = part('label', 'label', element);
  const input = part('input', 'field', element);
  label.htmlFor = input.id = context.id;
  return { element, label, input };
}

/** Applies the agent's accessibility label, else `fallback`, which is for a control with no visible label. */
export function nameControl({ accessibility }: InlineContext, control: Element, fallback?: string | false): void {
  attribute(control, 'aria-label', accessibility.label || fallback);
  attribute(control, 'aria-description', accessibility.description);
}
