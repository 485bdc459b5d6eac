import { css } from 'lit';

export const threadStyles = css`
  :host {
    display: block;
    overflow: auto;
  }
  nav {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 8px;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 2px;
    min-height: 2.6em;
    padding-inline: 2px 4px;
    border-radius: var(--_radius-small);
    content-visibility: auto;
    contain-intrinsic-block-size: auto 2.6em;
  }
  li:hover,
  li:has([aria-current='true']) {
    background: var(--_hover);
  }
  @media (forced-colors: active) {
    li:has([aria-current='true']) {
      border: 1px solid Highlight;
    }
  }
  li :focus-visible {
    outline-offset: -2px;
  }
  .title,
  .question {
    flex: 1;
    min-width: 0;
    overflow: hidden;
    padding: 0.5em 0.6em;
    border: 0;
    border-radius: inherit;
    background: none;
    text-align: start;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .title {
    cursor: pointer;
  }
  [aria-current='true'] {
    font-weight: 600;
  }
  .button.icon {
    min-height: 0;
    padding: 6px;
    color: var(--_muted);
  }
  @media not (pointer: coarse) {
    li:not(:hover, :focus-within) .icon {
      width: 0;
      padding: 0;
      border: 0;
      opacity: 0;
    }
  }
  li:has(.question) {
    flex-wrap: wrap;
    gap: 4px;
    padding-bottom: 4px;
  }
  .question {
    flex: 1 0 auto;
    white-space: normal;
  }
  .question ~ .button {
    min-height: 2em;
    padding-inline: 0.7em;
  }
  .danger {
    color: var(--_danger);
  }
  svg {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  p {
    margin: 0.5em 0.7em;
    color: var(--_muted);
    overflow-wrap: anywhere;
  }
`;
