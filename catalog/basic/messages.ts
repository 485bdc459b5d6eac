import { css } from 'lit';
import type { Check, InlineContext } from '../../src/a2ui/component.js';
import { controls } from '../../src/browser/controls.js';
import { attribute, part, setText } from '../dom.js';
import { checkMessage, loadMessages } from './functions/check-messages.js';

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
  const unexplained = (): string => checkMessage({ valid: false, fault: 'checkFailed' }, context);
  const explained = checks.map(({ message }) => message).filter(Boolean);
  setText(messages, explained.join('\n') || unexplained());
  const loading = !explained.length && loadMessages(context.locale);
  if (!loading) return;
  const english = messages.textContent;
  context.waitFor(loading.then(() => messages.textContent === english && setText(messages, unexplained())));
}
