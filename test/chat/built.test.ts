import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

const EVENTS = [
  { type: 'RUN_STARTED', threadId: 't', runId: 'r' },
  { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'A **bold** answer' },
  { type: 'RUN_FINISHED', threadId: 't', runId: 'r' },
];

let browser;
let server;

before(async () => {
  browser = await launch();
  server = await serve(
    {
      '/': '<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script><agent-chat endpoint="/agent"></agent-chat>',
      '/agent': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/event-stream' })
          .end(EVENTS.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')),
    },
    { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  );
});

after(async () => {
  await browser.close();
  server.close();
});

const seen = (page, selector) => page.waitForSelector(`agent-chat >>> ${selector}`, { visible: true });
const ask = (page) => page.type('agent-chat >>> textarea', 'Hello\n');

test('holds a conversation under a strict policy, and fetches only what it shows', async () => {
  const { page, errors, requests } = await openPage(browser, server.url);
  const fetched = (name) => requests.some((url) => url.includes(`/${name}-`));
  assert.equal(fetched('transcript'), false);
  await ask(page);
  await seen(page, 'strong');
  assert.deepEqual(['transcript', 'extras', 'attachments', 'small-screen', 'translations'].filter(fetched), [
    'transcript',
  ]);
  const violations = await page.evaluate(() => {
    const observer = new ReportingObserver(() => {}, { types: ['csp-violation'], buffered: true });
    observer.observe();
    return observer.takeRecords().length;
  });
  assert.deepEqual([errors, violations], [[], 0]);
});

test('still shows the text when the transcript cannot load', async () => {
  const { page, errors } = await openPage(browser, server.url);
  await page.setRequestInterception(true);
  page.on('request', (request) => (request.url().includes('/transcript-') ? request.abort() : request.continue()));
  await ask(page);
  await seen(page, '[part=error]');
  await seen(page, '::-p-text(A **bold** answer)');
  assert.deepEqual(errors, []);
});

test('imports on a server', async () => {
  const { AgentChat, defineElements } = await import('../../components/index.js');
  defineElements({ prefix: 'my' });
  assert.equal(typeof AgentChat, 'function');
});
