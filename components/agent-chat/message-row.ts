import type { ActivityMessage, Message } from '@ag-ui/core';
import { html, nothing, render } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ActivityViewProps, AgentClient } from '../../src/agent/client.js';
import { callsOf, textOf } from '../../src/agent/transcript.js';
import type { ContentLabels } from '../../src/browser/content-labels.js';
import { fill } from '../../src/browser/labels.js';
import { element } from '../../src/browser/markdown/element.js';
import { Markdown, type MarkdownOptions } from '../../src/browser/markdown/index.js';
import type { Row } from '../../src/browser/windowed-list.js';
import { asText } from '../../src/json/values.js';
import type { AgentChat } from './agent-chat.js';
import { CallBlock } from './call-block.js';
import { MessageActions } from './message-actions.js';
import { isSourceOrFile, type PartContext, renderActivity, renderFiles } from './message-parts.js';
import type { MessageViewProps } from './types.js';
import { ViewSlot } from './view-slot.js';

export interface RowContext {
  chat: AgentChat;
  agent: AgentClient;
  contentLabels(): ContentLabels;
  /** The rows that a change of status can affect. A row enters and leaves by itself. */
  unsettled: Set<MessageRow>;
}

/** Their elements hold typed text and live widgets, and release what they must when they leave the page. */
const OWN_ACTIVITIES = /^(a2ui-surface|generative-ui-surface|mcp-apps)$/;

const SUBAGENT_LABELS = { running: 'toolRunning', done: 'toolDone', error: 'toolFailed' } as const;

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
  private readonly calls = new Map<string, CallBlock>();
  private readonly actions: MessageActions;
  private readonly own: ViewSlot<MessageViewProps>;
  private readonly activity: ViewSlot<ActivityViewProps>;
  private readonly avatar: ViewSlot<{ original: Element }>;

  constructor(
    private readonly id: string,
    private readonly context: RowContext,
  ) {
    const { chat } = context;
    this.actions = new MessageActions(chat, this);
    this.own = new ViewSlot(chat);
    this.activity = new ViewSlot(chat);
    this.avatar = new ViewSlot(chat);
    this.update();
  }

  /** The text as it reads on screen, without markdown's marks. */
  get spokenText(): string {
    return this.text?.node.innerText ?? textOf(this.message?.content);
  }

  get isBlank(): boolean {
    return !this.message?.content && !this.calls.size;
  }

  update(): void {
    const { chat, agent, unsettled } = this.context;
    const { thread } = agent;
    const message = thread.transcript.get(this.id);
    if (!message) return;
    if (message.role !== this.message?.role) this.dress(message);
    this.message = message;
    const streaming = thread.status === 'running' && !!thread.fold?.openMessages.has(this.id);
    const incomplete = thread.incomplete.has(this.id);
    const blocks =
      message.role === 'activity' ? [this.renderActivity(message)] : this.renderBlocks(message, streaming, incomplete);
    const subagent = thread.subagents.get((message as { subagentRunId?: string }).subagentRunId ?? '');
    const isEmpty = !blocks.some(Boolean);
    const original = message.role === 'assistant' && !isEmpty && chat.avatar;
    if (!original) this.avatar.clear();
    if (this.node.hidden !== isEmpty) this.node.hidden = isEmpty;
    this.node.classList.toggle('with-avatar', !!original);
    render(
      [
        original
          ? html`<div class="avatar" part="avatar" aria-hidden="true">
              ${this.avatar.show(avatarView, { original })}
            </div>`
          : nothing,
        subagent
          ? html`<details class="aside subagent" part="subagent" open>
              <summary>
                <bdi>${subagent.name ?? chat.words.title}</bdi
                ><span class="note">${subagent.error ?? chat.words[SUBAGENT_LABELS[subagent.status]]}</span>
              </summary>
              <div>${blocks}</div>
            </details>`
          : blocks,
      ],
      this.node,
    );
    const canChange = streaming || incomplete || subagent?.status === 'running' || this.awaitsCalls();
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
    for (const { slot } of this.calls.values()) slot.clear();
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
    const { chat, agent } = this.context;
    const { words, messageView } = chat;
    const { content, role } = message;
    const text = textOf(content);
    if (role === 'reasoning') return [text && this.renderReasoning(text, streaming)];
    if (this.actions.editing) return [this.actions.renderEditor(message)];

    const hasContent = !!content?.length;
    const view = hasContent && messageView;
    if (!view) this.own.clear();
    if (view || !text) this.dropText();
    const context = this.partContext();
    const app = asText(message.metadata?.mcpApp?.name);
    return [
      !view && Array.isArray(content)
        ? guard([content, context.mediaHosts, context.labels], () => renderFiles(content, context))
        : undefined,
      view
        ? this.own.show(view, { message, text, streaming, agent })
        : text &&
          (role === 'user' ? html`<div class="bubble" part="bubble">${text}</div>` : this.renderText(text, streaming)),
      app && html`<span class="note">${fill(words.viaApp, { name: app })}</span>`,
      this.renderCalls(message),
      incomplete && hasContent ? html`<span class="note">${words.incomplete}</span>` : undefined,
      hasContent && !streaming && !this.awaitsCalls() ? this.actions.render(message) : undefined,
    ];
  }

  private awaitsCalls(): boolean {
    return [...this.calls.values()].some((call) => call.unsettled);
  }

  private renderCalls(message: Message): unknown {
    const { chat, agent } = this.context;
    const names = new Map(callsOf(message).map((call) => [call.id, call.function.name]));
    for (const [id, { slot }] of this.calls) {
      if (names.has(id)) continue;
      slot.clear();
      this.calls.delete(id);
    }
    const drawn = Array.from(names, ([call, name]) => {
      if (!this.calls.has(call))
        this.calls.set(call, new CallBlock(chat, agent, { call, message: this.id }, () => this.update()));
      return { call, content: this.calls.get(call)!.render(name) };
    }).filter(({ content }) => content);
    return drawn.length
      ? repeat(
          drawn,
          ({ call }) => call,
          ({ content }) => content,
        )
      : undefined;
  }

  private renderReasoning(text: string, streaming: boolean): unknown {
    const toggle = (event: Event): void => {
      this.reasoningOpen = (event.target as HTMLDetailsElement).open;
      this.update();
    };
    return html`<details class="aside" part="reasoning" @toggle=${toggle}>
      <summary>${this.context.chat.words.reasoning}</summary>
      <div>${this.reasoningOpen ? this.renderText(text, streaming) : nothing}</div>
    </details>`;
  }

  private renderActivity(message: ActivityMessage): unknown {
    const { agent } = this.context;
    const { id, activityType, content } = message;
    const view = agent.activityViews.get(activityType);
    if (view) return this.activity.show(view, { id, activityType, content, agent });
    this.activity.clear();
    const context = this.partContext();
    return isSourceOrFile(activityType)
      ? guard([content, context.mediaHosts, context.labels], () => renderActivity(message, context))
      : undefined;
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
