import { css } from 'lit';

/** Suggestions, warnings and errors. */
export const promptStyles = css`
  .footer > .suggestions {
    justify-content: start;
    margin: 0 0 0.6em;
  }

  .suggestions {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.5em;
    margin-top: 1.25em;
  }

  .suggestions .button {
    border-radius: calc(var(--_radius) * 1.6);
    font-weight: 400;
  }

  .error {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
    margin-bottom: 0.6em;
    padding: 0.5em 0.5em 0.5em 0.9em;
    border: 1px solid color-mix(in oklab, var(--_danger) 25%, var(--_background));
    border-radius: var(--_radius);
    background: color-mix(in oklab, var(--_danger) 6%, var(--_background));
    font-size: 0.93em;
  }

  .error.warning {
    border-color: var(--_border);
    background: var(--_surface);
  }

  .error > span {
    flex: 1 1 12em;
    max-height: 7em;
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
`;
