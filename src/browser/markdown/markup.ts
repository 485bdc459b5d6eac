import type { Drawing } from './drawing.js';
import { branch, type Tree } from './tree.js';

export const TAGS =
  'a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s small span strong sub summary sup table tbody td tfoot th thead tr u ul'.split(
    ' ',
  );

/** Raw HTML among finished trees. It may open before them and close after. */
export interface Markup {
  markup: string;
}

export const isMarkup = (piece: Tree | Markup): piece is Markup => typeof piece === 'object' && 'markup' in piece;
export const isAllowed = (name = ''): boolean => TAGS.includes(name.toLowerCase());

export const scrollingTable = (table: Tree, drawing: Drawing, dir?: string): Tree =>
  branch(
    'div',
    { class: 'table', part: 'table', role: 'group', tabindex: '0', 'aria-label': drawing.labels.markdownTable, dir },
    [table],
  );
