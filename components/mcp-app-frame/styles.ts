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

  .panel:focus-visible {
    outline-offset: -2px;
  }

  .bordered,
  [popover] {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
  }

  .stage {
    position: relative;
    height: var(--_height);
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

  .notice,
  .prompt {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 0.6em 1em;
    padding: 0.75em 1em;
  }

  .words {
    display: grid;
    flex: 1 1 16em;
    gap: 0.25em;
    min-width: 0;
  }

  .failed p:first-child {
    color: var(--_danger);
    font-weight: 600;
  }

  .fallback {
    max-height: 20em;
    overflow: auto;
    white-space: pre-wrap;
    padding: 0.75em 1em;
    border-top: 1px solid var(--_border);
    outline-offset: -2px;
  }

  .detail {
    max-height: 7em;
    overflow: auto;
    color: var(--_muted);
    font-size: 0.85em;
  }
`;

export const styles = [tokens, controls, ...probeStyles, panel];
