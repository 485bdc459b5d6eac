import { html, nothing } from 'lit';
import { adopt } from '../../src/browser/adopt.js';
import { fill, type LabelsController } from '../../src/browser/labels.js';
import type { Consent, Prompt } from './consent.js';
import type { Display } from './display.js';
import type { OverlayLabels } from './overlay-labels.js';
import { overlayStyles } from './overlay-styles.js';
import type { PanelState } from './panel.js';
import { renderPrompt } from './prompt.js';

/** Draws a widget's prompts and the frame of its own view, and looks after the focus in them. */
export class Overlay {
  private shownPrompt?: Prompt;
  private wasFullscreen = false;

  constructor(
    private readonly root: ShadowRoot,
    private readonly display: Display,
    private readonly consent: Consent,
    private readonly labels: LabelsController<OverlayLabels>,
    signal: AbortSignal,
  ) {
    adopt(root, [overlayStyles]);
    root.addEventListener('keydown', (event) => this.onKeyDown(event as KeyboardEvent), { signal });
  }

  /** Holds the widget's place in the page while it is shown over it. */
  renderStandIn({ name }: PanelState): unknown {
    if (this.display.mode === 'inline') return nothing;
    return html`<p class="stand-in">${fill(this.labels.value.appShownElsewhere, { name })}</p>`;
  }

  renderTop({ name }: PanelState): unknown {
    if (this.display.mode === 'inline') return nothing;
    return html`
      ${this.renderFocusGuard('iframe, button')}
      <div class="header" part="header">
        <bdi>${name}</bdi>
        <button
          class="button quiet close"
          aria-label=${this.labels.value.appClose}
          @click=${() => this.display.dismiss()}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true"><path d="m3 3 10 10M13 3 3 13" /></svg>
        </button>
      </div>
    `;
  }

  renderPrompt(state: PanelState): unknown {
    const [prompt] = this.consent.prompts;
    return prompt
      ? renderPrompt(prompt, { ...state, labels: this.labels.value }, (approved) => this.answer(prompt, approved))
      : nothing;
  }

  renderBottom(): unknown {
    return this.renderFocusGuard('.close');
  }

  updated(): void {
    const [prompt] = this.consent.prompts;
    const isFullscreen = this.display.mode === 'fullscreen';
    // Keys pressed in the widget never reach us, so Escape works only while the focus is on our side.
    if (isFullscreen && !this.wasFullscreen) this.focusLast('.close');
    // The box takes the focus rather than a button, so that a key meant for the widget answers nothing.
    if (prompt && prompt !== this.shownPrompt && this.root.activeElement) this.focusLast('.prompt');
    this.shownPrompt = prompt;
    this.wasFullscreen = isFullscreen;
  }

  /** Keeps the Tab key inside a fullscreen widget. */
  private renderFocusGuard(target: string): unknown {
    if (this.display.mode !== 'fullscreen') return nothing;
    return html`<span tabindex="0" @focus=${() => this.focusLast(target)}></span>`;
  }

  private answer(prompt: Prompt, approved: boolean): void {
    this.focusLast('iframe');
    prompt.answer(approved);
  }

  private onKeyDown(event: KeyboardEvent): void {
    const [prompt] = this.consent.prompts;
    if (event.key !== 'Escape' || (!prompt && this.display.mode === 'inline')) return;
    // A chat in a popup would close too.
    event.stopPropagation();
    if (prompt) this.answer(prompt, false);
    else this.display.dismiss();
  }

  private focusLast(selector: string): void {
    [...this.root.querySelectorAll<HTMLElement>(selector)].at(-1)?.focus();
  }
}
