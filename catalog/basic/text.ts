import { css } from 'lit';
import type { InlineView } from '../../src/a2ui/component.js';
import { hasMarkdown } from '../../src/browser/markdown/has-markdown.js';
import type { Markdown } from '../../src/browser/markdown/index.js';
import { isSlowToLayOut } from '../../src/browser/sheets.js';
import { attribute, part, setText } from '../dom.js';
import { restrictedMarkdown } from '../prose.js';
import { outlineHeadings } from './headings.js';

const styles = css`
  .text {
    overflow-wrap: break-word;
  }
  /* In a right-to-left page each text keeps its own direction, and one with no letters, such as a phone number, reads left to right. */
  .text:where(:dir(rtl):not(:has(div))) {
    direction: ltr;
    text-align: right;
  }
  .text:dir(rtl),
  .text:dir(rtl) > * {
    unicode-bidi: plaintext;
  }

  .text[data-variant='caption'] {
    color: var(--_muted);
    font-size: 0.87em;
  }
  .text > :is(h1, h2, h3, h4, h5, h6) {
    margin: 0;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.3;
  }
  div.text h1 {
    font-size: 1.75em;
    letter-spacing: -0.02em;
  }
  div.text h2 {
    font-size: 1.4em;
    letter-spacing: -0.01em;
  }
  div.text h3 {
    font-size: 1.17em;
  }
`;

export const text: InlineView<{ text?: string; variant?: string }> = {
  styles,
  create(context) {
    const element = part('div', 'text');
    let target: HTMLElement = element;
    let shape = '';
    let markdown: Markdown | undefined;
    return {
      element,
      update({ text: source = '', variant = '' }) {
        // A heading of plain words is common, and needs no parser either.
        const [, hashes, words = source] = /^(#{1,6}) +([^\n#]*)$/.exec(source) ?? [];
        const heading = variant[0] === 'h' ? variant : hashes && `h${hashes.length}`;
        // A sign before a number starts no list. Markdown also draws a huge text in sheets.
        const rich = isSlowToLayOut(words) || hasMarkdown(words.replace(/^[+-](?=[\d$])/, ''));
        const nextShape = (heading ?? '') + (rich ? 'rich' : '');
        if (nextShape !== shape) {
          shape = nextShape;
          markdown?.destroy();
          element.replaceChildren();
          target = heading ? element.appendChild(document.createElement(heading)) : element;
          markdown = rich ? restrictedMarkdown(target.appendChild(document.createElement('div')), context) : undefined;
          if (heading) outlineHeadings(context);
        }
        if (heading) target.hidden = !words;
        attribute(element, 'data-variant', variant === 'caption' && variant);
        attribute(element, 'role', !!context.accessibility.label && 'group');
        if (!markdown) return setText(target, words);
        // In a heading, "1. Start" is a title and no list.
        markdown.update(heading ? words.replace(/^(\d+)([.)] )/, '$1\\$2') : words, true);
        context.waitFor(markdown.updateComplete.then(() => words.includes('#') && outlineHeadings(context)));
      },
      destroy: () => markdown?.destroy(),
    };
  },
};
