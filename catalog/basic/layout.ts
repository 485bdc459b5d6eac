import { css } from 'lit';
import type { ChildRef, InlineView } from '../../src/a2ui/component.js';
import { attribute, part } from '../dom.js';

interface StackProps {
  children?: ChildRef[];
  justify?: string;
  align?: string;
  direction?: string;
  listStyle?: string;
}

const ROW_HEIGHT_GUESS = 56;
/** The numbers of children past which a column changes how it draws them. */
const LONG = 8;
const WINDOWED = 50;
const WINDOWED_CARDS = 300;

const styles = css`
  .row,
  .column,
  .list,
  .card,
  .list-item {
    display: flex;
    flex-direction: column;
    gap: var(--agent-gap, 0.65em);
    min-width: 0;
  }
  .row,
  .list[data-direction] {
    flex-direction: row;
  }
  .row {
    --_has-icon: no;
    flex-wrap: wrap;
  }
  /* Children narrow to their longest word before the row wraps. A weight, which is set inline, overrides this. */
  .row > :is(.text, .column, .row):not([style]) {
    flex: 1 1 0;
    max-width: max-content;
  }
  /* A weight gives way before a word or a number is broken. The width only caps that minimum. */
  .row > :is(.text, .row, .column:where(:not([style]))):where(:not([style]), [style*='flex']) {
    width: 100%;
    min-width: auto !important;
  }
  .row:not([data-justify]) > .column:not([style], :first-child),
  .row[data-justify='stretch'] > :not([style]) {
    flex: 1 1 0;
    max-width: none;
  }
  .row > :is(.control, .card, .tabs, .chart, .table) {
    flex: 1 1 9em;
  }
  .row:has(> .icon):not(:has(> .action)) {
    flex-wrap: nowrap;
  }
  /* Asked once of the row: a :has() in each child's selector would take quadratic time. */
  .row:has(> .icon) {
    --_has-icon: yes;
  }
  @container style(--_has-icon: yes) {
    .row > :is(.text, .column, .row) {
      min-width: 0 !important;
    }
  }
  .row > .column:has(> .control, > .card) {
    min-width: min(100%, 13em) !important;
  }
  .column[data-justify='stretch'] > * {
    flex-grow: 1;
  }
  .row:not([data-align]) > :is(.text, .action, .badge) {
    align-self: baseline;
  }
  /* What is laid out on demand has no baseline. */
  .row:not([data-align]) > .text[data-deferred] {
    align-self: start;
  }
  /* A caption belongs to the text beside it. */
  .column > .text + .text[data-variant='caption'],
  .column > .text[data-variant='caption']:first-child + .text {
    margin-top: -0.5em;
  }
  [data-justify='center'] {
    justify-content: center;
  }
  [data-justify='end'] {
    justify-content: end;
  }
  [data-justify='spaceBetween'] {
    justify-content: space-between;
  }
  [data-justify='spaceAround'] {
    justify-content: space-around;
  }
  [data-justify='spaceEvenly'] {
    justify-content: space-evenly;
  }
  [data-align='start'] {
    align-items: start;
  }
  [data-align='center'] {
    align-items: center;
  }
  [data-align='end'] {
    align-items: end;
  }
  .column[data-align='center'] > .text {
    text-align: center;
  }
  .column[data-align='end'] > .text {
    text-align: end;
  }
  .column[data-align] > * {
    max-width: 100%;
  }
  .column > :is(.row[data-justify^='space'], .control) {
    align-self: stretch;
  }
  .row:not([data-align]) > .control ~ .action {
    align-self: end;
  }
  .list[data-direction] {
    overflow-x: auto;
    padding: 4px;
  }
  .list[data-direction] > * {
    flex: none;
    max-width: 85%;
  }
  .list[data-marker] {
    padding-inline-start: 1.6em;
  }
  .list[data-marker='ordered'] {
    list-style: decimal;
  }
  .list[data-marker] > .list-item,
  .list[data-marker] > .rows > .list-item {
    display: list-item;
  }
  .card {
    padding: 1.15em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 1px 2px #0000000a;
    contain-intrinsic-size: auto none auto 160px;
  }
  /* The cards of a long column cost nothing out of view. A page's own view may have a popup, which this would clip. */
  .column[data-long]:not([data-align]) > .card:not(:has(slot)) {
    content-visibility: auto;
  }
  .divider {
    flex: none;
    align-self: stretch;
    margin: 0.2em 0;
    border: 0;
    border-top: 1px solid var(--_border);
  }
  .divider[aria-orientation] {
    min-height: 1em;
    margin: 0 0.2em;
    border: 0;
    border-inline-start: 1px solid var(--_border);
  }
`;

const stack = (name: string, rowHeight?: number): InlineView<StackProps> => ({
  styles,
  create(context) {
    const element = part('div', name);
    return {
      element,
      update({ children, justify, align }, previous) {
        attribute(element, 'data-justify', justify !== 'start' && justify);
        attribute(element, 'data-align', align !== 'stretch' && align);
        attribute(element, 'role', !!context.accessibility.label && 'group');
        if (children === previous.children) return;
        const length = children?.length ?? 0;
        attribute(element, 'data-long', length > LONG && 'true');
        // Windowing has a price, which a few children should not pay, nor cards that are skipped one by one.
        const isWindowed =
          length > WINDOWED && (length > WINDOWED_CARDS || !element.lastElementChild?.matches('.card'));
        context.place(element, children, isWindowed ? { rowHeight } : undefined);
      },
    };
  },
});

export const row = stack('row');
export const column = stack('column', ROW_HEIGHT_GUESS);

function listItem(): HTMLElement {
  const item = part('div', 'list-item');
  item.role = 'listitem';
  return item;
}

export const list: InlineView<StackProps> = {
  styles,
  create(context) {
    const element = part('div', 'list');
    element.role = 'list';
    return {
      element,
      update({ children, align, direction, listStyle }, previous) {
        const horizontal = direction === 'horizontal';
        attribute(element, 'data-align', align !== 'stretch' && align);
        attribute(element, 'data-marker', listStyle !== 'none' && listStyle);
        attribute(element, 'data-direction', horizontal && direction);
        attribute(element, 'tabindex', horizontal && 0);
        if (previous.direction && previous.direction !== direction) context.place(element, []);
        else if (children === previous.children) return;
        context.place(element, children, { wrap: listItem, rowHeight: horizontal ? undefined : ROW_HEIGHT_GUESS });
      },
    };
  },
};

export const card: InlineView<{ child?: ChildRef }> = {
  styles,
  create(context) {
    const element = part('div', 'card');
    return {
      element,
      update({ child }) {
        attribute(element, 'role', !!context.accessibility.label && 'group');
        context.place(element, child);
      },
    };
  },
};

export const divider: InlineView<{ axis?: string }> = {
  styles,
  create() {
    const element = part('hr', 'divider');
    return { element, update: ({ axis }) => attribute(element, 'aria-orientation', axis === 'vertical' && axis) };
  },
};
