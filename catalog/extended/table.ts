import { css, html, nothing, render } from 'lit';
import type { InlineView } from '../../src/a2ui/component.js';
import { toText } from '../../src/a2ui/expression.js';
import { usableLocale } from '../basic/functions/values.js';
import { attribute, part } from '../dom.js';
import { withLabels } from '../labels.js';
import { inSheets } from '../../src/browser/sheets.js';
import { MAX_LAID_OUT_CHARACTERS, SHORT_TEXT_CHARACTERS } from '../../src/limits.js';
import { cellOf, cellText, checkCells, type DataRow, type Field } from './records.js';

interface Props {
  columns?: Field[];
  rows?: DataRow[];
  caption?: string;
  sortable?: boolean;
}

/** A longer table keeps only a window of its rows in the page. */
const ALL_DRAWN_UP_TO = 200;
const WINDOW_ROWS = 60;
const WINDOW_STEP = 15;

const styles = css`
  .table {
    max-height: 28em;
    overflow: auto;
    overflow-anchor: none;
    isolation: isolate;
    border: 1px solid var(--_border);
    border-radius: var(--_radius-small);
  }
  .table table {
    width: 100%;
    border-spacing: 0;
    font-size: 0.93em;
  }
  .table caption {
    padding: 0.6em 0.85em;
    font-weight: 600;
    text-align: start;
  }
  .table :is(th, td) {
    padding: 0.45em 0.85em;
    text-align: start;
  }
  .table td {
    border-top: 1px solid var(--_border);
  }
  .table th {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--_surface);
    font-weight: 600;
    white-space: nowrap;
  }
  /* Each cell keeps its own direction, so that a sign or a phone number stays in order. */
  .table td:dir(rtl) {
    direction: ltr;
    unicode-bidi: plaintext;
    text-align: right;
  }
  .table td.numeric:dir(rtl) {
    text-align: left;
  }
  .table .numeric {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  .table .windowed td {
    height: 2.6em;
    white-space: nowrap;
  }
  /* The window counts on rows of one height, so the sheets of a long text stay on one line too. */
  .table .windowed td span[style] {
    width: auto !important;
    white-space: nowrap !important;
    contain-intrinsic-size: auto 9em 1lh !important;
  }
  .table th button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  .table th button::after {
    margin-inline-start: 0.3em;
    color: var(--_muted);
    content: '↕' / '';
  }
  .table [aria-sort='ascending'] button::after {
    color: var(--_accent-text);
    content: '↑' / '';
  }
  .table [aria-sort='descending'] button::after {
    color: var(--_accent-text);
    content: '↓' / '';
  }
`;

function sorted(rows: DataRow[], key: string, direction: number, locale: string): DataRow[] {
  const { compare } = new Intl.Collator(usableLocale(locale), { numeric: true });
  return [...rows].sort((first, second) => {
    const a = cellOf(first, key);
    const b = cellOf(second, key);
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return direction * (typeof a === 'number' && typeof b === 'number' ? a - b : compare(toText(a), toText(b)));
  });
}

export const table: InlineView<Props> = {
  styles,
  create(context) {
    const element = Object.assign(part('div', 'table'), { role: 'group', tabIndex: 0 });
    let props: Props = {};
    let rows: DataRow[] = [];
    let order: { key: string; direction: number } | undefined;
    let first = 0;
    let rowHeight = 36;
    let emptyText = '';

    function arrange(): void {
      rows = props.rows ?? [];
      if (order) rows = sorted(rows, order.key, order.direction, context.locale);
      draw();
    }

    function sortBy(key: string): void {
      order = { key, direction: order?.key === key ? -order.direction : 1 };
      element.scrollTop = first = 0;
      arrange();
    }

    function draw(): void {
      const windowed = rows.length > ALL_DRAWN_UP_TO;
      const start = windowed ? Math.min(first, rows.length - WINDOW_ROWS) : 0;
      const shown = windowed ? rows.slice(start, start + WINDOW_ROWS) : rows;
      const columns = (props.columns ?? [])
        .filter((column) => column?.key !== undefined)
        .map((column) => ({
          ...column,
          kind:
            typeof cellOf(
              rows.find((row) => cellOf(row, column.key) != null),
              column.key,
            ) === 'number'
              ? 'numeric'
              : nothing,
        }));
      const heading = ({ key, label = key, kind }: (typeof columns)[number]): unknown =>
        html` <th
          part="table-heading"
          scope="col"
          class=${kind}
          aria-sort=${order?.key === key ? (order.direction > 0 ? 'ascending' : 'descending') : nothing}
        >
          ${props.sortable === false ? label : html`<button type="button" @click=${() => sortBy(key)}>${label}</button>`}
        </th>`;
      let room = MAX_LAID_OUT_CHARACTERS;
      const cell = (row: DataRow, key: string): unknown => {
        const text = cellText(cellOf(row, key), context.locale);
        return text.length > SHORT_TEXT_CHARACTERS && (room -= text.length) < 0 ? inSheets(text, true) : inSheets(text);
      };
      const line = (row: DataRow, index: number): unknown =>
        html` <tr part="table-row" aria-rowindex=${start + index + 2}>
          ${columns.map(({ key, kind }) => html`<td part="table-cell" class=${kind}>${cell(row, key)}</td>`)}
        </tr>`;
      render(
        html` <table class=${windowed ? 'windowed' : nothing} aria-rowcount=${rows.length + 1}>
          ${
            props.caption
              ? html`<caption>
                  ${props.caption}
                </caption>`
              : nothing
          }
          <thead>
            <tr aria-rowindex="1">
              ${columns.map(heading)}
            </tr>
          </thead>
          <tbody>
            <tr aria-hidden="true"></tr>
            ${
              rows.length
                ? shown.map(line)
                : html`<tr>
                    <td colspan=${columns.length}>${emptyText}</td>
                  </tr>`
            }
            <tr aria-hidden="true"></tr>
          </tbody>
        </table>`,
        element,
      );
      const [above, below] = element.querySelectorAll<HTMLElement>('tr[aria-hidden]');
      above!.style.height = `${start * rowHeight}px`;
      below!.style.height = `${(rows.length - start - shown.length) * rowHeight}px`;
    }

    element.addEventListener('scroll', () => {
      if (rows.length <= ALL_DRAWN_UP_TO) return;
      const next = Math.max(0, Math.floor(element.scrollTop / rowHeight / WINDOW_STEP) - 1) * WINDOW_STEP;
      if (next === first) return;
      first = next;
      draw();
    });
    // Row height follows the font, and is known only once the table is laid out.
    const observer = new ResizeObserver(() => {
      const measured = element.querySelector('td')?.getBoundingClientRect().height;
      if (!measured || rows.length <= ALL_DRAWN_UP_TO) return;
      rowHeight = measured;
      draw();
    });
    observer.observe(element);

    return {
      element,
      control: null,
      update(next) {
        const length = next.rows?.length ?? 0;
        checkCells(next.columns?.length ?? 0, length > ALL_DRAWN_UP_TO ? WINDOW_ROWS : length);
        props = next;
        attribute(element, 'aria-label', context.accessibility.label || props.caption);
        attribute(element, 'aria-description', context.accessibility.description);
        withLabels(context, ({ noRows }) => {
          emptyText = noRows;
          arrange();
        });
      },
      destroy: () => observer.disconnect(),
    };
  },
};
