import type { ContentPart, Message } from '@ag-ui/core';
import { html, type TemplateResult } from 'lit';
import { textOf } from '../../src/agent/transcript.js';
import { emit } from '../../src/browser/events.js';
import type { AgentChat } from './agent-chat.js';
import { iconButton, textButton } from './buttons.js';
import { isComposing, submitOnEnter } from './keys.js';
import type { FeedbackDetail } from './types.js';

const COPIED_MS = 2000;

/** What the user can do with one message: copy, edit, regenerate and rate it. */
export class MessageActions {
  editing = false;
  private copied = false;
  private rating: FeedbackDetail['rating'] = null;

  constructor(
    private readonly chat: AgentChat,
    private readonly row: { node: HTMLElement; update(): void },
  ) {}

  render(message: Message): TemplateResult {
    const { words } = this.chat;
    const copy = () => this.copy(textOf(message.content));
    const others =
      message.role === 'user'
        ? iconButton('edit', words.edit, () => this.setEditing(true))
        : [
            iconButton('again', words.regenerate, () => this.chat.agent.regenerate(message.id)),
            iconButton('good', words.goodAnswer, () => this.rate(message.id, 'up'), this.rating === 'up'),
            iconButton('bad', words.badAnswer, () => this.rate(message.id, 'down'), this.rating === 'down'),
          ];
    return html`<div class="actions" part="actions">
      ${iconButton(this.copied ? 'check' : 'copy', words.copyMessage, copy)}${others}
    </div>`;
  }

  renderEditor({ id, content }: Message): TemplateResult {
    const { words } = this.chat;
    const submit = (event: SubmitEvent): void => {
      event.preventDefault();
      const text = this.row.node.querySelector('textarea')!.value.trim();
      const files: ContentPart[] = Array.isArray(content) ? content.filter(({ type }) => type !== 'text') : [];
      if (!text && !files.length) return;
      this.editing = false;
      void this.chat.agent.edit(
        id,
        files.length ? [...(text ? [{ type: 'text' as const, text }] : []), ...files] : text,
      );
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || isComposing(event)) return;
      event.preventDefault();
      this.setEditing(false);
    };
    return html`<form class="editor" @submit=${submit} @keydown=${onKey}>
      <textarea
        class="field"
        dir="auto"
        aria-label=${words.edit}
        .value=${textOf(content)}
        @keydown=${submitOnEnter}
      ></textarea>
      <div class="choices">
        ${textButton(words.cancel, () => this.setEditing(false))}<button class="button primary" part="button">
          ${words.send}
        </button>
      </div>
    </form>`;
  }

  private setEditing(editing: boolean): void {
    this.editing = editing;
    this.row.update();
    this.row.node.querySelector<HTMLElement>(editing ? 'textarea' : '.actions > :last-child')?.focus();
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
