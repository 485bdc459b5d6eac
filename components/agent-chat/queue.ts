import { html } from 'lit';
import { shownText } from '../../src/agent/transcript.js';
import { inSheets } from '../../src/browser/sheets.js';
import { repeat } from '../../src/browser/tidy-repeat.js';
import type { AgentChat } from './agent-chat.js';
import { iconButton } from './buttons.js';

/** The messages that wait for the run to end. */
export function renderQueue(chat: AgentChat): unknown {
  const { client, words } = chat;
  const withdraw = (id: string): void => {
    client.withdraw(id);
    chat.focus();
  };
  return repeat(
    client.queue,
    ({ id }) => id,
    ({ id, content }) =>
      html`<div class="message user queued" part="queued">
        <div class="bubble">${inSheets(shownText(content) || words.attachment)}</div>
        <div class="note">${words.queued}${iconButton('close', words.withdraw, () => withdraw(id))}</div>
      </div>`,
  );
}
