import { css } from 'lit';

/** The title bar and the column of threads. */
export const headerStyles = css`
  .heading {
    flex: 1;
    padding-inline: 0.5em;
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

  .panel.threaded {
    container-type: inline-size;
  }

  .threads {
    flex: none;
    width: 16rem;
    overflow: auto;
    border-inline-end: 1px solid var(--_border);
    background: var(--_background);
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
`;
