import { css } from 'lit';

export const fileStyles = css`
  .failure {
    color: var(--_danger);
  }

  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }

  .composer .files {
    max-height: min(9.5em, 25dvh);
    padding: 0.2em 0.2em 0.4em;
    overflow: auto;
    scrollbar-width: thin;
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
    border: 1px solid transparent;
    border-radius: var(--_radius);
    background: var(--_surface);
    color: inherit;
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
