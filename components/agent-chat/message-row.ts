import type { ActivityMessage, Message } from '@ag-ui/core';
import { html, nothing, render } from 'lit';
import type { ActivityViewProps, AgentClient } from '../../src/agent/client.js';
import { callsOf, shownText, textOf } from '../../src/agent/transcript.js';
import type { ContentLabels } from '../../src/browser/content-labels.js';
import { fill } from '../../src/browser/labels.js';
import { element } from '../../src/browser/element.js';
import { Markdown, type MarkdownOptions } from '../../src/browser/markdown/index.js';
import type { Row } from '../../src/browser/windowed-list.js';
import { asText, equal } from '../../src/json/values.js';
import { inSheets } from '../../src/browser/sheets.js';
import type { AgentChat } from './agent-chat.js';
import type { CallList } from './call-list.js';
import type { Extras, ExtrasLoader } from './extras-loader.js';
import { MessageActions, type Ratings } from './message-actions.js';
import type { PartContext } from './message-parts.js';
import type { Turns } from './turns.js';
import type { MessageViewProps } from './types.js';
import { ViewSlot } from './view-slot.js';

export interface RowContext {
  chat: AgentChat;
  agent: AgentClient;
  extras: ExtrasLoader;
  turns: Turns;
  ratings: Ratings;
  contentLabels(): ContentLabels;
  /** The rows that a change of status can affect. A row enters and leaves by itself. */
  unsettled: Set<MessageRow>;
}

/** Their elements hold typed text and live widgets, and release what they must when they leave the page. */
const OWN_ACTIVITIES = /^(a2ui-surface|generative-ui-surface|mcp-apps)$/;

const isAnswer = (message?: Message): boolean => message?.role === 'assistant' && !!message.content;

/** `innerText` would be empty for a row that the browser has not laid out yet, or that is out of view. */
function spoken(node: Node): string {
  if (!(node instanceof Element)) return node.textContent!;
  const text = node.matches('.code-header') ? '' : Array.from(node.childNodes, spoken).join('');
  return node.matches('a, span, code, em, strong, del') ? text : ` ${text} `;
}

/** A slot shows its content once, so each answer gets a copy of the page's avatar. */
function avatarView({ original }: { original: Element }): Node {
  const copy = original.cloneNode(true) as Element;
  for (const name of ['slot', 'id']) copy.removeAttribute(name);
  return copy;
}

/** One message on screen. `update` reads it from the thread and redraws only what differs. */
export class MessageRow implements Row {
  readonly node = document.createElement('div');
  private message?: Message;
  private text?: { node: HTMLElement; markdown: Markdown; shown?: string; final?: boolean };
  private reasoningOpen = false;
  private calls?: CallList;
  private media?: { inputs: unknown[]; drawn: unknown };
  private readonly actions: MessageActions;
  private readonly own: ViewSlot<MessageViewProps>;
  private readonly activity: ViewSlot<ActivityViewProps>;
  private readonly avatar: ViewSlot<{ original: Element }>;

  constructor(
    private readonly id: string,
    private readonly context: RowContext,
  ) {
    const { chat } = context;
    this.actions = new MessageActions(chat, context.extras, context.ratings, this);
    this.own = new ViewSlot(chat);
    this.activity = new ViewSlot(chat);
    this.avatar = new ViewSlot(chat);
    this.update();
  }

  /** The text as it reads on screen, without markdown's marks. */
  get spokenText(): string {
    return this.text ? spoken(this.text.node).replace(/\s+/g, ' ').trim() : textOf(this.message?.content);
  }

  get isBlank(): boolean {
    return !this.message?.content && !this.calls;
  }

  update(): void {
    const { chat, agent, extras, turns, unsettled } = this.context;
    const { thread } = agent;
    const message = thread.transcript.get(this.id);
    if (!message || agent !== chat.client) return;
    if (message.role !== this.message?.role) this.dress(message);
    this.message = message;
    const streaming = thread.status === 'running' && !!thread.fold?.openMessages.has(this.id);
    const incomplete = thread.incomplete.has(this.id);
    const blocks =
      message.role === 'activity' ? [this.renderActivity(message)] : this.renderBlocks(message, streaming, incomplete);
    const subagent = thread.subagents.get((message as { subagentRunId?: string }).subagentRunId ?? '');
    const actions = this.renderActions(message);
    const isEmpty = !blocks.some(Boolean);
    const original = message.role === 'assistant' && !isEmpty && chat.avatar;
    if (!original) this.avatar.clear();
    this.node.toggleAttribute('hidden', isEmpty && !actions);
    this.node.classList.toggle('with-avatar', !!chat.avatar && message.role !== 'user');
    render(
      [
        original
          ? html`<div class="avatar" part="avatar" aria-hidden="true">
              ${this.avatar.show(avatarView, { original })}
            </div>`
          : nothing,
        subagent ? extras.need()?.renderSubagent(subagent, blocks, chat.words) : blocks,
        actions,
      ],
      this.node,
    );
    const canChange =
      streaming ||
      incomplete ||
      turns.of(this.id) === turns.latest ||
      subagent?.status === 'running' ||
      this.calls?.unsettled;
    if (canChange) unsettled.add(this);
    else unsettled.delete(this);
  }

  /** Takes up the chat's labels, settings and views. */
  reconfigure(): void {
    this.text?.markdown.configure(this.markdownOptions());
    if (this.message) this.dress(this.message);
    this.update();
  }

