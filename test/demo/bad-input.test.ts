import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';
import { driveChat } from './chat.js';

const browser = await launch();
after(() => browser.close());

const frame = (event) => `data: ${JSON.stringify(event)}\n\n`;
const started = frame({ type: 'RUN_STARTED', threadId: 't', runId: 'r' });
const finished = frame({ type: 'RUN_FINISHED', threadId: 't', runId: 'r' });
const say = (delta) => frame({ type: 'TEXT_MESSAGE_CHUNK', messageId: delta, delta });
const stream = (text) => (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(text);

async function open(t, answer) {
  const server = await serve({
    '/': '<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script><agent-chat endpoint="/agent"></agent-chat>',
    '/agent': async (request, response) => answer(response, await json(request)),
  });
  const { page, errors } = await openPage(browser, server.url);
  page.setDefaultTimeout(20_000);
  t.after(async () => {
    await page.close();
    server.close();
    assert.deepEqual(errors, []);
  });
  await page.evaluate(() => {
    window.reported = [];
    for (const type of ['agent-error', 'a2ui-error']) {
      addEventListener(type, ({ detail }) => window.reported.push({ type, message: detail.message }));
    }
  });
  const reported = async () =>
    (await page.waitForFunction(() => window.reported.length && window.reported)).jsonValue();
  return { page, chat: driveChat(page), reported };
}

const faults = {
  'an unreachable endpoint': { answer: (response) => response.destroy(), cause: /reach|connect/i },
  'an HTTP error': { answer: (response) => response.writeHead(503).end('Busy'), cause: /503/ },
  'a malformed event': {
    answer: stream(`${started}${say('Half an answer')}data: {"type":\n\n`),
    cause: /JSON|event/i,
    kept: 'Half an answer',
  },
  'a stream that ends early': {
    answer: stream(started + say('Half an answer')),
    cause: /end|closed/i,
    kept: 'Half an answer',
  },
};

for (const [name, { answer, cause, kept = 'My question' }] of Object.entries(faults)) {
  test(`${name} shows an error, loses nothing and can be retried`, async (t) => {
    let retried;
    let mended = false;
    const { page, chat, reported } = await open(t, (response, body) => {
      if (!mended) return answer(response);
      retried = body.messages.map(({ content }) => content);
      stream(started + say('Whole answer') + finished)(response);
    });
    await chat.ask('My question');
    const [error, ...more] = await reported();
    assert.deepEqual([error.type, more], ['agent-error', []]);
    assert.match(error.message, cause);
    await page.waitForSelector('agent-chat >>> [part~=error]', { visible: true });
    await chat.see('My question');
    await chat.see(kept);

    mended = true;
    await chat.press('Retry');
    await chat.see('Whole answer');
    assert.deepEqual(retried, ['My question']);
  });
}

test('a bad A2UI message is reported, and later ones still apply', async (t) => {
  const operations = [
    { createSurface: { surfaceId: 's', catalogId: 'https://a2ui.org/specification/v0_9/basic_catalog.json' } },
    { updateComponents: { surfaceId: 's', components: 'none' } },
    { updateComponents: { surfaceId: 's', components: [{ id: 'root', component: 'Text', text: 'Still drawn' }] } },
  ].map((operation) => ({ version: 'v0.9', ...operation }));
  const activity = {
    type: 'ACTIVITY_SNAPSHOT',
    messageId: 'm',
    activityType: 'a2ui-surface',
    content: { a2ui_operations: operations },
  };
  const { chat, reported } = await open(t, stream(started + frame(activity) + finished));
  await chat.ask('Draw');
  await chat.see('Still drawn');
  assert.deepEqual(
    (await reported()).map(({ type }) => type),
    ['a2ui-error'],
  );
});
