import { css, html, nothing, render } from 'lit';
import { live } from 'lit/directives/live.js';
import type { InlineView } from '../../src/a2ui/component.js';
import { repeat } from '../../src/browser/tidy-repeat.js';
import { attribute, part } from '../dom.js';
import type { CatalogLabels } from '../english.js';
import { withLabels } from '../labels.js';
import { followChecks } from './field.js';
import { fieldStyles } from './messages.js';

interface Props {
  label?: string;
  options?: { label?: string; value: string }[];
  value?: string[];
  variant?: string;
  displayStyle?: string;
  filterable?: boolean;
  maxAllowedSelections?: number;
}

const styles = css`
  .choices,
  .options {
    display: flex;
    flex-direction: column;
    gap: 0.3em;
  }
  .option {
    position: relative;
    display: flex;
    gap: 0.6em;
    padding-block: 0.1em;
    cursor: pointer;
  }
  .option:has(:disabled) {
    color: var(--_muted);
    cursor: not-allowed;
  }
  .option > input {
    flex: none;
    width: 1.15em;
    height: 1.15em;
    margin: 0.2em 0;
  }
  .row > .control.choice-picker {
    flex: 0 1 auto;
  }
  .options.chips {
    flex-flow: row wrap;
    gap: 0.45em;
  }
  .chips > .option {
    padding: 0.25em 0.85em;
    font-size: 0.93em;
    border: 1px solid var(--_field-border);
    border-radius: 2em;
  }
  .chips > .option:hover {
    background: var(--_hover);
  }
  .chips > .option:has(:checked) {
    border-color: var(--_accent);
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .chips input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: inherit;
  }
  @media (forced-colors: active) {
    .chips > .option:has(:checked) {
      border: 3px solid Highlight;
    }
  }
`;

export const choicePicker: InlineView<Props> = {
  styles: [...fieldStyles, styles],
  create(context) {
    const element = part('div', 'control choice-picker');
    const group = part('div', 'choices', element);
    const refreshChecks = followChecks(context, element, () => group.querySelector('.options')!);
    let filter = '';

    function draw(props: Props, labels: CatalogLabels): void {
      const multiple = props.variant === 'multipleSelection';
      const picked = new Set(props.value);
      const offered = props.options?.filter((option) => picked.has(option?.value));
      const isFull = multiple && (offered?.length ?? 0) >= (props.maxAllowedSelections || Infinity);
      const wanted = props.filterable ? filter.toLowerCase() : '';
      const options = (props.options ?? []).filter(
        (option) => option && (option.label ?? '').toLowerCase().includes(wanted),
      );
      const pick = (value: string, { target }: Event): void => {
        if (!multiple) picked.clear();
        if ((target as HTMLInputElement).checked) picked.add(value);
        else picked.delete(value);
        context.set('value', [...picked]);
      };
      const narrow = (event: Event): void => {
        event.stopPropagation();
        filter = (event.target as HTMLInputElement).value;
        draw(props, labels);
      };
      render(
        html`
          <div class="label" part="label">${props.label || nothing}</div>
          ${props.filterable ? html`<input class="field" part="field filter" type="search" aria-label=${labels.filterOptions} placeholder=${labels.filterOptions} .value=${filter} @input=${narrow} />` : nothing}
          <div
            class="options ${props.displayStyle === 'chips' ? 'chips' : ''}"
            part="options"
            role=${multiple ? 'group' : 'radiogroup'}
            aria-label=${context.accessibility.label || props.label || nothing}
            aria-description=${context.accessibility.description || nothing}
          >
            ${repeat(
              options,
              ({ value }) => value,
              ({ label, value }) =>
                html` <label class="option" part="option ${picked.has(value) ? 'selected' : ''}">
                  <input
                    type=${multiple ? 'checkbox' : 'radio'}
                    name=${context.id}
                    value=${value}
                    .checked=${live(picked.has(value))}
                    ?disabled=${isFull && !picked.has(value)}
                    @input=${(event: Event) => pick(value, event)}
                  />
                  ${label || value}
                </label>`,
            )}
          </div>
          ${wanted && !options.length ? html`<div class="messages" role="status">${labels.noOptions}</div>` : nothing}
        `,
        group,
      );
      attribute(group.firstElementChild!, 'hidden', !props.label && 'hidden');
      refreshChecks();
    }

    return { element, control: null, update: (props) => withLabels(context, (labels) => draw(props, labels)) };
  },
};
