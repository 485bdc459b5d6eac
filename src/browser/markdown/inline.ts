import type { MarkedToken, Token } from 'marked';
import { MAX_ADDRESS_CHARACTERS } from '../../limits.js';
import type { Drawing } from './drawing.js';
import { formula } from './formula.js';
import { decode, rawHtml, resolveHtml } from './html.js';
import { lexInline, type MathToken } from './lexer.js';
import { image, link } from './links.js';
import type { Markup } from './markup.js';
import { branch, textOf, type Tree } from './tree.js';

function piece(token: MarkedToken | MathToken, drawing: Drawing): Tree | Tree[] | Markup {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return branch(token.type, {}, trees(token.tokens, drawing));
    case 'codespan':
      // With a direction of its own it has no say in its paragraph's.
      return branch('code', { dir: 'ltr' }, [token.text]);
    case 'br':
      return branch('br');
    case 'escape':
      return token.text;
    case 'math':
      return formula(token, drawing);
    case 'html':
      return rawHtml(token.raw, false, drawing);
    case 'link':
    case 'image': {
      // A reference repeats its address at each use.
      const isInline = token.type === 'image' && token.href.startsWith('data:');
      if ((isInline ? 0 : token.href.length) + (token.title?.length ?? 0) > MAX_ADDRESS_CHARACTERS) return token.raw;
      // A browser would read a backslash as a slash.
      const href = token.href.replaceAll('\\', '%5C');
      if (!/^!?\[/.test(token.raw)) return link(href, undefined, [token.text], drawing);
      const address = decode(href, drawing);
      const title = token.title ? decode(token.title, drawing) : undefined;
      if (token.type === 'link') return link(address, title, trees(token.tokens, drawing), drawing);
      return image(address, textOf(trees(token.tokens, { ...drawing, restricted: true })), title, drawing);
    }
    default:
      return decode(token.raw, drawing);
  }
}

const trees = (tokens: Token[], drawing: Drawing): Tree[] =>
  resolveHtml(
    tokens.flatMap<Tree | Markup>((token) => piece(token as MarkedToken, drawing)),
    drawing,
  );

/** The inline content of a paragraph, heading or cell. */
export const inline = (source: string, drawing: Drawing): Tree[] =>
  drawing.remember(`inline ${source}`, () => trees(lexInline(source, drawing.links), drawing));
