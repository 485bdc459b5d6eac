import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { sse, STARTED, text } from '../../src/agent/agent.harness.js';
import { MAX_EVENT_CHARACTERS } from '../../src/limits.js';
import { driveChat } from '../demo/chat.js';
import { launch, openPage, SHOWN, unless } from '../support/browser.js';
import { listen, serve } from '../support/serve.js';
import { BACKENDS } from './backends.harness.js';
import { proxyTo } from './proxy.harness.js';

const AG_UI = {
  half: [STARTED, ...text('half', 'Half').slice(0, 2)],
  early: { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{' },
};
const AI_SDK = {
  half: [{ type: 'start' }, { type: 'text-start', id: '0' }, { type: 'text-delta', id: '0', delta: 'Half' }],
  early: { type: 'tool-input-delta', toolCallId: 'c', inputTextDelta: '{' },
};

function flood(response) {
  const piece = Buffer.alloc(1_000_000, 'a');
  const fill = () => response.write(piece) && setImmediate(fill);
  response.on('drain', fill);
  fill();
}

/** What a gateway does in place of passing a request on. One with `next` first sends half an answer. */
const FAULTS = {
  401: { answer: (response) => response.writeHead(401).end(), code: 'HTTP_ERROR', says: /401.*Sign in again/ },
  '429 with Retry-After': {
    answer: (response) => response.writeHead(429, { 'retry-after': '7' }).end(),
    code: 'HTTP_ERROR',
    says: /429.*Retry in 7 s/,
  },
  500: {
    answer: (response) => response.writeHead(500).end('{"error":"No model"}'),
    code: 'HTTP_ERROR',
    says: /500 \(No model\).*Retry in a moment/,
  },
  'a login page with status 200': {
    answer: (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('\uFEFF<!doctype html><form>'),
    code: 'NOT_A_STREAM',
    says: /sign-in page.*Sign in again/,
  },
  'a CORS failure': {
    answer: (response) => (response.removeHeader('access-control-allow-origin'), response.end()),
    code: 'NETWORK_ERROR',
    says: /CORS.*Retry/,
  },
  'no answer at all': { answer() {}, idleTimeoutMs: 100, code: 'STREAM_SILENT', says: /nothing for 0.1 s.*retry/ },
  'being offline': { offline: true, code: 'NETWORK_ERROR', says: /offline. Reconnect/ },
  'going offline in mid-answer': {
    async next(response, _, page) {
      await page.setOfflineMode(true);
      // Offline mode spares an open stream, which a lost network does not.
      response.socket.destroy();
    },
    code: 'STREAM_INCOMPLETE',
    says: /offline. Reconnect/,
  },
  'a reset in mid-frame': {
    next: (response) => response.write('data: {"ty', () => response.socket.resetAndDestroy()),
    code: 'STREAM_INCOMPLETE',
    says: /connection broke.*retry/,
  },
  'a line that never ends': {
    next: flood,
    code: 'EVENT_TOO_LARGE',
    says: new RegExp(`${MAX_EVENT_CHARACTERS}.*Retry`),
  },
  'events out of order': {
    next: (response, { early }) => response.end(sse([early])),
    code: 'MALFORMED_EVENT',
    says: /before the start.*Retry/,
  },
  'a stream that goes silent': { next() {}, leap: true, code: 'STREAM_SILENT', says: /nothing for 300 s.*retry/ },
};

/** Lets a test move the page's clock and run its intervals, in place of waiting. */
function installClock() {
  const { now } = Date;
  const { setInterval } = window;
  let ahead = 0;
  let latest;
  Date.now = () => now() + ahead;
  window.setInterval = (run, ms) => setInterval((latest = run), ms);
  window.leap = (ms) => ((ahead += ms), latest());
  window.reported = [];
  addEventListener('agent-error', ({ detail }) => window.reported.push(detail.code));
}

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

for (const name of ['AG-UI', 'CopilotKit multi-route', 'AI SDK 7']) {
  describe(name, { timeout: 120_000 }, () => {
    let backend, gateway, site, page, errors, chat, dialect, fault, held;

    function intercept(request, response) {
      response.setHeaders(
        new Map(['allow-origin', 'allow-headers', 'expose-headers'].map((each) => [`access-control-${each}`, '*'])),
      );
      if (request.method === 'OPTIONS') return response.end();
      if (fault?.answer) return fault.answer(response);
      if (!fault?.next || /\/(info|stop)/.test(request.url)) return proxyTo(backend)(request, response);
      (held = response).writeHead(200, { 'content-type': 'text/event-stream' }).write(sse(dialect.half));
    }

    before(async () => {
      backend = await BACKENDS[name]();
      dialect = backend.protocol === 'ai-sdk' ? AI_SDK : AG_UI;
      gateway = await listen(intercept);
      site = await serve({ '/': '<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script>' });
      ({ page, errors } = await openPage(browser, site.url));
      await page.evaluate(installClock);
      chat = driveChat(page);
    });
    after(async () => {
      await page.close();
      for (const server of [site, gateway, backend]) server.close();
    });

    const markup = () => `<agent-chat endpoint="${gateway.url}/api" protocol="${backend.protocol}"></agent-chat>`;
    const pressRetry = () => page.locator('agent-chat >>> [part~=error] button').click();
    const configure = (options) =>
      page.$eval('agent-chat', (element, given) => void (element.options = given), options);

    for (const [title, each] of Object.entries(FAULTS)) {
      test(`after ${title} the chat says what to do, keeps the question and retries once`, async () => {
        fault = each;
        // A new element, so that the fault also meets a protocol's first request.
        await page.evaluate((html) => {
          document.body.innerHTML = html;
          window.reported.length = 0;
        }, markup());
        await configure({ idleTimeoutMs: each.idleTimeoutMs });
        if (each.offline) await page.setOfflineMode(true);
        await chat.ask('Hue');
        if (each.next) {
          await chat.see('Half');
          await each.next(held, dialect, page);
          if (each.leap) await page.evaluate(() => window.leap(300_000));
        }
        await chat.status('error');
        const message = await page.$eval('agent-chat', ({ agent }) => agent.error.message);
        assert.match(message, each.says);
        for (const words of [message, 'Hue', each.next ? 'Half' : 'Retry']) await chat.see(words);

        fault = undefined;
        await configure({});
        await page.setOfflineMode(false);
        const requestsBefore = backend.script.requests.length;
        await pressRetry();
        await chat.see('Echo: Hue');
        await chat.status('idle');
        const outcome = await page.$eval('agent-chat', ({ messages }) => [
          messages.map(({ content }) => content),
          window.reported,
        ]);
        const sent = backend.script.requests.slice(requestsBefore).map(({ messages }) => messages.length);
        assert.deepEqual([...outcome, sent, errors], [['Hue', 'Echo: Hue'], [each.code], [1], []]);
      });
    }

    const refetches = unless({ firefox: 'Firefox keeps a failed chunk failed until a reload' });
    test('one Retry mends a page that went offline before its code had loaded', refetches, async () => {
      fault = undefined;
      await page.reload();
      await page.evaluate((html) => void (document.body.innerHTML = html), markup());
      await page.setOfflineMode(true);
      await chat.ask('Hue');
      await chat.status('error');
      await chat.see('You are offline');
      await page.setOfflineMode(false);
      await pressRetry();
      await page.waitForSelector('agent-chat >>> [part~=assistant-message]', SHOWN);
      await chat.status('idle');
      assert.equal(await page.$('agent-chat >>> [part~=error]'), null);
    });
  });
}
