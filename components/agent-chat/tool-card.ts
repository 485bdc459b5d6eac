import { html, nothing, type TemplateResult } from 'lit';
import { asText, isObject } from '../../src/json/values.js';
import { MAX_CARD_CHARACTERS, MAX_CARD_ROWS, MAX_TITLE_CHARACTERS } from '../../src/limits.js';
import { shortened } from '../../src/shortened.js';
import type { ToolViewProps } from '../../src/agent/types.js';
import { inSheets } from '../../src/browser/sheets.js';
import { textButton } from './buttons.js';
import type { ChatLabels } from './further-labels.js';

const STATE_LABELS = {
  'input-streaming': 'toolPreparing',
  'input-available': 'toolRunning',
  'approval-requested': 'toolAsking',
  'approval-responded': 'toolAnswered',
  'output-available': 'toolDone',
  'output-error': 'toolFailed',
  'output-denied': 'toolDenied',
} as const;

/** An object of a few plain values reads best as names and values, and anything else as JSON. */
function renderValue(value: unknown, whole: boolean): TemplateResult {
  const cut = (text: string): unknown => inSheets(whole ? text : shortened(text, MAX_CARD_CHARACTERS));
  const entries = isObject(value) ? Object.entries(value) : [];
  const isFlat =
    entries.length && entries.length <= MAX_CARD_ROWS && entries.every(([, each]) => typeof each !== 'object');
  if (isFlat)
    return html`<dl tabindex="0">
      ${entries.map(
        ([name, each]) =>
          html`<dt>${cut(name)}</dt>
            <dd><bdi>${cut(asText(each))}</bdi></dd>`,
      )}
    </dl>`;
  return html`<pre dir="ltr" tabindex="0">
${cut(typeof value === 'string' ? value : JSON.stringify(value, null, 2))}</pre>`;
}

const data = (label: string, value: unknown, whole = false): unknown =>
  value === undefined
    ? nothing
    : html`<div class="tool-data"><span class="note">${label}</span>${renderValue(value, whole)}</div>`;

function stateLabel({ state, interrupted, preliminary }: ToolViewProps, atRest: boolean): keyof ChatLabels {
  if (interrupted || (atRest && state.startsWith('input'))) return 'toolInterrupted';
  return preliminary ? 'toolRunning' : STATE_LABELS[state];
}

/** The default view of a tool call. It opens by itself when it asks, so that nobody approves unseen input. */
export class ToolCard {
  private open = false;
  private asked = false;

  constructor(private readonly redraw: () => void) {}

  /** `atRest` says that no run is under way that could finish the call. */
  render(props: ToolViewProps, title: string, labels: ChatLabels, atRest: boolean): TemplateResult {
    const { state, interrupted, question, error } = props;
    const asks = state === 'approval-requested';
    if (asks !== this.asked) this.open = this.asked = asks;
    const toggle = (event: Event): void => {
      this.open = (event.target as HTMLDetailsElement).open;
      this.redraw();
    };
    return html`<div class="card" part="tool" data-state=${props.preliminary ? 'input-available' : state}>
      <details .open=${this.open} @toggle=${toggle}>
        <summary>
          <span class="dot"></span
          ><span class="tool-name"><bdi>${inSheets(title, title.length > MAX_TITLE_CHARACTERS)}</bdi></span
          ><span class="note">${labels[stateLabel(props, atRest)]}</span>
        </summary>
        ${this.open ? [data(labels.toolInput, props.input, asks), data(labels.toolOutput, props.output)] : nothing}
      </details>
      ${state === 'output-error' ? html`<p class="failure" dir="auto">${inSheets(shortened(error ?? '', MAX_CARD_CHARACTERS))}</p>` : nothing}
      ${asks && question ? html`<p dir="auto">${inSheets(question)}</p>` : nothing}
      ${asks ? html`<div class="choices">${textButton(interrupted ? labels.cancel : labels.deny, () => props.deny())}${textButton(interrupted ? labels.retry : labels.approve, () => props.approve(), 'primary')}</div>` : nothing}
    </div>`;
  }
}
