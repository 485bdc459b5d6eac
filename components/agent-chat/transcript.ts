import type { Message } from '@ag-ui/core';
import { nothing, type ReactiveController, render } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import type { Thread } from '../../src/agent/thread.js';
import type { Notice } from '../../src/agent/types.js';
import { adopt } from '../../src/browser/adopt.js';
import { type ContentLabels, contentLabels } from '../../src/browser/content-labels.js';
import { LabelsController } from '../../src/browser/labels.js';
import { element } from '../../src/browser/element.js';
import { WindowedList, windowedListStyles } from '../../src/browser/windowed-list.js';
import { MAX_ANNOUNCED_CHARACTERS } from '../../src/limits.js';
import { DRAW_MS, throttle } from '../../src/throttle.js';
import type { AgentChat } from './agent-chat.js';
import { textButton } from './buttons.js';
import { ExtrasLoader } from './extras-loader.js';
import { FollowController } from './follow.js';
import type { Ratings } from './message-actions.js';
import { MessageRow } from './message-row.js';
import { Tail } from './tail.js';
import { transcriptStyles } from './transcript-styles.js';
import { Turns } from './turns.js';

const ROW_HEIGHT_PX = 140;

const hasRow = ({ role }: Message): boolean => /^(user|assistant|reasoning|activity)$/.test(role);

/** Draws a thread from its change feed. A token redraws one row, and never renders the chat itself. */
export class Transcript implements ReactiveController {
  readonly node = element('div', { class: 'transcript' });
  readonly follow: FollowController;
  readonly extras: ExtrasLoader;
  private readonly head = element('div', { class: 'older' });
  private readonly list: WindowedList<string>;
  private readonly tail: Tail;
  private readonly labels: LabelsController<ContentLabels>;
  private readonly turns = new Turns();
  private readonly ratings: Ratings = new Map();
  private readonly rows = new Map<string, MessageRow>();
  private readonly unsettled = new Set<MessageRow>();
  private readonly dirty = new Set<MessageRow>();
  private readonly batch = throttle(() => this.draw(), DRAW_MS);
  private agent!: AgentClient;
  private thread?: Thread;
  private appended: Message[] = [];
  private relist = true;
  private urgent = false;
  private configuration: unknown[] = [];

  constructor(private readonly chat: AgentChat) {
    const messages = element('div', { class: 'messages' });
    adopt(chat.shadowRoot!, [windowedListStyles, transcriptStyles]);
    this.list = new WindowedList(messages, { draw: (id) => this.drawRow(id), rowHeight: ROW_HEIGHT_PX, from: 'end' });
    this.extras = new ExtrasLoader(chat);
    this.tail = new Tail(chat, this.extras);
    this.labels = new LabelsController(chat, contentLabels, () => chat.settings.labels);
    this.follow = new FollowController(chat, chat.frame!.scroller);
    this.node.append(this.head, messages, this.tail.node);
    chat.addController(this);
  }

  hostConnected(): void {
    // Whatever happened while the chat was out of the page went unheard.
    this.relist = true;
    this.drawSoon();
  }

  hostDisconnected(): void {
    this.batch.cancel();
    queueMicrotask(() => {
      // A chat that only moved keeps its views.
      if (this.chat.isConnected) return;
      for (const row of this.rows.values()) row.release();
      this.tail.questions?.release();
    });
  }

  hostUpdated(): void {
    const { chat } = this;
    const next = [
      chat.agent,
      chat.words,
      this.extras.value,
      this.labels.value,
      chat.settings,
      chat.avatar,
      chat.messageView,
      chat.linkView,
      chat.codeViews,
      chat.interruptView,
    ];
    if (!chat.isConnected || next.every((value, at) => value === this.configuration[at])) return;
    this.configuration = next;
    if (this.thread === chat.agent.thread) for (const row of this.rows.values()) row.reconfigure();
    this.batch.flush();
  }

  notice(notice: Notice): void {
    if (notice.type === 'messages' && notice.id) return this.touch(notice.id, notice.appended);
    if (notice.type === 'event' && notice.event.type === 'STEP_STARTED' && !notice.side)
      this.tail.steps.push(notice.event.stepName);
    if (!/^(messages|thread|views|status)$/.test(notice.type)) return;
    if (notice.type === 'status') for (const row of this.unsettled) this.dirty.add(row);
    else this.relist = true;
    this.drawSoon();
  }

