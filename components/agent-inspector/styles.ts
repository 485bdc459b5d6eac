import { css } from 'lit';

export const inspectorStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    height: 28rem;
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    font-size: 0.8125rem;
    direction: ltr;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 4px;
    padding: 0 6px;
    border-bottom: 1px solid var(--_border);
  }
  [role='tablist'] {
    display: flex;
    flex: auto;
    flex-wrap: wrap;
  }
  [role='tab'] {
    padding: 0.7em 0.65em;
    border: 0;
    background: none;
    color: var(--_muted);
    font-weight: 500;
    cursor: pointer;
    outline-offset: -3px;
  }
  [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--_accent);
    color: var(--_text);
  }
  header .button {
    min-height: 2em;
    padding-inline: 0.6em;
  }
  .badge {
    margin-inline-start: 0.4em;
    padding: 0 0.45em;
    border-radius: 1em;
    background: var(--_danger);
    color: var(--_background);
    font-size: 0.85em;
  }
  [role='tabpanel'] {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .field {
    width: auto;
    margin: 8px 10px 4px;
  }
  .scroller {
    flex: 0 1 auto;
    min-height: 0;
    overflow: auto;
    padding: 0 10px 10px;
    outline-offset: -2px;
  }
  /* A reversed column stays at its end by itself while rows are added. */
  .from-end {
    display: flex;
    flex-direction: column-reverse;
  }
  .events {
    display: flex;
    flex: none;
    flex-direction: column;
  }
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  .heading {
    padding: 0.9em 0 0.3em;
    font-weight: 600;
  }
  .empty,
  [role='status']:not(:empty) {
    padding: 0.8em 0;
    color: var(--_muted);
  }
  [role='status']:not(:empty) {
    padding-inline: 10px;
    border-bottom: 1px solid var(--_border);
  }
  .problem {
    margin: 4px 0;
    padding: 0.5em 0.7em;
    border-radius: var(--_radius-small);
    background: color-mix(in oklab, var(--_danger) 9%, var(--_background));
    color: var(--_danger);
  }
  summary {
    display: flex;
    align-items: center;
    gap: 0.7em;
    min-height: 28px;
    border-radius: 4px;
    cursor: pointer;
  }
  summary:hover {
    background: var(--_surface);
  }
  pre,
  .type,
  .change,
  .tree {
    font: 0.92em/1.6 var(--_mono);
  }
  pre {
    margin: 2px 0 6px;
    padding: 0.6em 0.8em;
    border-radius: var(--_radius-small);
    background: var(--_surface);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .type {
    flex: none;
    font-weight: 600;
  }
  .TEXT,
  .REASONING {
    color: var(--_accent-text);
  }
  .TOOL {
    color: var(--_warning);
  }
  .STATE,
  .ACTIVITY,
  ins {
    color: var(--_success);
    text-decoration: none;
  }
  .failed,
  del {
    color: var(--_danger);
  }
  .gist {
    flex: 1;
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  summary .gist,
  .time,
  .count {
    color: var(--_muted);
  }
  .time {
    flex: none;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  .spans {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 2fr auto;
    align-items: center;
    gap: 4px 12px;
  }
  .bar {
    display: block;
    min-width: 2px;
    height: 8px;
    border-radius: 4px;
    background: var(--_accent);
    forced-color-adjust: none;
  }
  .tree {
    margin: 0;
    padding-inline-start: 1.1em;
    list-style: none;
  }
  .tree span {
    color: var(--_muted);
  }
`;
