// Drives a chat against a scripted agent, so that a change of markup touches one place.
import { sendKeys } from '@web/test-runner-commands';
import { deepAll, deepText, fixture, frame, until } from '../../test/support/dom.js';
import '../index.js';

/** A `fetch` whose answers the test writes event by event. */
export function scriptedAgent() {
  const runs = [];
  const refusals = [];
  async function fetch(url, init) {
    const input = JSON.parse(init.body);
    if (refusals.length) return new Response('', { status: refusals.shift() });
    let stream;
    const body = new ReadableStream({ start: (controller) => void (stream = controller) });
    const ids = { threadId: input.threadId, runId: input.runId };
    const emit = (...events) =>
      events.forEach((event) => stream.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`)));
    init.signal?.addEventListener('abort', () => stream.error(init.signal.reason));
    emit({ type: 'RUN_STARTED', ...ids });
    runs.push({
      url,
      input,
      emit,
      headers: init.headers,
      start: (messageId) => emit({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' }),
      write: (messageId, delta) => emit({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta }),
      say(messageId, delta) {
        this.start(messageId);
        this.write(messageId, delta);
        emit({ type: 'TEXT_MESSAGE_END', messageId });
      },
      call: (toolCallId, toolCallName, input) =>
        emit(
          { type: 'TOOL_CALL_START', toolCallId, toolCallName },
          { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(input) },
          { type: 'TOOL_CALL_END', toolCallId },
        ),
      cut: () => stream.close(),
      finish(outcome?) {
        emit({ type: 'RUN_FINISHED', ...ids, outcome });
        stream.close();
      },
    });
    return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  }
  return { fetch, runs, refusals, run: (index = 0) => until(() => runs[index], `run ${index}`) };
}

export function drive(chat) {
  const all = (selector) => deepAll(chat, selector).filter((each) => each.checkVisibility());
  const buttons = (name) => all('button').filter((each) => (each.ariaLabel ?? each.textContent).trim() === name);
  const part = (name) => all(`[part~="${name}"]`)[0];
  const text = () => deepText(chat.shadowRoot.querySelector('[part=transcript]'));
  return {
    chat,
    all,
    buttons,
    part,
    text,
    input: chat.shadowRoot.querySelector('[part=input]'),
    scroller: chat.shadowRoot.querySelector('[part=transcript]'),
    status: chat.shadowRoot.querySelector('[role=status]'),
    button: (name) => until(() => buttons(name).at(-1), `the button ${name}`),
    shows: (wanted) => until(() => text().includes(wanted), `the text ${wanted}`),
    focused: () => chat.shadowRoot.activeElement,
  };
}

export function mountChat(attributes = '', children = '') {
  const chat = fixture(`<agent-chat endpoint="/agent" ${attributes}>${children}</agent-chat>`);
  const server = scriptedAgent();
  chat.options = { fetch: server.fetch };
  return { ...drive(chat), ...server };
}

export const history = (count, prefix = 'm') =>
  Array.from({ length: count }, (_, at) => ({
    id: `${prefix}${at}`,
    role: at % 2 ? 'assistant' : 'user',
    content: `Line ${prefix}${at}.`,
  }));

export function heard(target, type) {
  const details = [];
  target.addEventListener(type, (event) => details.push(event.detail));
  return details;
}

/** Lets layout, resize observers and scroll events take their turns. */
export async function settle() {
  for (let count = 0; count < 3; count++) await frame();
}

export async function shifted(key) {
  for (const step of [{ down: 'Shift' }, { press: key }, { up: 'Shift' }]) await sendKeys(step);
}
