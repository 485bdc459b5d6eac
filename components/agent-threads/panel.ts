import { ContextConsumer } from '@lit/context';
import { adoptStyles, html, type LitElement, nothing, type TemplateResult } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import type { ThreadShelf } from '../../src/agent/storage/shelf.js';
import { settingsContext } from '../../src/browser/context.js';
import { controls } from '../../src/browser/controls.js';
import { download } from '../../src/browser/download.js';
import { emit } from '../../src/browser/events.js';
import { LabelsController } from '../../src/browser/labels.js';
import type { Panel } from '../../src/browser/panel-element.js';
import { repeat } from '../../src/browser/tidy-repeat.js';
import { tokens } from '../../src/browser/tokens.js';
import { messageOf } from '../../src/errors.js';
import type { ThreadSummary } from '../../src/transport/transport.js';
import { isComposing } from '../agent-chat/keys.js';
import { MAX_TITLE_CHARACTERS } from '../../src/limits.js';
import { type ThreadLabels, threadLabels } from './labels.js';
import { threadStyles } from './styles.js';

export function createPanel(host: LitElement, agent: AgentClient): Panel {
  adoptStyles(host.renderRoot as ShadowRoot, [tokens, controls, threadStyles]);
  return new ThreadsPanel(host, agent);
}

const ICONS = {
  plus: 'M12 5v14M5 12h14',
  pencil: 'M4 20l1-5L16 4l4 4L9 19z',
  arrow: 'M12 4v11m-5-4 5 5 5-5M5 20h14',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
};
const icon = (path: string): TemplateResult =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

class ThreadsPanel implements Panel {
  private shelf: ThreadShelf = {};
  private threads?: ThreadSummary[];
  private problem?: string;
  private editing?: { id: string; action: 'rename' | 'delete' };
  private refreshes = 0;
  private readonly labels: LabelsController<ThreadLabels>;
  readonly destroy: () => void;

  constructor(
    private readonly host: LitElement,
    private readonly agent: AgentClient,
  ) {
    const settings = new ContextConsumer(host, { context: settingsContext, subscribe: true });
    this.labels = new LabelsController(host, threadLabels, () => settings.value?.labels);
    const stop = agent.observe(({ type }) => {
      const isNews = agent.status !== 'running' || !this.threads?.some(({ id }) => id === agent.threadId);
      if (type === 'thread' || type === 'run-end' || (type === 'stored' && isNews)) void this.perform();
    });
    this.destroy = () => {
      stop();
      for (const controller of [settings, this.labels]) {
        controller.hostDisconnected();
        host.removeController(controller);
      }
    };
    void this.perform();
  }

  render(): TemplateResult {
    const labels = this.labels.refresh();
    return html`
      <nav aria-label=${labels.threads}>
        <button part="new" class="button" @click=${() => this.select()}>${icon(ICONS.plus)}${labels.threadNew}</button>
        ${this.problem ? html`<p class="danger" role="alert">${this.problem}</p>` : nothing}
        ${this.threads?.length === 0 ? html`<p>${labels.threadsEmpty}</p>` : nothing}
        <ul part="list">
          ${repeat(
            this.threads ?? [],
            ({ id }) => id,
            (thread) => this.renderThread(thread),
          )}
        </ul>
      </nav>
    `;
  }

  private renderThread(thread: ThreadSummary): TemplateResult {
    const { id } = thread;
    const { shelf, agent } = this;
    const labels = this.labels.value;
    const title = thread.title?.slice(0, MAX_TITLE_CHARACTERS) || labels.threadUntitled;
    const current = id === agent.threadId;
    const action = (label: string, path: string, onClick: () => void): TemplateResult =>
      html`<button class="button quiet icon" title=${label} aria-label="${label}: ${title}" @click=${onClick}>
        ${icon(path)}
      </button>`;
    const usual = html`
      <button class="title" dir="auto" aria-current=${current} @click=${() => this.select(id)}>${title}</button>
      ${shelf.rename && action(labels.threadRename, ICONS.pencil, () => void this.edit({ id, action: 'rename' }))}
      ${shelf.export && action(labels.threadExport, ICONS.arrow, () => void this.perform(() => this.export(id, title)))}
      ${shelf.delete && action(labels.threadDelete, ICONS.bin, () => void this.edit({ id, action: 'delete' }))}
    `;
    const editing = this.editing?.id === id && this.editing.action;
    return html`
      <li part="thread${current ? ' current' : ''}" data-id=${id} @keydown=${this.onKey}>
        ${editing === 'rename' ? this.renderRename(thread) : editing === 'delete' ? this.renderDelete(thread) : usual}
      </li>
    `;
  }

  private renderRename({ id, title = '' }: ThreadSummary): TemplateResult {
    const commit = ({ target }: Event): void => {
      const next = (target as HTMLInputElement).value.trim();
      if (!this.editing) return;
      void this.edit(undefined);
      if (next && next !== title) void this.perform(() => this.shelf.rename!(id, next));
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || isComposing(event)) return;
      // The focus moves to a button, which this Enter must not press.
      event.preventDefault();
      commit(event);
    };
    return html`<input
      class="field first"
      dir="auto"
      aria-label=${this.labels.value.threadRename}
      .value=${title}
      @keydown=${onKey}
      @blur=${commit}
    />`;
  }

  private renderDelete({ id }: ThreadSummary): TemplateResult {
    const labels = this.labels.value;
    const remove = (): void => {
      this.editing = undefined;
      this.host.renderRoot.querySelector('button')?.focus();
      void this.perform(() => this.shelf.delete!(id));
    };
    return html`
      <span class="question" id="question">${labels.threadDeleteQuestion}</span>
      <button class="button danger" aria-describedby="question" @click=${remove}>${labels.threadDelete}</button>
      <button class="button first" aria-describedby="question" @click=${() => this.edit(undefined)}>
        ${labels.threadKeep}
      </button>
    `;
  }

  /** Opens a thread, or a new one. */
  private select(id?: string): void {
    const { agent } = this;
    if (id) agent.threadId = id;
    else agent.newThread();
    emit(this.host, 'agent-thread-select', { threadId: agent.threadId });
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.isComposing || !this.editing) return;
    event.stopPropagation();
    void this.edit(undefined);
  };

  /** Opens or closes a row's editor, and keeps the focus in that row. */
  private async edit(editing: ThreadsPanel['editing']): Promise<void> {
    const id = (editing ?? this.editing)?.id;
    const hadFocus = this.host.matches(':focus-within');
    this.editing = editing;
    this.host.requestUpdate();
    await this.host.updateComplete;
    const row = [...this.host.renderRoot.querySelectorAll('li')].find(({ dataset }) => dataset.id === id);
    const control = row?.querySelector<HTMLElement>('.first, .title');
    if (editing || hadFocus) control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  }

  private async export(id: string, title: string): Promise<void> {
    const text = JSON.stringify(await this.shelf.export!(id), undefined, 2);
    download(`${title.slice(0, 60)}.json`, new Blob([text], { type: 'application/json' }));
  }

  /** Does an action, if any, and lists the threads again. */
  private async perform(action?: () => Promise<void>): Promise<void> {
    try {
      await action?.();
      const refresh = ++this.refreshes;
      const shelf = await this.agent.threads();
      const threads = await shelf.list?.();
      if (refresh === this.refreshes) Object.assign(this, { shelf, threads, problem: undefined });
    } catch (error) {
      this.problem = messageOf(error);
      if (!action) this.threads = undefined;
    }
    this.host.requestUpdate();
  }
}
