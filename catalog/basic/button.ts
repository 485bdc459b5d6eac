import type { Action, ChildRef, InlineView } from '../../src/a2ui/component.js';
import { attribute, part } from '../dom.js';
import { fieldStyles, isError, showMessages } from './messages.js';

const CLASSES: Record<string, string> = { primary: 'button primary', borderless: 'button quiet' };

export const button: InlineView<{ child?: ChildRef; action?: Action; variant?: string }> = {
  styles: fieldStyles,
  create(context) {
    const element = part('div', 'action');
    const control = part('button', 'button', element);
    let act: Action | undefined;
    control.type = 'button';
    control.addEventListener('click', () => act?.());
    return {
      element,
      control,
      update({ child, action, variant = '' }, previous) {
        act = action;
        attribute(control, 'class', CLASSES[variant] ?? 'button');
        attribute(control, 'part', variant === 'primary' ? 'button primary' : 'button');
        control.toggleAttribute('disabled', context.checks.some(isError));
        showMessages(context, element, control, context.checks);
        if (child !== previous.child) context.place(control, child);
      },
    };
  },
};
