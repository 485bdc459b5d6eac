import createPurifier from 'dompurify';
import { css } from 'lit';
import { MAX_MARKDOWN_DEPTH } from '../../limits.js';
import type { Drawing } from './drawing.js';
import { image, link } from './links.js';
import { isAllowed, isMarkup, type Markup, scrollingTable, TAGS } from './markup.js';
import { branch, joinText, type Tree } from './tree.js';

const styles = css`
  .markdown summary {
    cursor: pointer;
  }
`;

// An instance of our own, so that hooks and settings of the page's DOMPurify do not reach it.
const purifier = createPurifier();
const ATTRIBUTES = 'href src alt title align colspan rowspan start open dir lang data-held'.split(' ');

/** Parses markup into an inert fragment, which fetches nothing. */
const sanitize = (markup: string, tags: string[]): DocumentFragment =>
  purifier.sanitize(markup, {
    ALLOWED_TAGS: tags,
    ALLOWED_ATTR: ATTRIBUTES,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  }) ?? new DocumentFragment();

const entities = new Map<string, string>();

/** The characters of a named reference, or the reference itself if HTML has no such name. */
export function decodeEntity(entity: string): string {
  const text = entities.get(entity) ?? sanitize(`<b>${entity}</b>`, ['b']).textContent;
  // HTML also reads the `&not` of `&nothing;`, which markdown does not.
  if (text.length > 2) return entity;
  entities.set(entity, text);
  return text;
}

/** Even an inert document reports style attributes to the page's CSP, so they are renamed before parsing. */
const defuse = (markup: string): string =>
  markup.replace(/<(?:\/?([a-z][\w:-]*)(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>)?/gi, (tag, name?: string) =>
    isAllowed(name) ? tag.replace(/(?<=[\s/"'])style(?=\s*=)/gi, 'unused') : `&lt;${tag.slice(1)}`,
  );

/** Tags that hold nothing, or that the next of their kind ends. */
const NEVER_PILES_UP = /^(?:br|hr|img|p|li|d[dt]|r[pt]|t[dhr]|tbody)$/;

/** Deep nesting is slow to lay out, and the parser opens every unclosed `<b>` again in each paragraph after it. */
function nestsTooDeeply(markup: string): boolean {
  const open: string[] = [];
  for (const [, closes, name] of markup.toLowerCase().matchAll(/<(\/?)([a-z]\w*)/g)) {
    if (NEVER_PILES_UP.test(name!)) continue;
    if (!closes) open.push(name!);
    else if (open.includes(name!)) open.splice(open.lastIndexOf(name!), 1);
    if (open.length > MAX_MARKDOWN_DEPTH) return true;
  }
  return false;
}

/** The result is trees again, so the URL policy has no way round it. */
export function resolveMarkup(pieces: (Tree | Markup)[], drawing: Drawing): Tree[] {
  drawing.adopt(styles);
  const held = new Map<string, Tree>();
  const source = pieces
    .map((piece, index) => {
      if (isMarkup(piece)) return defuse(piece.markup).replace(/data-held/gi, 'unused');
      held.set(String(index), piece);
      return `<span data-held="${index}"></span>`;
    })
    .join('');
  if (nestsTooDeeply(source)) return joinText(pieces.map((piece) => (isMarkup(piece) ? piece.markup : piece)));
  const childrenOf = (parent: Node): Tree[] => joinText([...parent.childNodes].flatMap(convert));
  const convert = (node: Node): Tree | Tree[] => {
    if (!(node instanceof Element)) return node.textContent ?? '';
    const {
      href,
      src = '',
      alt = '',
      'data-held': index,
      ...attributes
    } = Object.fromEntries(Array.from(node.attributes, ({ name, value }) => [name, value]));
    if (index) return held.get(index) ?? '';
    const tag = node.localName;
    if (tag === 'img') return image(src, alt, attributes.title, drawing);
    const children = childrenOf(node);
    if (tag === 'a') return href ? link(href, attributes.title, children, drawing) : children;
    if (tag === 'pre') return branch(tag, { tabindex: '0', dir: 'ltr' }, children);
    if (/^(?:p|div|h\d|[ou]l|summary)$/.test(tag)) attributes.dir ??= 'auto';
    const made = branch(tag, attributes, children);
    return tag === 'table' ? scrollingTable(made, drawing) : made;
  };
  return childrenOf(sanitize(source, TAGS));
}
