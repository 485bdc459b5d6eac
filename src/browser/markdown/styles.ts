import { css } from 'lit';

// Space goes above a block and no rule asks which is last, so a new block never restyles the one before it.
export const markdownStyles = css`
  .markdown {
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .markdown :where(p, ul, ol, dl, blockquote, details, pre, .code, .table) {
    margin: 0.9em 0 0;
  }

  .markdown :where(h1, h2, h3, h4, h5, h6) {
    margin: 1.4em 0 0;
    font-size: 1em;
    font-weight: 650;
    line-height: 1.3;
  }

  .markdown h1 {
    font-size: 1.4em;
  }

  .markdown h2 {
    font-size: 1.22em;
  }

  .markdown h3 {
    font-size: 1.08em;
  }

  .markdown :where(h1, h2, h3, h4, h5, h6) + :where(p, ul, ol) {
    margin-top: 0.45em;
  }

  .markdown :where(ul, ol) {
    padding-inline: 1.6em 0;
  }

  .markdown li,
  .markdown li > :where(ul, ol) {
    margin-top: 0.3em;
  }

  .markdown li {
    text-align: start;
  }

  .markdown li::marker {
    color: var(--_muted);
  }

  .markdown :is([dir='ltr'] > li[dir='rtl'], [dir='rtl'] > li[dir='ltr']) {
    margin-inline-start: 1.6em;
  }

  .markdown > :first-child,
  .markdown :is(li, blockquote) > p:first-child {
    margin-top: 0;
  }

  .markdown .plain {
    white-space: pre-wrap;
  }

  .markdown strong {
    font-weight: 650;
  }

  .markdown a {
    color: var(--_accent-text);
    text-decoration-thickness: 1px;
    text-underline-offset: 0.18em;
  }

  .markdown blockquote {
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--_border);
    color: var(--_muted);
  }

  .markdown hr {
    margin: 1.4em 0;
    border: 0;
    border-top: 1px solid var(--_border);
  }

  .markdown :where(code, kbd) {
    padding: 0.12em 0.35em;
    border-radius: 0.35em;
    background: var(--_hover);
    font-family: var(--_mono);
    font-size: 0.875em;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }

  .markdown :where(.code, .table) {
    border: 1px solid var(--_border);
    border-radius: var(--_radius-small);
  }

  .markdown .code {
    background: var(--_surface);
    color: var(--_text);
  }

  .markdown .code-header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0.35em 0.45em 0 1.1em;
    color: var(--_muted);
    font-size: 0.8em;
    user-select: none;
  }

  .markdown .code-header button {
    flex: none;
    min-height: 24px;
    padding: 0.2em 0.65em;
    border: 0;
    border-radius: 0.45em;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }

  .markdown .code-header button:hover {
    background: var(--_hover);
    color: var(--_text);
  }

  .markdown :where(pre, .table, .math.display) {
    overflow: auto hidden;
    scrollbar-width: thin;
    scrollbar-color: var(--_muted) transparent;
  }

  .markdown pre {
    font: 0.875em / 1.65 var(--_mono);
    tab-size: 4;
  }

  .markdown .code pre {
    margin: 0;
    padding: 0.3em 1em 0.9em;
    border-radius: inherit;
    outline-offset: -2px;
  }

  .markdown pre code {
    display: block;
    width: max-content;
    padding: 0;
    background: none;
    font: inherit;
  }

  .markdown .lines {
    display: block;
  }

  /* Sheets take the width of what holds them, and code has none of its own. */
  .lines > :not([class]) {
    display: block;
    width: 40em;
  }

  .markdown table {
    min-width: 100%;
    border-spacing: 0;
    font-size: 0.94em;
    font-variant-numeric: tabular-nums;
    overflow-wrap: normal;
  }

  .markdown :where(th, td) {
    padding: 0.5em 0.85em;
    vertical-align: top;
  }

  .markdown :where(th, td):not([align]) {
    text-align: -webkit-match-parent;
    text-align: match-parent;
  }

  .markdown thead {
    background: var(--_surface);
  }

  .markdown th {
    font-weight: 600;
  }

  .markdown tbody td {
    border-top: 1px solid var(--_border);
  }

  .markdown .math.display {
    display: block;
  }

  .hl-kwd,
  .hl-section {
    color: light-dark(#8232b8, #d3a6ff);
  }

  .hl-str,
  .hl-insert {
    color: light-dark(#146c3a, #8bd5a0);
  }

  .hl-num,
  .hl-bool,
  .hl-esc {
    color: light-dark(#a04a00, #f2b57c);
  }

  .hl-func,
  .hl-var {
    color: light-dark(#1f55c4, #92b6ff);
  }

  .hl-class,
  .hl-type {
    color: light-dark(#0a6875, #78d0dc);
  }

  .hl-deleted,
  .hl-err {
    color: var(--_danger);
  }

  .hl-cmnt {
    color: var(--_muted);
  }
`;
