import { html, nothing } from 'lit';
import { adopt } from '../../src/browser/adopt.js';
import { inSheets } from '../../src/browser/sheets.js';
import type { AgentChat } from './agent-chat.js';
import { iconButton, textButton } from './buttons.js';
import { promptStyles } from './prompt-styles.js';

function styled(chat: AgentChat, content: unknown): unknown {
  adopt(chat.shadowRoot!, [promptStyles]);
  return content;
}
import type { Suggestion } from './types.js';

export function renderSuggestions(chat: AgentChat): unknown {
  const { suggestions } = chat;
  const isList = Array.isArray(suggestions) && suggestions.every(Boolean);
  if (!isList) chat.refuse('suggestions', suggestions, 'a JSON array of texts or { title, message }');
  if (!isList || !suggestions.length) return nothing;
  const buttons = (suggestions as Suggestion[]).map((suggestion) => {
    const { title, message } = typeof suggestion === 'string' ? { title: undefined, message: suggestion } : suggestion;
    const send = (): void => {
      chat.focus();
      void chat.send(message);
    };
    return html`<button type="button" class="button" part="button suggestion" dir="auto" @click=${send}>
      ${title ?? message}
    </button>`;
  });
  return styled(chat, html`<div class="suggestions">${buttons}</div>`);
}

/** A fault that did not stop the conversation, but that the user should know of. */
export function renderWarning(chat: AgentChat): unknown {
  const dismiss = (): void => {
    chat.warning = undefined;
    chat.requestUpdate();
    chat.focus();
  };
  return (
    chat.warning &&
    styled(
      chat,
      html`<div class="error warning" part="warning">
        <span dir="auto">${inSheets(chat.warning ?? '')}</span>${iconButton('close', chat.words.dismiss, dismiss)}
      </div>`,
    )
  );
}

/** The error that stopped the conversation, and the ways to go on. */
export function renderProblem(chat: AgentChat): unknown {
  const { client, words } = chat;
  const { error } = client;
  const { failure } = chat.transcript;
  const problem = error ?? failure;
  if (!problem) return nothing;
  const button = (label: string, act: () => unknown): unknown =>
    textButton(label, () => {
      chat.focus();
      act();
    });
  return styled(
    chat,
    html`<div class="error" part="error">
      <span dir="auto">${inSheets(problem.message)}</span>
      ${error?.status === 413 ? button(words.sendLess, () => chat.agent.retry({ leaveOutLargest: true })) : nothing}
      ${button(words.retry, () => Promise.all([failure?.retry(), chat.agent.retry()]))}
    </div>`,
  );
}
