import { html, render, type TemplateResult } from 'lit';
import { WindowedList } from '../../src/browser/windowed-list.js';
import { asText } from '../../src/json/values.js';
import type { Log, Row, Run } from './log.js';
import { empty, ms, onDemand, problem, runHeading } from './parts.js';

const GIST_LENGTH = 160;
const GIST_FIELDS = [
  'toolCallName',
  'activityType',
  'stepName',
  'name',
  'message',
  'content',
  'delta',
  'snapshot',
  'outcome',
];

const isFolded = ({ events }: Row): boolean => typeof events[0]?.delta === 'string';
const joined = (events: Row['events']): string => events.map(({ delta }) => asText(delta)).join('');

function gistOf(row: Row): string {
  const { events } = row;
  const name = row.events[0]?.toolCallName;
  if (isFolded(row)) return (name ? `${asText(name)} ` : '') + joined(events.slice(0, GIST_LENGTH));
  return asText(GIST_FIELDS.map((field) => events[0]?.[field]).find((value) => value !== undefined));
}

/** The live list of events, grouped by run. Only the rows that changed are drawn again. */
export class EventsView {
  private readonly element = Object.assign(document.createElement('div'), { className: 'events' });
  private readonly nodes = new Map<Row | Run, HTMLElement>();
  private readonly listed = new Set<Row | Run>();
  private readonly changed = new Set<Row | Run>();
  private stale = true;
  private filter = '';
  private readonly list = new WindowedList<Row | Run>(this.element, {
    rowHeight: 28,
    from: 'end',
    draw: (item) => {
      const node = document.createElement('div');
      this.nodes.set(item, node);
      this.draw(item);
      return { node, destroy: () => this.nodes.delete(item) };
    },
  });

  constructor(
    private readonly log: Log,
    private readonly requestUpdate: () => void,
  ) {}

  touch(item?: Row | Run): void {
    if (item && !this.stale) this.changed.add(item);
    // Rows of runs that overlap are not added at the end.
    this.stale ||= !item || ('run' in item && !this.listed.has(item) && item.run !== this.log.runs.at(-1));
    if (this.stale) this.changed.clear();
  }

  render(): TemplateResult {
    this.catchUp();
    const onFilter = ({ target }: Event): void => {
      this.filter = (target as HTMLInputElement).value.trim().toLowerCase();
      this.touch();
      this.requestUpdate();
    };
    return html`
      <input
        class="field"
        type="search"
        aria-label="Filter events"
        placeholder="Filter by type or text"
        @input=${onFilter}
      />
      <div class="scroller from-end" tabindex="0">
        ${this.element} ${this.log.truncated ? empty('The oldest events have been let go.') : ''}
        ${this.listed.size ? '' : empty(this.filter ? 'No event matches.' : 'Events appear here when the agent runs.')}
      </div>
    `;
  }

  destroy(): void {
    this.list.destroy();
  }

  private matches(item: Row): boolean {
    if (!this.filter) return true;
    const [event] = item.events;
    return `${item.type} ${asText(event?.messageId ?? event?.toolCallId)} ${item.error?.message ?? ''} ${gistOf(item).slice(0, 2000)}`
      .toLowerCase()
      .includes(this.filter);
  }

  private catchUp(): void {
    if (this.stale) {
      const items = this.log.runs.flatMap((run) => {
        const rows = run.rows.filter((row) => this.matches(row));
        return rows.length || !this.filter ? [run, ...rows] : [];
      });
      this.listed.clear();
      for (const item of items) this.listed.add(item);
      for (const item of this.nodes.keys()) if (this.listed.has(item)) this.draw(item);
      this.stale = false;
      return this.list.set(items);
    }
    const known = this.listed.size;
    for (const item of this.changed) {
      this.draw(item);
      if ('run' in item ? this.matches(item) : !this.filter) this.listed.add('run' in item ? item.run : item).add(item);
    }
    if (this.listed.size > known) this.list.set([...this.listed]);
    this.changed.clear();
  }

  private draw(item: Row | Run): void {
    const node = this.nodes.get(item);
    if (node) render('run' in item ? this.rowTemplate(item) : runHeading(item), node);
  }

  private rowTemplate(row: Row): TemplateResult {
    const { credentials } = this.log;
    const { type, events, error } = row;
    const summary = html`
      <span class="type ${error || type === 'RUN_ERROR' ? 'failed' : type.split('_')[0]}"
        >${credentials.text(type)}</span
      >
      ${events.length > 1 ? html`<span class="count">×${events.length}</span>` : ''}
      <span class="gist">${credentials.text(gistOf(row)).slice(0, GIST_LENGTH)}</span>
      <span class="time">${ms(row.at - row.run.at)}</span>
    `;
    const read = (): unknown => (isFolded(row) ? { ...events[0], delta: joined(events) } : (events[0] ?? error));
    return html`${onDemand(credentials, summary, read)}${problem(error && credentials.text(error.message))}`;
  }
}
