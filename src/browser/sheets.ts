import { html } from 'lit';
import { MAX_SHAPED_WORD, MAX_UNBROKEN_TEXT } from '../limits.js';

/**
 * Browsers take quadratic time to wrap one word in a script whose letters join, such as Arabic or Hindi.
 * The search starts only where a word does, or it would be quadratic too.
 */
export const ENDLESS_WORD = new RegExp(`(?<![\\u0300-\\u1cff])[\\u0300-\\u1cff]{${MAX_SHAPED_WORD}}`);
/** Ends with a line, if one ends soon. */
const SHEET = /[^]{1,1000}.{0,1000}\n?/gu;
/** Inline, so that a copy gains no line breaks. */
const STYLE =
  'display:inline-block;width:100%;vertical-align:top;white-space:pre-wrap;content-visibility:auto;contain-intrinsic-size:9em auto 40em';

const sheetOf = (text: string): unknown => html`<span .style=${STYLE}>${text}</span>`;

export const isSlowToLayOut = (text: string): boolean => text.length > MAX_UNBROKEN_TEXT || ENDLESS_WORD.test(text);

/**
 * Untrusted text for a template. If it is slow to lay out, it comes in sheets, which cost nothing out of view.
 * They enter the page as one node, since a parent with `dir="auto"` reads its text again for each new child.
 */
export const inSheets = (text: string, isSlow = isSlowToLayOut(text)): unknown =>
  isSlow ? html`<span>${text.match(SHEET)!.map(sheetOf)}</span>` : text;
