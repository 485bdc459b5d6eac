import { css } from 'lit';

/** Fullscreen, picture-in-picture and prompts. */
export const overlayStyles = css`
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
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding-block: 0.25em;
    padding-inline: 1em 0.25em;
    border-bottom: 1px solid var(--_border);
    font-weight: 600;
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

  .close:focus-visible {
    outline-offset: -2px;
  }

  .close svg {
    width: 1em;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
  }

  [popover] .stage {
    flex: 1;
    height: auto;
  }

  .stand-in {
    height: calc(var(--_height) + 2px);
    border-radius: var(--_radius);
  }

  /* It stays in sight however tall the widget is. */
  .prompt {
    position: sticky;
    bottom: 0;
    border-top: 1px solid var(--_border);
    background: var(--_accent-soft);
  }

  .prompt:focus-visible {
    outline-offset: -2px;
  }

  #question {
    font-weight: 600;
  }

  .subject {
    max-height: 8em;
    overflow: auto;
    white-space: pre-wrap;
  }

  .actions {
    display: flex;
    gap: 0.5em;
  }
`;
