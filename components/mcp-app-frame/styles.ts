import { css } from 'lit';
import { controls } from '../../src/browser/controls.js';
import { tokens } from '../../src/browser/tokens.js';
import { probeStyles } from './host-context.js';

const panel = css`
  :host {
    display: block;
    position: relative;
  }

  p {
    margin: 0;
    overflow-wrap: anywhere;
  }

  .panel {
    display: flex;
    flex-direction: column;
    padding: 0;
    overflow: clip;
    color: inherit;
  }

  .panel:focus-visible,
  .prompt:focus-visible {
    outline-offset: -2px;
  }

  .bordered,
  .panel[popover] {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
  }

  .panel[data-mode='fullscreen'] {
    width: 100%;
    height: 100%;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
    border: 0;
    border-radius: 0;
  }

  .panel[data-mode='pip'] {
    inset-block: 1rem auto;
    inset-inline: auto 1rem;
    width: min(26rem, 100% - 2rem);
    height: min(24rem, 55%);
    box-shadow: var(--_shadow);
  }

  .header {
    display: none;
    align-items: center;
    justify-content: space-between;
    padding-block: 0.25em;
    padding-inline: 1em 0.25em;
    border-bottom: 1px solid var(--_border);
    font-weight: 600;
  }

  [popover] .header {
    display: flex;
  }

  .header bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .close {
    flex: none;
    width: 2.4em;
    padding: 0;
  }

  .close svg {
    width: 1em;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
  }

  .stage {
    position: relative;
    height: var(--_height);
  }

  [popover] .stage {
    flex: 1;
    height: auto;
  }

  iframe,
  .loading {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border: 0;
  }

  .loading,
  .stand-in {
    display: grid;
    place-items: center;
    padding: 0 1em;
    background: var(--_surface);
    color: var(--_muted);
    text-align: center;
  }

  .stand-in {
    height: calc(var(--_height) + 2px);
    border-radius: var(--_radius);
  }

  .notice,
  .prompt {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 0.6em 1em;
    padding: 0.75em 1em;
  }

  /* It stays in sight however tall the widget is. */
  .prompt {
    position: sticky;
    bottom: 0;
    border-top: 1px solid var(--_border);
    background: var(--_accent-soft);
  }

  .words {
    display: grid;
    flex: 1 1 16em;
    gap: 0.25em;
    min-width: 0;
  }

  #question,
  .failed p:first-child {
    font-weight: 600;
  }

  .failed p:first-child {
    color: var(--_danger);
  }

  .subject,
  .fallback {
    max-height: 8em;
    overflow: auto;
    white-space: pre-wrap;
  }

  .fallback {
    max-height: 20em;
    padding: 0.75em 1em;
    border-top: 1px solid var(--_border);
    outline-offset: -2px;
  }

  .actions {
    display: flex;
    gap: 0.5em;
  }

  .detail,
  .domains {
    color: var(--_muted);
    font-size: 0.85em;
  }

  .domains {
    max-height: 6em;
    padding: 0.35em 1.15em;
    overflow: auto;
    border-top: 1px solid var(--_border);
  }
`;

export const styles = [tokens, controls, ...probeStyles, panel];
