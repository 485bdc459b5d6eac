import { html, nothing, type TemplateResult } from 'lit';
import { fill } from '../../src/browser/labels.js';
import type { KitError } from '../../src/errors.js';
import { inSheets } from '../../src/browser/sheets.js';
import type { McpAppIdentity } from './events.js';
import { probes } from './host-context.js';
import type { AppLabels } from './labels.js';
import type { Overlay } from './overlay.js';

/** Why no widget is running. */
export type Ending = KitError | 'closed' | 'unopened';

export interface PanelState extends McpAppIdentity {
  labels: AppLabels;

  /** The page has not named a widget yet. */
  isEmpty: boolean;
  isReady: boolean;
  iframe?: HTMLIFrameElement;
  height?: number;
  maxHeight: number;
  hasBorder: boolean;
  domains: unknown;
  overlay?: Overlay;
  ended?: Ending;
  /** The tool's text result. */
  fallback: string;
}

export interface PanelActions {
  reload(): void;
  /** One of the design tokens has changed. */
  restyle(): void;
}

/** Until the widget says how tall it is. */
const FIRST_HEIGHT = 240;

/** Draws all that is around a widget. */
export class Panel {
  private state!: PanelState;

  constructor(
    private readonly root: ShadowRoot,
    private readonly actions: PanelActions,
  ) {}

  render(state: PanelState): TemplateResult {
    this.state = state;
    const { name, labels, ended, overlay } = state;
    return html`
      ${overlay?.renderStandIn(state)}
      <div
        class="panel ${state.hasBorder ? 'bordered' : ''}"
        part="panel"
        tabindex="-1"
        role="group"
        aria-label=${name}
        ?hidden=${state.isEmpty}
      >
        ${overlay?.renderTop(state)}
        <div class="stage" ?hidden=${!!ended}>
          ${state.iframe} ${state.isReady || ended ? nothing : html`<p class="loading">${labels.appLoading}</p>`}
        </div>
        ${ended ? this.renderEnd(ended) : nothing} ${overlay?.renderPrompt(state)} ${state.domains}
        ${overlay?.renderBottom()}
      </div>
      ${probes(this.actions.restyle)}
    `;
  }

  /** Sets what a template cannot under a strict policy. */
  updated(): void {
    const { root } = this;
    const { iframe, name, height = FIRST_HEIGHT, maxHeight, overlay } = this.state;
    for (const box of root.querySelectorAll<HTMLElement>('.stage, .stand-in')) {
      box.style.setProperty('--_height', `${Math.min(height, maxHeight)}px`);
    }
    if (iframe) iframe.title = name;
    overlay?.updated();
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
          ${isClosed ? nothing : html`<p class="detail" dir="auto">${inSheets(ended.message)}</p>`}
        </div>
        <button class="button" @click=${this.reload}>${isClosed ? labels.appOpen : labels.appRetry}</button>
      </div>
      <p class="fallback" part="fallback" dir="auto" tabindex="0" ?hidden=${!fallback} .textContent=${fallback}></p>
    `;
  }

  private readonly reload = (): void => {
    this.root.querySelector<HTMLElement>('.panel')!.focus();
    this.actions.reload();
  };
}
