import { css } from 'lit';
import type { Check, InlineContext } from '../../src/a2ui/component.js';
import { controls } from '../../src/browser/controls.js';
import { attribute, part, setText } from '../dom.js';

export const fieldStyles = [
  controls,
  css`
    .control,
    .action {
      display: flex;
      flex-direction: column;
      gap: 0.3em;
      min-width: 0;
    }
    .label {
      padding: 0;
      font-size: 0.93em;
      font-weight: 500;
    }
    .label:empty {
      display: none;
    }
    .messages {
      color: var(--_muted);
      font-size: 0.87em;
      white-space: pre-line;
    }
    .control > .messages[data-invalid] {
      color: var(--_danger);
    }
    textarea.field {
      min-height: 5.5em;
      max-height: 20em;
      field-sizing: content;
      resize: vertical;
    }
    .action {
      flex-shrink: 0;
      align-items: start;
      max-width: 100%;
    }
    :is(.action[style], [data-justify='stretch'] > .action) {
      align-items: stretch;
    }
    .column[data-align='center'] > .action {
      align-items: center;
      text-align: center;
    }
    .action > .messages {
      align-self: stretch;
      contain: inline-size;
      min-width: 9em;
    }
    .button :is(.text, .icon) {
      color: inherit;
    }
    .button.quiet {
      color: var(--_accent-text);
    }
    .button:has(> .icon:only-child) {
      padding-inline: 0.5em;
    }
  `,
];

export const isError = ({ severity }: Check): boolean => severity === 'error';

/** Writes check messages at the end of `element` and ties them to `control`. */
export function showMessages(
  context: InlineContext,
  element: HTMLElement,
  control: Element,
  checks: readonly Check[],
): void {
  const id = `${context.id}-messages`;
  const shown = element.lastElementChild?.id === id ? element.lastElementChild : undefined;
  attribute(control, 'aria-describedby', checks.length > 0 && id);
  if (!checks.length) return shown?.remove();
  const messages = shown ?? Object.assign(part('div', 'messages', element), { id });
  messages.toggleAttribute('data-invalid', checks.some(isError));
  setText(messages, checks.map(({ message }) => message).join('\n'));
}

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
