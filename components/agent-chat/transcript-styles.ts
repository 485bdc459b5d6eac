import { css } from 'lit';

export const transcriptStyles = css`
  .transcript,
  .messages,
  .tail,
  .aside > div {
    display: flex;
    flex-direction: column;
    gap: 0.75em;
  }
  .message {
    display: flex;
    flex-direction: column;
    gap: 0.6em;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .avatar {
    position: absolute;
    inset-inline-start: 0;
    width: 2em;
  }
  .with-avatar {
    position: relative;
    min-height: 2em;
    padding-inline-start: 2.75em;
  }
  .source {
    align-self: start;
    max-width: 100%;
    padding: 0.15em 0.7em;
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    color: var(--_muted);
    font-size: 0.87em;
    text-decoration: none;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  a.source:hover {
    background: var(--_hover);
  }
  .aside ol {
    margin: 0.4em 0 0;
  }
  .subagent > div {
    color: var(--_text);
  }
  .message > slot {
    display: block;
    min-width: 0;
    align-self: stretch;
  }
  .user {
    align-items: end;
    gap: 0.15em;
  }
  .bubble {
    max-width: 85%;
    padding: 0.55em 1em;
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--_accent-soft);
  }
  .bubble {
    white-space: pre-wrap;
    unicode-bidi: plaintext;
  }
  .queued .bubble {
    border: 1px dashed var(--_field-border);
    background: none;
  }
  .note {
    display: flex;
    align-items: center;
    gap: 0.3em;
    color: var(--_muted);
    font-size: 0.87em;
  }
  .actions {
    display: flex;
    height: 2.35em;
    font-size: 0.85em;
  }
  .assistant .actions {
    margin-block-start: -0.4em;
    margin-inline-start: -0.55em;
  }
  .actions [aria-pressed='true'] {
    background: var(--_accent-soft);
    color: var(--_accent-text);
  }
  @media (hover: hover) {
    .message:not(:hover, :focus-within, .latest) .actions {
      opacity: 0;
    }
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
  .card > .choices,
  .card > p {
    margin: 0;
    padding: 0 0.9em 0.8em;
  }
  .question {
    padding: 0.9em;
  }
  .question p {
    margin: 0;
    font-weight: 500;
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
  .tool-name {
    flex: 1;
    font-weight: 500;
  }
  .dot {
    flex: none;
    width: 0.55em;
    height: 0.55em;
    border-radius: 50%;
    background: var(--_accent-text);
    forced-color-adjust: none;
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
  .failure {
    color: var(--_danger);
  }
  .tool-data {
    margin: 0 0.9em 0.8em;
  }
  .tool-data pre {
    max-height: 16em;
    margin: 0.2em 0 0;
    padding: 0.6em 0.8em;
    overflow: auto;
    border-radius: var(--_radius-small);
    background: var(--_surface);
    font: 0.88em/1.5 var(--_mono);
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
  .working {
    min-height: 1.8em;
    gap: 0.6em;
  }
  .working .dot {
    animation: pulse 0.9s ease-in-out infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.25;
    }
  }
  .older {
    align-self: center;
    color: var(--_muted);
    overflow-anchor: none;
  }
  .file {
    color: inherit;
  }
  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }
  .composer .files {
    padding: 0.2em 0.2em 0.4em;
  }
  .user .files {
    justify-content: end;
    max-width: 85%;
    margin-bottom: 0.25em;
  }
  .user .files img {
    max-width: 100%;
    max-height: 14em;
    border-radius: var(--_radius);
  }
  .file {
    display: flex;
    align-items: center;
    gap: 0.5em;
    max-width: 100%;
    min-height: 2.9em;
    padding: 0.25em 0.6em;
    border-radius: var(--_radius);
    background: var(--_surface);
    font-size: 0.87em;
  }
  .file bdi {
    max-width: 14em;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .file img {
    width: 2.4em;
    height: 2.4em;
    border-radius: var(--_radius-small);
    object-fit: cover;
  }
  .file progress {
    width: 4em;
    accent-color: var(--_accent);
  }
  .composer .failure {
    margin: 0.2em 0.7em;
    font-size: 0.87em;
  }
`;
