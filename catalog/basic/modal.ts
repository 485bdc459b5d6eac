import { css } from 'lit';
import type { ChildRef, InlineView } from '../../src/a2ui/component.js';
import { controls } from '../../src/browser/controls.js';
import { attribute, part } from '../dom.js';
import { withLabels } from '../labels.js';

const styles = css`
  .dialog {
    width: min(32em, 100vw - 2em);
    padding: 1.4em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: var(--_text);
    box-shadow: var(--_shadow);
  }
  .dialog::backdrop {
    background: #0007;
  }
  .dialog-content {
    padding-inline-end: 1.8em;
  }
  .dialog > .button.dialog-close {
    position: absolute;
    top: 0.5em;
    inset-inline-end: 0.5em;
    width: 1.8em;
    min-height: 1.8em;
    padding: 0;
    color: var(--_muted);
    font-size: 1.25em;
  }
  .modal-trigger[role] {
    cursor: pointer;
  }
`;

export const modal: InlineView<{ trigger?: ChildRef; content?: ChildRef }> = {
  styles: [controls, styles],
  create(context) {
    const element = part('div', 'modal');
    const trigger = part('div', 'modal-trigger', element);
    const dialog = part('dialog', 'dialog', element);
    const content = part('div', 'dialog-content', dialog);
    const close = part('button', 'dialog-close', dialog);
    close.classList.add('button', 'quiet');
    close.textContent = '×';
    attribute(dialog, 'closedby', 'any');
    close.addEventListener('click', () => dialog.close());

    trigger.addEventListener('click', ({ target }) => {
      if (!(target as Element).closest(':disabled')) dialog.showModal();
    });
    trigger.addEventListener('keydown', (event) => {
      if (event.target !== trigger || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      trigger.click();
    });
    // A trigger with no control of its own, such as text, has to become one. It may arrive late.
    const observer = new MutationObserver(() => {
      const plain = !!trigger.firstElementChild && !trigger.querySelector('button, input, textarea, slot');
      attribute(trigger, 'role', plain && 'button');
      attribute(trigger, 'tabindex', plain && 0);
    });
    observer.observe(trigger, { childList: true, subtree: true });

    return {
      element,
      control: null,
      update(props) {
        context.place(trigger, props.trigger);
        context.place(content, props.content);
        attribute(dialog, 'aria-description', context.accessibility.description);
        withLabels(context, (labels) => {
          close.ariaLabel = labels.closeDialog;
          dialog.ariaLabel = context.accessibility.label || labels.dialog;
        });
      },
      destroy: () => observer.disconnect(),
    };
  },
};
