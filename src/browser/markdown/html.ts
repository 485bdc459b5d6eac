import { lazy } from '../../lazy.js';
import { MAX_HTML_TAGS } from '../../limits/markdown.js';
import type { Drawing } from './drawing.js';
import { image, link } from './links.js';
import { branch, joinText, type Tree } from './tree.js';

const sanitizer = lazy(() => import('./sanitize.js'));

const TAGS =
  'a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s small span strong sub summary sup table tbody td tfoot th thead tr u ul'.split(
    ' ',
  );
const COMMON_ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' }));

/** Resolves character references. The table of rare names is the browser's, reached through the sanitizer. */
export function decode(text: string, drawing: Drawing): string {
  return text.replace(
    /&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z][a-z\d]{1,31}));/gi,
    (entity, number?: string, name?: string) => {
      if (name) return COMMON_ENTITIES.get(name) ?? drawing.need(sanitizer)?.decodeEntity(entity) ?? entity;
      const code = Number(`0${number}`);
      return code && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? String.fromCodePoint(code) : '\ufffd';
    },
  );
}

/** Raw HTML among finished trees. It may open before them and close after. */
export interface Markup {
  markup: string;
}

const isMarkup = (piece: Tree | Markup): piece is Markup => typeof piece === 'object' && 'markup' in piece;
const isAllowed = (name = ''): boolean => TAGS.includes(name.toLowerCase());

/** Tags outside the allow-list stay text, so that `List<String>` loses nothing. */
export function rawHtml(source: string, block: boolean, drawing: Drawing): Tree | Markup {
  if (!drawing.restricted) {
    if (/^<br\s*\/?>$/i.test(source)) return branch('br');
    const markup = source.replace(/<!--(?:-?>|[^]*?(?:-->|$))/g, '');
    if (!markup.trim()) return '';
    const names = Array.from(markup.matchAll(/<\/?([a-z][\w:-]*)/gi), (match) => match[1]);
    if (names.length <= MAX_HTML_TAGS && (block ? names : names.slice(0, 1)).some(isAllowed)) return { markup };
  }
  return block ? plainBlock(source) : source;
}

export const plainBlock = (source: string): Tree => branch('p', { class: 'plain', dir: 'auto' }, [source.trim()]);

/** Even an inert document reports style attributes to the page's CSP, so they are renamed before parsing. */
const defuse = (markup: string): string =>
  markup.replace(/<(?:\/?([a-z][\w:-]*)(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>)?/gi, (tag, name?: string) =>
    isAllowed(name) ? tag.replace(/(?<=[\s/"'])style(?=\s*=)/gi, 'unused') : `&lt;${tag.slice(1)}`,
  );

/** Resolves the raw HTML among siblings. The result is trees again, so the URL policy has no way round it. */
export function resolveHtml(pieces: (Tree | Markup)[], drawing: Drawing): Tree[] {
  if (!pieces.some(isMarkup)) return joinText(pieces as Tree[]);
  const sanitize = drawing.need(sanitizer)?.sanitize;
  if (!sanitize)
    return joinText(pieces.map((piece) => (isMarkup(piece) ? piece.markup.replace(/<[^<>]*>/g, '') : piece)));

  const held = new Map<string, Tree>();
  const source = pieces.map((piece, index) => {
    if (isMarkup(piece)) return defuse(piece.markup).replace(/data-held/gi, 'unused');
    held.set(String(index), piece);
    return `<span data-held="${index}"></span>`;
  });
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
  return childrenOf(sanitize(source.join(''), TAGS));
}

export const scrollingTable = (table: Tree, drawing: Drawing, dir?: string): Tree =>
  branch(
    'div',
    { class: 'table', part: 'table', role: 'group', tabindex: '0', 'aria-label': drawing.labels.markdownTable, dir },
    [table],
  );