  /** Unmounts the page's views, which the next `update` brings back. */
  release(): void {
    const { chat } = this.context;
    this.calls?.release();
    this.own.clear();
    if (chat.linkView ?? chat.codeViews) this.dropText();
    if (!OWN_ACTIVITIES.test((this.message as ActivityMessage | undefined)?.activityType ?? '')) this.activity.clear();
  }

  destroy(): void {
    this.release();
    this.dropText();
    this.activity.clear();
    this.avatar.clear();
    this.context.unsettled.delete(this);
  }

  private dress({ role }: Message): void {
    const { node } = this;
    const { words } = this.context.chat;
    if (this.message) node.classList.remove(this.message.role);
    node.classList.add('message', role);
    node.setAttribute('part', `message ${role}-message`);
    node.role = 'article';
    node.ariaLabel = role === 'user' ? words.you : words.title;
  }

  private renderBlocks(message: Message, streaming: boolean, incomplete: boolean): unknown[] {
    const { chat, agent, extras } = this.context;
    const { words, messageView } = chat;
    const { content, role } = message;
    const text = role === 'user' ? shownText(content) : textOf(content);
    if (role === 'reasoning') return [text && this.renderReasoning(text, streaming)];
    if (this.actions.editing) return [extras.value?.renderEditor(chat, message, () => this.actions.edit(false))];

    const hasContent = !!content?.length;
    const view = hasContent && messageView;
    if (!view) this.own.clear();
    if (view || !text) this.dropText();
    const app = asText(message.metadata?.mcpApp?.name);
    return [
      !view && Array.isArray(content)
        ? this.renderMedia(content, ({ renderFiles }, context) => renderFiles(content, context))
        : undefined,
      view
        ? this.own.show(view, { message, text, streaming, agent })
        : text &&
          (role === 'user'
            ? html`<div class="bubble" part="bubble">${inSheets(text)}</div>`
            : this.renderText(text, streaming)),
      app && html`<span class="note">${fill(words.viaApp, { name: app })}</span>`,
      this.renderCalls(message),
      incomplete && hasContent ? html`<span class="note">${words.incomplete}</span>` : undefined,
    ];
  }

  private renderActions(message: Message): unknown {
    const { agent, turns } = this.context;
    if (message.role === 'user') return this.actions.editing ? undefined : this.actions.render(message, true);
    const { transcript } = agent.thread;
    const turn = turns.of(this.id);
    const endsTurn = turn.at(-1) === this.id;
    if (!endsTurn && !isAnswer(message)) return undefined;
    const last = transcript.get(turn.findLast((id) => isAnswer(transcript.get(id))) ?? '');
    if (!endsTurn) return last?.id === this.id ? undefined : this.actions.render(message, true);
    const isOpen = turn === turns.latest && (agent.status === 'running' || agent.status === 'waiting');
    return last && !isOpen ? this.actions.render(last, false) : undefined;
  }

  private renderCalls(message: Message): unknown {
    const extras = callsOf(message).length ? this.context.extras.need() : undefined;
    if (extras) this.calls ??= new extras.CallList(this.context.chat, () => this.update());
    return this.calls?.render(message);
  }

  private renderReasoning(text: string, streaming: boolean): unknown {
    const { chat, extras } = this.context;
    const onToggle = (open: boolean): void => {
      this.reasoningOpen = open;
      this.update();
    };
    return extras
      .need()
      ?.renderReasoning(this.reasoningOpen ? this.renderText(text, streaming) : nothing, onToggle, chat.words);
  }

  /** Draws again only for other content, since that would stop what plays and forget what the user agreed to load. */
  private renderMedia(content: unknown, draw: (extras: Extras, context: PartContext) => unknown): unknown {
    const extras = this.context.extras.need();
    const context = this.partContext();
    const inputs = [content, context.mediaHosts, context.labels];
    if (extras && !equal(inputs, this.media?.inputs)) this.media = { inputs, drawn: draw(extras, context) };
    return this.media?.drawn;
  }

  private renderActivity(message: ActivityMessage): unknown {
    const { agent } = this.context;
    const { id, activityType, content } = message;
    const view = agent.activityViews.get(activityType);
    if (view) return this.activity.show(view, { id, activityType, content, agent });
    this.activity.clear();
    return this.renderMedia(message, ({ renderActivity }, context) => renderActivity(message, context));
  }

  private renderText(text: string, streaming: boolean): Node {
    if (!this.text) {
      const node = element('div', { part: 'text' });
      this.text = { node, markdown: new Markdown(node, this.markdownOptions()) };
    }
    const state = this.text;
    if (state.shown !== text || state.final === streaming)
      state.markdown.update((state.shown = text), (state.final = !streaming));
    return state.node;
  }

  private dropText(): void {
    this.text?.markdown.destroy();
    this.text = undefined;
  }

  private markdownOptions(): MarkdownOptions {
    const { chat } = this.context;
    const { mediaHosts, labels } = this.partContext();
    const { linkView, codeViews } = chat;
    return {
      owner: chat,
      mediaHosts,
      labels,
      linkView,
      codeViews,
      onError: (error) => chat.report(error, 'VIEW_FAILED'),
    };
  }

  private partContext(): PartContext {
    const { chat } = this.context;
    return {
      mediaHosts: chat.settings.mediaHosts,
      labels: this.context.contentLabels(),
      uploaded: chat.uploaded,
      unnamed: chat.words.attachment,
    };
  }
}
