import { css } from 'lit';

/** What the empty chat needs. The transcript and the floating layouts bring their own sheets. */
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

  .panel.threaded {
    container-type: inline-size;
  }

  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  .threads {
    flex: none;
    width: 16rem;
    overflow: auto;
    border-inline-end: 1px solid var(--_border);
    background: var(--_background);
  }

  .body {
    display: flex;
    position: relative;
    flex: 1;
    min-height: 0;
  }

  .threads-toggle {
    display: none;
  }

  @container (max-width: 42rem) {
    .threads-toggle {
      display: block;
    }
    .threads {
      flex: 1;
      border: 0;
    }
    .body:not(.listing) .threads,
    .listing .main {
      display: none;
    }
  }

  @container (width > 42rem) {
    .header.bare {
      display: none;
    }
  }

  .plain {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }

  .heading {
    flex: 1;
    padding-inline: 0.5em;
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

  .footer > .suggestions {
    justify-content: start;
    margin: 0 0 0.6em;
  }

  .welcome p {
    margin: 0;
    font-size: 1.6em;
    letter-spacing: -0.02em;
    line-height: 1.3;
    text-wrap: balance;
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

  .error span {
    flex: 1 1 12em;
    overflow-wrap: anywhere;
  }

  :host([layout='popup' i]),
  :host([layout='sidebar' i]) {
    display: contents;
  }

  .floating {
    position: fixed;
    z-index: var(--agent-z-index, 1000);
    inset-block: auto 1.25rem;
    inset-inline: auto 1.25rem;
  }

  .launcher {
    width: 3.5rem;
    height: 3.5rem;
    border-radius: 50%;
    font-size: 1.3em;
    box-shadow: var(--_shadow);
  }

  .panel.floating {
    width: var(--agent-chat-width, 26rem);
    height: min(var(--agent-chat-height, 42rem), 100dvh - 2.5rem);
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.5);
    box-shadow: var(--_shadow);
  }

  .panel.sidebar {
    inset-block: 0;
    inset-inline-end: 0;
    height: 100dvh;
    border-block: 0;
    border-radius: 0;
  }

  .header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5em;
    padding: 0.5em;
    border-bottom: 1px solid var(--_border);
    font-weight: 600;
  }

  @media (max-width: 480px), (max-height: 420px) {
    .panel.floating {
      inset: var(--_viewport-top, 0) 0 auto;
      width: auto;
      height: var(--_viewport-height, 100dvh);
      border: 0;
      border-radius: 0;
    }
  }
`;
