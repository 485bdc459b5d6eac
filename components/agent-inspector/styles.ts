import { css } from 'lit';

export const inspectorStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    height: 28rem;
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    font-size: 0.8125rem;
    direction: ltr;
    container-type: inline-size;
    /* A container takes no width from its content. */
    contain-intrinsic-inline-size: 36rem;
  }
  header {
    display: flex;
    align-items: center;
    gap: 0 4px;
    padding: 0 6px;
    border-bottom: 1px solid var(--_border);
  }
  [role='tablist'] {
    display: flex;
    flex: auto;
  }
  .actions {
    display: flex;
  }
  [role='tab'] {
    position: relative;
    padding: 0.7em 0.85em;
    border: 0;
    background: none;
    color: var(--_muted);
    font-weight: 500;
    white-space: nowrap;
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
  /* It takes no room, so that the tabs stay under the pointer as faults come. */
  .badge {
    position: absolute;
    top: 0.25em;
    margin-inline-start: 0.1em;
    padding: 0 0.4em;
    line-height: 1.35;
    border-radius: 1em;
    background: var(--_danger);
    color: var(--_background);
    font-size: 0.8em;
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
  .heading span {
    font-weight: 400;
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
  summary::before {
    content: '';
    flex: none;
    width: 5px;
    height: 5px;
    margin-inline: 3px -1px;
    border: solid var(--_muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }
  [open] > summary::before {
    rotate: 45deg;
  }
  summary:hover {
    background: var(--_surface);
  }
  pre,
  .type,
  .change,
  .direction,
  .tree {
    font: 0.75rem/1.6 var(--_mono);
  }
  pre {
    margin: 2px 0 6px;
    padding: 0.6em 0.8em;
    border-radius: var(--_radius-small);
    background: var(--_surface);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .direction {
    flex: none;
    min-width: 11ch;
  }
  .type {
    max-width: 70%;
    flex: none;
    overflow: hidden;
    text-overflow: ellipsis;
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
  .heading span,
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
    grid-template-columns: minmax(0, max(30%, 8.5rem)) 1fr 3.8em;
    align-items: center;
    gap: 4px 12px;
  }
  .track {
    overflow: hidden;
    border-radius: 4px;
    background: var(--_surface);
  }
  .bar {
    display: block;
    min-width: 2px;
    height: 8px;
    border-radius: 4px;
    background: var(--_accent);
    forced-color-adjust: none;
  }
  .bar.First {
    background: var(--_muted);
  }
  .bar.Tool {
    background: var(--_warning);
  }
  .tree {
    margin: 4px 0;
    padding: 0;
    list-style: none;
    overflow-wrap: anywhere;
  }
  .tree .tree {
    margin: 0 0 0 0.3em;
    padding-inline-start: 1em;
    border-inline-start: 1px solid var(--_border);
  }
  .tree span {
    color: var(--_muted);
  }
  @container (width < 35rem) {
    [role='tablist'] {
      display: grid;
      grid-template-columns: repeat(3, 1fr);
    }
    [role='tab'] {
      padding-inline: 0.2em;
    }
    .actions {
      flex-direction: column;
      align-self: stretch;
      justify-content: space-around;
      padding-inline-start: 4px;
      border-inline-start: 1px solid var(--_border);
    }
  }
`;
