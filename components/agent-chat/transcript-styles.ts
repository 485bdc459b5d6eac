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
    border: 1px solid transparent;
    background: var(--_accent-soft);
    white-space: pre-wrap;
    unicode-bidi: plaintext;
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

  .message:not(.user) > .actions {
    margin-block-start: -0.4em;
    margin-inline-start: -0.55em;
  }

  .assistant > .on-demand {
    margin-block-end: -0.3em;
  }

  .actions [aria-pressed='true'] {
    border: 1px solid transparent;
    background: var(--_accent-soft);
    color: var(--_accent-text);
  }

  @media not (pointer: coarse) {
    .message:not(:hover, :focus-within) > .on-demand {
      opacity: 0;
    }
  }

  .dot {
    flex: none;
    width: 0.55em;
    height: 0.55em;
    border-radius: 50%;
    background: var(--_accent-text);
    forced-color-adjust: none;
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

  .jump {
    position: absolute;
    inset: auto calc(50% - 1.2em) calc(100% + 0.75em);
    border: 1px solid var(--_border);
    background: var(--_background);
    box-shadow: var(--_shadow);
  }

  .jump:hover {
    background: var(--_surface);
  }

  .older {
    align-self: center;
    color: var(--_muted);
    overflow-anchor: none;
  }

  [part='text'] {
    line-height: 1.65;
  }
`;
