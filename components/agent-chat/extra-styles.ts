import { css } from 'lit';

export const extraStyles = css`
  /* Each source is a row of its own, so they are drawn close, as the lines of a list. */
  .source {
    display: flex;
    align-items: baseline;
    align-self: start;
    gap: 0.6em;
    max-width: 100%;
    min-height: 24px;
    margin-block: -0.4em;
    color: var(--_text);
    font-size: 0.87em;
    line-height: 24px;
    text-decoration: none;
  }

  .source::before {
    content: '';
    flex: none;
    align-self: center;
    width: 4px;
    height: 4px;
    border-radius: 50%;
    background: var(--_muted);
  }

  .source > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .source small {
    flex: 0 0 auto;
    max-width: 14em;
    color: var(--_muted);
    font-size: inherit;
  }

  a.source:hover bdi {
    text-decoration: underline;
  }

  .source + .actions {
    padding-top: 0.4em;
    box-sizing: content-box;
  }

  .aside ol {
    margin: 0.4em 0 0;
  }

  .subagent > div {
    color: var(--_text);
  }

  .queued .bubble {
    border: 1px dashed var(--_field-border);
    background: none;
  }

  .editor,
  .question {
    display: grid;
    gap: 0.6em;
    width: 100%;
  }

  .editor textarea {
    field-sizing: content;
    min-height: 4em;
    resize: none;
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 0.5em;
  }

  .card {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    font-size: 0.93em;
  }

  [part='tool'] > .choices,
  [part='tool'] > p {
    margin: 0;
    padding: 0 0.9em 0.8em;
  }

  .card > .failure {
    max-height: 16em;
    overflow: auto;
    white-space: pre-line;
  }

  /* A reply may hold any number of cards. */
  .card:nth-child(n + 10) {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 3em;
    overflow-clip-margin: 8px;
  }

  .question {
    padding: 0.9em;
  }

  .question p {
    margin: 0;
    font-weight: 600;
  }

  .question label {
    display: grid;
    gap: 0.2em;
  }

  .question label:has([type='checkbox']) {
    grid-template-columns: 1fr auto;
  }

  summary {
    display: flex;
    align-items: center;
    gap: 0.6em;
    border-radius: var(--_radius-small);
    list-style: none;
    cursor: pointer;
  }

  summary::after {
    content: '';
    box-sizing: border-box;
    flex: none;
    width: 0.42em;
    height: 0.42em;
    border: solid var(--_muted);
    border-width: 0 1.5px 1.5px 0;
    transform: translateY(-25%) rotate(45deg);
  }

  [open] > summary::after {
    transform: translateY(25%) rotate(225deg);
  }

  .card summary {
    padding: 0.6em 0.9em;
  }

  .card summary:focus-visible {
    outline-offset: -2px;
  }

  .tool-name {
    flex: 1;
    font-weight: 500;
  }

  [data-state='output-available'] .dot {
    background: var(--_success);
  }

  [data-state='output-error'] .dot {
    background: var(--_danger);
  }

  [data-state='output-denied'] .dot {
    background: var(--_muted);
  }

  [data-state='approval-requested'] .dot {
    background: var(--_warning);
  }

  .tool-data {
    margin: 0 0.9em 0.8em;
  }

  .tool-data :is(pre, dl) {
    max-height: 16em;
    margin: 0.2em 0 0;
    padding: 0.6em 0.8em;
    overflow: auto;
    border-radius: var(--_radius-small);
    background: var(--_surface);
  }

  .tool-data pre {
    font: 0.88em/1.5 var(--_mono);
    white-space: pre-wrap;
  }

  .tool-data dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 0.2em 1.2em;
  }

  .tool-data dt {
    color: var(--_muted);
  }

  .tool-data dd {
    margin: 0;
  }

  .tool-data bdi {
    white-space: pre-wrap;
  }

  .aside {
    color: var(--_muted);
    font-size: 0.93em;
  }

  .aside > div {
    margin-top: 0.4em;
    padding-inline-start: 0.9em;
    border-inline-start: 2px solid var(--_border);
  }
`;