  /** The start of the last answer, as it reads on screen. */
  lastReply(): string {
    const last = this.agent?.messages.findLast(
      ({ role, content }) => role === 'user' || (role === 'assistant' && content),
    );
    const row = last?.role === 'assistant' ? this.rows.get(last.id) : undefined;
    return row?.spokenText.slice(0, MAX_ANNOUNCED_CHARACTERS) ?? '';
  }

  private touch(id: string, appended?: boolean): void {
    const { transcript } = this.chat.client.thread;
    const message = transcript.get(id);
    if (!message) return;
    const row = this.rows.get(message.role === 'tool' ? (transcript.callerOf(message)?.id ?? '') : id);
    if (row) this.dirty.add(row);
    if (appended && hasRow(message)) this.appended.push(message);
    if (appended && message.role === 'user') this.tail.steps = [];
    if (appended || row?.isBlank) this.drawSoon();
    else if (!this.urgent) this.batch.request();
  }

  /** Draws before the next paint, once for all the events that arrived together. */
  private drawSoon(): void {
    if (this.urgent) return;
    this.urgent = true;
    queueMicrotask(() => {
      this.urgent = false;
      if (this.chat.isConnected) this.batch.flush();
    });
  }

  private draw(): void {
    const { chat } = this;
    const agent = (this.agent = chat.client);
    if (agent.thread !== this.thread) this.open(agent.thread);
    // An agent that has tools will call them, and their cards should not wait for a download.
    if (agent.tools.values().length) this.extras.need();
    const hadFocus = chat.matches(':focus-within');
    const changed = [...(this.relist ? this.rows.values() : this.dirty)];
    const appended = this.appended.splice(0);
    this.dirty.clear();
    if (this.relist) {
      this.relist = false;
      const shown = agent.messages.filter(hasRow);
      this.turns.reset(shown);
      this.list.set(shown.map(({ id }) => id));
    } else if (appended.length) {
      const formerEnd = this.rows.get(this.turns.latest.at(-1)!);
      if (formerEnd) changed.push(formerEnd);
      for (const message of appended) this.turns.add(message);
      for (const { id } of appended) this.list.append(id);
    }
    for (const row of changed) row.update();
    if (this.head.hidden === agent.hasOlder) this.head.hidden = !agent.hasOlder;
    render(agent.hasOlder ? textButton(chat.words.loadOlder, () => this.loadOlder(), 'quiet') : nothing, this.head);
    this.tail.update();
    // A pressed button, such as Approve, may just have gone, and the keyboard must not fall out of the chat.
    if (hadFocus && !chat.matches(':focus-within')) this.follow.focus();
  }

  private open(thread: Thread): void {
    this.thread = thread;
    this.relist = true;
    this.list.set([]);
    this.tail.questions?.release();
    this.tail.steps = [...(thread.fold?.steps ?? [])];
    this.follow.resume();
  }

  private drawRow(id: string): { node: HTMLElement; destroy(): void } {
    const { chat, agent, extras, turns, unsettled, ratings } = this;
    const row = new MessageRow(id, {
      chat,
      agent,
      extras,
      turns,
      unsettled,
      ratings,
      contentLabels: () => this.labels.value,
    });
    this.rows.set(id, row);
    return {
      node: row.node,
      destroy: () => {
        this.rows.delete(id);
        row.destroy();
      },
    };
  }

  /** The browser anchors nothing at the very top of a scroller, so the reader's place is held here. */
  private async loadOlder(): Promise<void> {
    const first = this.rows.get(this.agent.messages.find(hasRow)?.id ?? '')?.node;
    const before = first?.getBoundingClientRect().top;
    await this.agent.loadOlder();
    this.batch.flush();
    // New rows get their true height only once they are near the view.
    for (let frame = 0; frame < 3 && first?.isConnected; frame++) {
      this.follow.scroller.scrollTop += first.getBoundingClientRect().top - before!;
      await new Promise(requestAnimationFrame);
    }
  }
}
