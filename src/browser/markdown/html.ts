import { lazy } from '../../lazy.js';
import { MAX_HTML_TAGS } from '../../limits.js';
import type { Drawing } from './drawing.js';
import { isAllowed, isMarkup, type Markup } from './markup.js';
import { branch, joinText, type Tree } from './tree.js';

const sanitizer = lazy(() => import('./sanitize.js'));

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

/** Resolves the raw HTML among siblings. Until the sanitizer is there, only its text shows. */
export function resolveHtml(pieces: (Tree | Markup)[], drawing: Drawing): Tree[] {
  if (!pieces.some(isMarkup)) return joinText(pieces as Tree[]);
  return (
    drawing.need(sanitizer)?.resolveMarkup(pieces, drawing) ??
    joinText(pieces.map((piece) => (isMarkup(piece) ? piece.markup.replace(/<[^<>]*>/g, '') : piece)))
  );
}
