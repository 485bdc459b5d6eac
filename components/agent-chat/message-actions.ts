import type { Message } from '@ag-ui/core';
import { html, type TemplateResult } from 'lit';
import { textOf } from '../../src/agent/transcript.js';
import { emit } from '../../src/browser/events.js';
import type { AgentChat } from './agent-chat.js';
import { iconButton } from './buttons.js';
import type { ExtrasLoader } from './extras-loader.js';
import type { FeedbackDetail } from './types.js';

const COPIED_MS = 2000;

/** What the user can do with a message: copy, edit, regenerate and rate it. */
export class MessageActions {
  editing = false;
  private copied = false;
  private rating: FeedbackDetail['rating'] = null;

  constructor(
    private readonly chat: AgentChat,
    private readonly extras: ExtrasLoader,
    private readonly row: { node: HTMLElement; update(): void },
  ) {}

  /** `messages` is a user's message, or all the answers in one turn. */
  render(messages: Message[]): TemplateResult {
    const message = messages.at(-1)!;
    const { words } = this.chat;
    const copy = () => this.copy(messages.map(({ content }) => textOf(content)).join('\n\n'));
    const others =
      message.role === 'user'
        ? iconButton('edit', words.edit, () => this.startEditing())
        : [
            iconButton('again', words.regenerate, () => this.chat.agent.regenerate(message.id)),
            iconButton('good', words.goodAnswer, () => this.rate(message.id, 'up'), this.rating === 'up'),
            iconButton('bad', words.badAnswer, () => this.rate(message.id, 'down'), this.rating === 'down'),
          ];
    return html`<div class="actions" part="actions">
      ${iconButton(this.copied ? 'check' : 'copy', words.copyMessage, copy)}${others}
    </div>`;
  }

  edit(editing: boolean): void {
    this.editing = editing;
    this.row.update();
    this.row.node.querySelector<HTMLElement>(editing ? 'textarea' : '.actions > :last-child')?.focus();
  }

  private async startEditing(): Promise<void> {
    if (!this.extras.need()) await this.extras.loading;
    if (this.extras.value) this.edit(true);
  }

  private rate(messageId: string, rating: 'up' | 'down'): void {
    this.rating = rating === this.rating ? null : rating;
    this.row.update();
    emit(this.chat, 'agent-feedback', { messageId, threadId: this.chat.agent.threadId, rating: this.rating });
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
