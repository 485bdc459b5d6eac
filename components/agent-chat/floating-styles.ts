import { css } from 'lit';

/** The popup, the sidebar and their launcher. */
export const floatingStyles = css`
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
