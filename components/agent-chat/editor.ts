import type { ContentPart, Message } from '@ag-ui/core';
import { html, nothing, type TemplateResult } from 'lit';
import { shownText, textOf } from '../../src/agent/transcript.js';
import type { AgentChat } from './agent-chat.js';
import { textButton } from './buttons.js';
import { contentOf } from './composer.js';
import { isComposing, submitOnEnter } from './keys.js';
import { hasLaterQuestion } from './later-messages.js';

const onEscape =
  (close: () => void) =>
  (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    close();
  };

/** Stands in for a user's message while they change its text. Its files stay, and so does what only the model reads. */
export function renderEditor(chat: AgentChat, { id, content }: Message, close: () => void): TemplateResult {
  const { words } = chat;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const files: ContentPart[] = Array.isArray(content) ? content.filter(({ type }) => type !== 'text') : [];
    const typed = (event.target as HTMLFormElement).querySelector('textarea')!.value.trim();
    const edited = contentOf(typed && typed + textOf(content).slice(shownText(content).length), files);
    if (!edited.length) return;
    chat.focus();
    chat.transcript.value?.follow.resume();
    void chat.agent.edit(id, edited);
  };
  return html`<form class="editor" @submit=${submit} @keydown=${onEscape(close)}>
    <textarea
      class="field"
      dir="auto"
      aria-label=${words.edit}
      .value=${shownText(content)}
      @keydown=${submitOnEnter}
    ></textarea>
    ${hasLaterQuestion(chat.client.messages, id) ? html`<span class="note">${words.dropsLater}</span>` : nothing}
    <div class="choices">
      ${textButton(words.cancel, close)}<button class="button primary" part="button">${words.send}</button>
    </div>
  </form>`;
}

/** Asks before an earlier answer is regenerated, since the user's later messages go with it. */
export function renderRegenerateQuestion(chat: AgentChat, id: string, close: () => void): TemplateResult {
  const { words } = chat;
  const regenerate = (): void => {
    close();
    chat.focus();
    chat.transcript.value?.follow.resume();
    void chat.agent.regenerate(id);
  };
  return html`<div class="card question" role="alertdialog" aria-label=${words.dropsLater} @keydown=${onEscape(close)}>
    <p>${words.dropsLater}</p>
    <div class="choices">${textButton(words.cancel, close)}${textButton(words.regenerate, regenerate, 'primary')}</div>
  </div>`;
}
