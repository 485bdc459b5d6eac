import { css } from 'lit';

/** What an empty inline chat needs. Its other parts bring their own sheets when they first show. */
export const chatStyles = css`
  :host {
    display: flex;
    box-sizing: border-box;
    min-width: 0;
    min-height: 0;
    max-height: 100%;
    /* A size to fall back on, which a height or a stretching parent overrides. */
    contain: size;
    contain-intrinsic-size: 26rem var(--agent-chat-height, min(40rem, 85dvh));
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    --_gutter: max(1rem, (100% - var(--agent-chat-measure, 46rem)) / 2);
  }

  .panel {
    display: flex;
    flex-direction: column;
    position: relative;
    flex: 1;
    min-width: 0;
    overflow: hidden;
    border-radius: inherit;
    background: var(--_background);
  }

  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  .body {
    display: flex;
    position: relative;
    flex: 1;
    min-height: 0;
  }

  .plain {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }

  .scroller {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    contain: strict;
    overflow-anchor: none;
    overscroll-behavior: contain;
    scrollbar-width: thin;
    outline-offset: -2px;
  }

  .content {
    display: flex;
    flex-direction: column;
    gap: 0.75em;
    min-height: 100%;
    padding: 1.25em var(--_gutter);
  }

  .welcome {
    margin-block: auto;
    text-align: center;
  }

  .welcome ::slotted([slot='avatar']) {
    max-width: 3em;
    margin: 0 auto 0.75em;
  }

  .welcome p {
    margin: 0;
    font-size: 1.6em;
    letter-spacing: -0.02em;
    line-height: 1.3;
    text-wrap: balance;
  }

  .footer {
    position: relative;
    padding: 0 var(--_gutter) max(1rem, env(safe-area-inset-bottom));
  }

  .composer {
    padding: 0.55em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 2);
    box-shadow: 0 2px 10px -4px #0000001f;
  }

  .composer:has(textarea:focus),
  .composer.dropping {
    border-color: var(--_accent-text);
    outline: 3px solid var(--_accent-soft);
  }

  .entry {
    display: flex;
    align-items: end;
    gap: 0.2em;
  }

  .entry textarea {
    flex: 1;
    min-width: 0;
    max-height: min(14em, 35dvh);
    padding: 0.35em 0.4em;
    border: 0;
    outline: 0;
    background: none;
    font-size: max(1em, 16px);
    line-height: 1.5;
    resize: none;
    field-sizing: content;
    scrollbar-width: thin;
  }

  .icon {
    flex: none;
    width: 1.25em;
    height: 1.25em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.9;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  /* The composer's icons are clipped boxes, because a page's first SVG is slow to set up. */
  .glyph {
    border: 0.625em solid;
  }

  .glyph.plus {
    clip-path: polygon(
      46% 18%,
      54% 18%,
      54% 46%,
      82% 46%,
      82% 54%,
      54% 54%,
      54% 82%,
      46% 82%,
      46% 54%,
      18% 54%,
      18% 46%,
      46% 46%
    );
  }

  .glyph.arrow {
    clip-path: polygon(50% 15%, 78% 43%, 72% 49%, 54% 31%, 54% 82%, 46% 82%, 46% 31%, 28% 49%, 22% 43%);
  }

  .glyph.square {
    clip-path: inset(28% round 8%);
  }

  .icon-button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    width: 2.35em;
    height: 2.35em;
    padding: 0;
    border: 0;
    border-radius: calc(var(--_radius) * 2);
    background: none;
    color: var(--_muted);
    cursor: pointer;
  }

  .icon-button:hover {
    background: var(--_hover);
    color: var(--_text);
  }

  .icon-button.send {
    border: 1px solid transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }

  .icon-button.send[aria-disabled='true'] {
    background: var(--_hover);
    color: var(--_muted);
    cursor: default;
  }
`;
