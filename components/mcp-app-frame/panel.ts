import { html, nothing, type TemplateResult } from 'lit';

import { fill } from '../../src/browser/labels.js';
import type { KitError } from '../../src/errors.js';
import type { DisplayMode, McpAppCsp } from '../../src/mcp/types.js';
import type { Prompt } from './consent.js';
import type { McpAppIdentity } from './events.js';
import { probes } from './host-context.js';
import { interactionCode } from './interaction-code.js';
import type { AppLabels } from './labels.js';

/** Why no widget is running. */
export type Ending = KitError | 'closed' | 'unopened';

export interface PanelState extends McpAppIdentity {
  labels: AppLabels;
  mode: DisplayMode;
  /** The page has not named a widget yet. */
  isEmpty: boolean;
  isReady: boolean;
  iframe?: HTMLIFrameElement;
  height?: number;
  maxHeight: number;
  hasBorder: boolean;
  csp?: McpAppCsp;
  prompt?: Prompt;
  ended?: Ending;
  /** The tool's text result. */
  fallback: string;
}

export interface PanelActions {
  dismiss(): void;
  reload(): void;
  /** One of the design tokens has changed. */
  restyle(): void;
}

/** Until the widget says how tall it is. */
const FIRST_HEIGHT = 240;

const hostsOf = (csp: McpAppCsp = {}): string[] => [
  ...new Set(Object.values(csp).flatMap((sources) => sources.map((source) => source.split('/')[2]!))),
];

/** Draws all that is around a widget, and looks after the focus there. */
export class Panel {
  private state!: PanelState;
  private shownPrompt?: Prompt;

  constructor(
    private readonly root: ShadowRoot,
    private readonly actions: PanelActions,
  ) {}

  render(state: PanelState): TemplateResult {
    this.state = state;
    const { name, labels, mode, ended, prompt } = state;
    const isFullscreen = mode === 'fullscreen';
    const hosts = hostsOf(state.csp);
    const guard = (to: string): unknown =>
      isFullscreen ? html`<span tabindex="0" @focus=${() => this.focusLast(to)}></span>` : nothing;
    return html`
      ${mode === 'inline' ? nothing : html`<p class="stand-in">${fill(labels.appShownElsewhere, { name })}</p>`}
      <div
        class="panel ${state.hasBorder ? 'bordered' : ''}"
        part="panel"
        tabindex="-1"
        role=${mode === 'inline' ? 'group' : 'dialog'}
        aria-modal=${isFullscreen ? 'true' : nothing}
        aria-label=${name}
        ?hidden=${state.isEmpty}
        @keydown=${this.onKeyDown}
      >
        ${guard('iframe, button')}
        <div class="header" part="header">
          <bdi>${name}</bdi>
          <button class="button quiet close" aria-label=${labels.appClose} @click=${this.actions.dismiss}>
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d="m3 3 10 10M13 3 3 13" /></svg>
          </button>
        </div>
        <div class="stage" ?hidden=${!!ended}>
          ${state.iframe} ${state.isReady || ended ? nothing : html`<p class="loading">${labels.appLoading}</p>`}
        </div>
        ${ended ? this.renderEnd(ended) : nothing}
        ${prompt && interactionCode.value?.renderPrompt(prompt, state, this.answer)}
        ${hosts.length ? html`<p class="domains" part="domains">${fill(labels.appDomains, { domains: hosts.join(', ') })}</p>` : nothing}
        ${guard('.close')}
      </div>
      ${probes(this.actions.restyle)}
    `;
  }

  /** Sets what a template cannot under a strict policy, and brings a new question to the user who caused it. */
  updated(): void {
    const { root } = this;
    const { iframe, name, height = FIRST_HEIGHT, maxHeight, prompt } = this.state;
    for (const box of root.querySelectorAll<HTMLElement>('.stage, .stand-in')) {
      box.style.setProperty('--_height', `${Math.min(height, maxHeight)}px`);
    }
    if (iframe) iframe.title = name;
    // The box takes the focus rather than a button, so that a key meant for the widget answers nothing.
    if (prompt && prompt !== this.shownPrompt && root.activeElement) this.focusLast('.prompt');
    this.shownPrompt = prompt;
  }

  private renderEnd(ended: Ending): TemplateResult {
    const { labels, name, fallback } = this.state;
    const isClosed = typeof ended === 'string';
    return html`
      <div class="notice ${isClosed ? '' : 'failed'}" part=${isClosed ? nothing : 'error'}>
        <div class="words" role=${isClosed ? 'status' : 'alert'}>
          <p>
            ${isClosed ? fill(ended === 'closed' ? labels.appClosed : labels.appUnopened, { name }) : labels.appFailed}
          </p>
          ${isClosed ? nothing : html`<p class="detail" dir="auto">${ended.message}</p>`}
        </div>
        <button class="button" @click=${this.reload}>${isClosed ? labels.appOpen : labels.appRetry}</button>
      </div>
      <p class="fallback" part="fallback" dir="auto" tabindex="0" ?hidden=${!fallback} .textContent=${fallback}></p>
    `;
  }

  private readonly answer = (approved: boolean): void => {
    this.focusLast('iframe');
    this.state.prompt?.answer(approved);
  };

  private readonly reload = (): void => {
    this.focusLast('.panel');
    this.actions.reload();
  };

  private readonly onKeyDown = (event: KeyboardEvent): void => {
    const { prompt, mode } = this.state;
    if (event.key !== 'Escape' || (!prompt && mode === 'inline')) return;
    // A chat in a popup would close too.
    event.stopPropagation();
    if (prompt) this.answer(false);
    else this.actions.dismiss();
  };

  private focusLast(selector: string): void {
    [...this.root.querySelectorAll<HTMLElement>(selector)].at(-1)?.focus();
  }
}
