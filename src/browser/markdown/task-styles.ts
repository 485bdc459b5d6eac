import { css } from 'lit';

export const taskStyles = css`
  .markdown .task > input + p {
    margin-top: 0;
  }

  .markdown .task {
    position: relative;
    list-style: none;
  }

  .markdown .task > input {
    position: absolute;
    inset-block-start: 0.3em;
    inset-inline-start: -1.5em;
    width: 1em;
    height: 1em;
    margin: 0;
    border: 1px solid var(--_field-border);
    border-radius: 0.25em;
    font: inherit;
    appearance: none;
  }

  .markdown .task > input:checked {
    border-color: var(--_accent);
    background: var(--_accent);
  }
  .markdown .task > input:checked::after {
    position: absolute;
    box-sizing: border-box;
    inset: 10% 32% 24%;
    border: solid var(--_on-accent);
    border-width: 0 2px 2px 0;
    content: '';
    rotate: 45deg;
  }
`;
