import type { Check, InlineView } from '../../src/a2ui/component.js';
import { attribute, part, setText } from '../dom.js';
import { followChecks, labelledInput, nameControl } from './field.js';
import { fieldStyles } from './messages.js';
import { checkMessage, loadMessages } from './functions/check-messages.js';
import { patterns } from './functions/index.js';

interface Props {
  label?: string;
  value?: string;
  variant?: string;
  placeholder?: string;
  validationRegexp?: string;
}

const TYPES: Record<string, string> = { number: 'number', obscured: 'password' };

export const textField: InlineView<Props> = {
  styles: fieldStyles,
  create(context) {
    const { element, label, input } = labelledInput(context, 'text-field');
    let control: HTMLInputElement | HTMLTextAreaElement = input;
    let pattern: string | undefined;

    const patternChecks = (): Check[] => {
      if (!pattern) return [];
      try {
        const result = patterns.value?.regex({ value: control.value, pattern });
        if (!result || result.valid || !control.value) return [];
        return [{ message: checkMessage(result, context), severity: 'error' }];
      } catch (error) {
        pattern = undefined;
        context.report(error);
        return [];
      }
    };
    element.addEventListener('input', () => context.set('value', control.value));
    const refreshChecks = followChecks(context, element, () => control, patternChecks);

    return {
      element,
      control: null,
      update({ value = '', variant = '', ...props }, previous) {
        const swapped = (variant === 'longText') !== (control !== input);
        if (swapped) {
          const next = control === input ? Object.assign(part('textarea', 'field'), { id: input.id }) : input;
          control.replaceWith(next);
          control = next;
        }
        setText(label, props.label);
        attribute(input, 'type', TYPES[variant] ?? 'text');
        attribute(input, 'step', variant === 'number' && 'any');
        attribute(control, 'placeholder', props.placeholder);
        nameControl(context, control, !props.label && props.placeholder);
        if (swapped || (value !== previous.value && value !== control.value)) control.value = value;
        if (props.validationRegexp !== previous.validationRegexp) {
          pattern = props.validationRegexp;
          if (pattern)
            context.waitFor(Promise.all([patterns.load(), loadMessages(context.locale)]).then(patternChecks));
        }
        refreshChecks();
      },
    };
  },
};
