import type { Message } from '@ag-ui/core';
import { html, type TemplateResult } from 'lit';
import { shownText } from '../../src/agent/transcript.js';
import { emit } from '../../src/browser/events.js';
import type { AgentChat } from './agent-chat.js';
import { iconButton } from './buttons.js';
import type { ExtrasLoader } from './extras-loader.js';
import { hasLaterQuestion } from './later-messages.js';
import type { FeedbackDetail } from './types.js';

const COPIED_MS = 2000;

/** By thread and message, so that a rating outlives its row. */
export type Ratings = Map<string, FeedbackDetail['rating']>;

/** What the user can do with a message: copy, edit, regenerate and rate it. */
export class MessageActions {
  editing = false;
  private asking = false;
  private copied = false;

  constructor(
    private readonly chat: AgentChat,
    private readonly extras: ExtrasLoader,
    private readonly ratings: Ratings,
    private readonly row: { node: HTMLElement; update(): void },
  ) {}

  /** `quiet` buttons show only for a pointer or the focus. */
  render(message: Message, quiet: boolean): TemplateResult {
    const { words, client } = this.chat;
    const { threadId } = client;
    const key = `${threadId} ${message.id}`;
    const thumb = (name: 'good' | 'bad', label: string, value: 'up' | 'down'): TemplateResult => {
      const pressed = this.ratings.get(key) === value;
      const rate = (): void => {
        const rating = pressed ? null : value;
        this.ratings.set(key, rating);
        this.row.update();
        emit(this.chat, 'agent-feedback', { messageId: message.id, threadId, rating });
      };
      return iconButton(name, label, rate, pressed);
    };
    const copy = () => this.copy(shownText(message.content));
    const others =
      message.role === 'user'
        ? iconButton('edit', words.edit, () => this.withExtras(() => this.edit(true)))
        : [
            iconButton('again', words.regenerate, () => this.regenerate(message.id)),
            thumb('good', words.goodAnswer, 'up'),
            thumb('bad', words.badAnswer, 'down'),
          ];
    return html`<div class="actions ${quiet ? 'on-demand' : ''}" part="actions">
        ${iconButton(this.copied ? 'check' : 'copy', words.copyMessage, copy)}${others}
      </div>
      ${this.asking ? this.extras.value?.renderRegenerateQuestion(this.chat, message.id, () => this.ask(false)) : ''}`;
  }

  edit(editing: boolean): void {
    this.editing = editing;
    this.row.update();
    this.row.node.querySelector<HTMLElement>(editing ? 'textarea' : '.actions > :last-child')?.focus();
  }

  private regenerate(id: string): Promise<void> {
    const { agent } = this.chat;
    return hasLaterQuestion(agent.messages, id) ? this.withExtras(() => this.ask(true)) : agent.regenerate(id);
  }

  private ask(asking: boolean): void {
    this.asking = asking;
    this.row.update();
    this.row.node.querySelector<HTMLElement>(asking ? '.question button' : '.actions > :nth-child(2)')?.focus();
  }

  private async withExtras(show: () => void): Promise<void> {
    if (!this.extras.need()) await this.extras.loading;
    if (this.extras.value) show();
  }

  private async copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch (error) {
      return this.chat.report(error, 'COPY_FAILED');
    }
    const show = (copied: boolean): void => {
      this.copied = copied;
      this.row.update();
    };
    show(true);
    setTimeout(show, COPIED_MS, false);
    this.chat.announce(this.chat.words.messageCopied);
  }
}
