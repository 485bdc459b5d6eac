import type { MarkedToken, Token, Tokens } from 'marked';
import { lazy } from '../../lazy.js';
import { codeBlock } from './code-block.js';
import type { Drawing } from './drawing.js';
import { formula } from './formula.js';
import { decode, plainBlock, rawHtml, resolveHtml } from './html.js';
import { inline } from './inline.js';
import type { Blocks, MathToken } from './lexer.js';
import { type Markup, scrollingTable } from './markup.js';
import { missingFence } from './sections.js';
import { type Branch, branch, isBranch, type Tree } from './tree.js';
import { completeInline } from './unfinished.js';

const tasks = lazy(() => import('./task-styles.js'));

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const isAlwaysLeftToRight = ({ tag, attributes }: Branch): boolean =>
  tag === 'code' || attributes.class === 'code' || (tag === 'a' && !!attributes.dir);

/** That of the first letter outside code and addresses. `dir="auto"` would not do: on a list it skips items with their own. */
function directionOf(trees: Tree[]): string | undefined {
  for (const tree of trees) {
    const letter = typeof tree === 'string' && /\p{L}/u.exec(tree)?.[0];
    if (letter) return RIGHT_TO_LEFT.test(letter) ? 'rtl' : 'ltr';
    const inner = isBranch(tree) && !isAlwaysLeftToRight(tree) && directionOf(tree.children);
    if (inner) return inner;
  }
  return undefined;
}

const directed = (tag: string, children: Tree[], attributes?: Branch['attributes']): Branch =>
  branch(tag, { dir: directionOf(children), ...attributes }, children);

/** The innermost last token: the only one that more text can extend. */
export function lastLeaf(tokens: Token[]): Token | undefined {
  const last = tokens.at(-1) as MarkedToken | undefined;
  if (last?.type === 'list') return lastLeaf(last.items.at(-1)!.tokens);
  return last?.type === 'blockquote' ? lastLeaf(last.tokens) : last;
}

/** The trees of a section. If it is `growing`, the syntax at its end is completed. */
export function blockTrees({ tokens, leaves }: Blocks, drawing: Drawing, growing: boolean): Tree[] {
  const last = growing ? lastLeaf(tokens) : undefined;

  const content = (leaf: { tokens?: Token[]; text: string }, open: boolean): Tree[] => {
    const source = (leaves.get(leaf.tokens!) ?? leaf.text).trimEnd();
    return inline(open ? completeInline(source) : source, drawing);
  };

  const item = ({ tokens: inner, task, checked }: Tokens.ListItem): Tree => {
    const children = blocks(inner);
    if (!task) return directed('li', children);
    const styles = drawing.need(tasks)?.taskStyles;
    if (styles) drawing.adopt(styles);
    const label = checked ? drawing.labels.taskDone : drawing.labels.taskOpen;
    const box = branch('input', {
      type: 'checkbox',
      disabled: '',
      checked: checked ? '' : undefined,
      'aria-label': label,
    });
    return directed('li', [box, ...children], { class: 'task' });
  };

  const table = (token: Tokens.Table): Tree => {
    const growingCell = token === last && token.rows.at(-1)?.findLast((cell) => cell.text);
    const row = (cells: Tokens.TableCell[]): Tree =>
      branch(
        'tr',
        {},
        cells.map((cell) => {
          const tag = cell.header && cell.text ? 'th' : 'td';
          const open = cell === growingCell;
          const make = (): Tree => directed(tag, content(cell, open), { align: cell.align ?? undefined });
          return open ? make() : drawing.remember(`${tag} ${cell.align} ${cell.text}`, make);
        }),
      );
    const parts = [branch('thead', {}, [row(token.header)])];
    if (token.rows.length) parts.push(branch('tbody', {}, token.rows.map(row)));
    return scrollingTable(branch('table', {}, parts), drawing, directionOf(parts));
  };

  const block = (token: MarkedToken | MathToken | { type: 'plain'; raw: string }): Tree | Tree[] | Markup => {
    switch (token.type) {
      case 'paragraph':
        return directed('p', content(token, token === last));
      case 'heading':
        return directed(`h${token.depth}`, content(token, token === last));
      case 'text':
        return content(token, token === last);
      case 'blockquote':
        return directed('blockquote', blocks(token.tokens));
      case 'list': {
        const start = token.ordered && token.start !== 1 ? String(token.start) : undefined;
        return directed(token.ordered ? 'ol' : 'ul', token.items.map(item), { start });
      }
      case 'table':
        return table(token);
      case 'code': {
        const language = decode(/^\S*/.exec(token.lang ?? '')![0], drawing);
        const code = token.codeBlockStyle ? token.text.replace(/\n+$/, '') : token.text;
        return codeBlock({ code, language, complete: token !== last || !missingFence(token) }, drawing);
      }
      case 'hr':
        return branch('hr');
      case 'math':
        return formula(token, drawing);
      case 'html':
        return rawHtml(token === last ? token.text.replace(/<[^<>]*$/, '') : token.text, true, drawing);
      case 'plain':
        return plainBlock(token.raw);
      default:
        return [];
    }
  };

  const blocks = (list: Token[]): Tree[] =>
    resolveHtml(
      list.flatMap<Tree | Markup>((token) => block(token as MarkedToken)),
      drawing,
    );

  return blocks(tokens);
}
