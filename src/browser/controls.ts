import { css } from 'lit';

/** Buttons and fields, the same in every element. */
export const controls = css`
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
    accent-color: var(--_accent);
  }

  .button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.4em;
    min-height: 2.4em;
    padding: 0.3em 1em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius-small);
    background: var(--_background);
    font-weight: 500;
    line-height: 1.3;
    cursor: pointer;
  }

  .button.quiet {
    border-color: transparent;
    background: none;
  }

  .button:hover:not(:disabled, [aria-disabled='true']) {
    background: var(--_hover);
  }

  .button.primary {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }

  .button.primary:hover:not(:disabled, [aria-disabled='true']) {
    background: color-mix(in oklab, var(--_accent) 88%, var(--_text));
  }

  .button:is(:disabled, [aria-disabled='true']) {
    opacity: 0.5;
    cursor: not-allowed;
  }

  .field {
    width: 100%;
    min-height: 2.4em;
    padding: 0.35em 0.7em;
    border: 1px solid var(--_field-border);
    border-radius: var(--_radius-small);
    background: var(--_background);
  }

  .field:focus-visible {
    outline-offset: -1px;
  }

  .field[aria-invalid='true'] {
    border-color: var(--_danger);
  }

  ::placeholder {
    color: var(--_muted);
    opacity: 1;
  }

  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;
