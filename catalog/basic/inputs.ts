import { css } from 'lit';
import type { InlineView } from '../../src/a2ui/component.js';
import { attribute, part, setText } from '../dom.js';
import { withLabels } from '../labels.js';
import { followChecks, labelledInput, nameControl } from './field.js';
import { fieldStyles } from './messages.js';
import { formatNumber } from './functions/numbers.js';

const styles = [
  ...fieldStyles,
  css`
    .control.check-box {
      justify-content: center;
    }
    .row > .control.check-box {
      flex: 0 1 auto;
      min-width: auto;
    }
    .row > .control:has([type='datetime-local']) {
      flex-basis: 14em;
    }
    .check {
      display: flex;
      gap: 0.6em;
      cursor: pointer;
    }
    .check > input {
      flex: none;
      width: 1.15em;
      height: 1.15em;
      margin: 0.2em 0;
    }
    .control.slider {
      display: grid;
      grid-template-columns: 1fr auto;
      align-content: start;
    }
    .slider > :is(input, .messages) {
      grid-column: 1 / -1;
      width: 100%;
      min-height: 1.6em;
      margin: 0;
    }
    .slider-value {
      grid-area: 1 / 2;
      color: var(--_muted);
      font-size: 0.93em;
      font-variant-numeric: tabular-nums;
    }
  `,
];

export const checkBox: InlineView<{ label?: string; value?: boolean }> = {
  styles,
  create(context) {
    const element = part('div', 'control check-box');
    const label = part('label', 'check', element);
    const control = part('input', 'checkbox', label);
    const caption = part('span', 'check-label', label);
    control.type = 'checkbox';
    control.addEventListener('input', () => context.set('value', control.checked));
    const refreshChecks = followChecks(context, element, () => control);
    return {
      element,
      control: null,
      update(props) {
        setText(caption, props.label);
        // A box with no words of its own still needs a name.
        nameControl(context, control, !props.label && context.componentId);
        control.checked = props.value === true;
        refreshChecks();
      },
    };
  },
};

export const slider: InlineView<{ label?: string; value?: number; min?: number; max?: number; steps?: number }> = {
  styles,
  create(context) {
    const { element, label, input } = labelledInput(context, 'slider');
    const readout = part('span', 'slider-value', element);
    readout.ariaHidden = 'true';
    input.type = 'range';
    input.className = '';
    input.setAttribute('part', 'range');
    input.addEventListener('input', () => context.set('value', input.valueAsNumber));
    const refreshChecks = followChecks(context, element, () => input);
    return {
      element,
      control: null,
      update({ min = 0, max = 100, value = min, steps, ...props }) {
        const span = max - min;
        const naturalStep = span > 1 && [min, max].every(Number.isInteger) ? 1 : span / 100;
        setText(label, props.label);
        attribute(input, 'min', min);
        attribute(input, 'max', max);
        // The browser rounds the value to a step, so a fraction from the agent needs finer ones.
        if (steps || value !== input.valueAsNumber || !input.step) {
          attribute(
            input,
            'step',
            steps ? span / steps : naturalStep === 1 && !Number.isInteger(value) ? 0.01 : naturalStep,
          );
        }
        input.value = String(value);
        setText(readout, formatNumber({ value }, context.locale));
        withLabels(context, (labels) => nameControl(context, input, !props.label && labels.sliderInput));
        refreshChecks();
      },
    };
  },
};

interface DateTimeProps {
  label?: string;
  value?: string;
  min?: string;
  max?: string;
  enableDate?: boolean;
  enableTime?: boolean;
}

/** The part of an ISO string that an input shows. It is cut as text, so that no time zone can shift it. */
function shownBy(type: string, iso = ''): string {
  const date = /^\d{4}-\d\d-\d\d/.exec(iso)?.[0] ?? '';
  const time = /(?:^|[T ])(\d\d:\d\d)/.exec(iso)?.[1] ?? '';
  if (type === 'datetime-local') return date && `${date}T${time || '00:00'}`;
  return type === 'date' ? date : time;
}

export const dateTimeInput: InlineView<DateTimeProps> = {
  styles,
  create(context) {
    const { element, label, input } = labelledInput(context, 'date-time-input');
    input.addEventListener('input', () => context.set('value', input.value.replace(/T\d\d:\d\d$/, '$&:00')));
    const refreshChecks = followChecks(context, element, () => input);
    return {
      element,
      control: null,
      update({ enableDate, enableTime, ...props }) {
        const type = enableTime ? (enableDate ? 'datetime-local' : 'time') : 'date';
        const value = shownBy(type, props.value);
        setText(label, props.label);
        attribute(input, 'type', type);
        attribute(input, 'min', shownBy(type, props.min));
        attribute(input, 'max', shownBy(type, props.max));
        if (input.value !== value) input.value = value;
        withLabels(context, (labels) =>
          nameControl(context, input, !props.label && (type === 'time' ? labels.timeInput : labels.dateInput)),
        );
        refreshChecks();
      },
    };
  },
};
