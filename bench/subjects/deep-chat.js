import 'deep-chat';
import { readDeltas } from './read-deltas.js';

// partialRender breaks words and lists apart when one delta spans a blank line.
const pieces = (delta) => (TUNED ? delta.split(/(?<=\n)/) : [delta]);

export function mount(root) {
  let finish;
  async function handler(body, signals) {
    signals.onOpen();
    let drawn = Promise.resolve();
    await readDeltas(body.messages, (delta) => {
      for (const text of pieces(delta)) drawn = signals.onResponse({ text });
    });
    await drawn;
    signals.onClose();
    finish();
  }

  // History is read once, when the element first renders, so each thread gets a new element.
  const open = (history) =>
    new Promise((onComponentRender) => {
      const chat = document.createElement('deep-chat');
      chat.style.cssText = 'width:100%;height:98%;font-family:sans-serif'; // Its own font would be fetched remotely.
      Object.assign(chat, {
        history,
        onComponentRender,
        connect: { handler, stream: TUNED ? { partialRender: true } : true },
      });
      root.replaceChildren(chat);
    }).then(() => {});

  return open([]).then(() => ({
    show: (messages) =>
      open(messages.map(({ role, content }) => ({ role: role === 'user' ? 'user' : 'ai', text: content }))),
    send: (text) =>
      new Promise((resolve) => {
        finish = resolve;
        root.firstChild.submitUserMessage({ text });
      }),
  }));
}
