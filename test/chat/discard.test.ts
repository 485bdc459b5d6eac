import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

const ANSWER = '**Bold**, $$x$$, <b>raw</b> and ![](/a.png)\n\n```js\nlet a;\n```';
const EVENTS = [
  { type: 'RUN_STARTED', threadId: 't', runId: 'r' },
  { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r', delta: 'Thinking' },
  { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: ANSWER },
  { type: 'RUN_FINISHED', threadId: 't', runId: 'r' },
];

/** Runs in the page. Every other chat shares the agent of a provider that stays. */
async function mountAndDiscard(count) {
  const provider = document.querySelector('agent-provider');
  window.discarded = [];
  for (let at = 0; at < count; at++) {
    const chat = document.createElement('agent-chat');
    if (at % 2) chat.setAttribute('endpoint', '/agent');
    if (at % 3) Object.assign(chat, { layout: 'popup', open: true });
    if (at % 5 === 0) chat.append(Object.assign(document.createElement('agent-threads'), { slot: 'threads' }));
    (at % 2 ? document.body : provider).append(chat);
    await chat.updateComplete;
    if (at === 0 || at % 10 === 1) await chat.send('Hi');
    chat.remove();
    window.discarded.push(new WeakRef(chat));
  }
}

test('retains none of 200 chats that were mounted and discarded', async (context) => {
  const browser = await launch('chrome');
  const server = await serve({
    '/': '<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script><agent-provider endpoint="/agent" persist="tab" storage-key="a"></agent-provider>',
    '/agent': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .end(EVENTS.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')),
  });
  context.after(() => server.close());
  context.after(() => browser.close());
  const { page, errors } = await openPage(browser, server.url);
  await page.evaluate(mountAndDiscard, 200);

  const devtools = await page.createCDPSession();
  let retained;
  // Chunks that are still loading hold the chats that asked for them.
  for (let tries = 0; tries < 50 && retained?.length !== 0; tries++) {
    await devtools.send('HeapProfiler.collectGarbage');
    retained = await page.evaluate(() => window.discarded.flatMap((chat, at) => (chat.deref() ? [at] : [])));
  }
  assert.deepEqual([retained, errors], [[], []]);
});
