import assert from 'node:assert/strict';
import { request as forward } from 'node:http';
import { json } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { run, sse, text } from '../../src/agent/agent.harness.js';
import { launch, openPage, SHOWN, testBrowser } from '../support/browser.js';
import { listen, serve } from '../support/serve.js';

let browser, site;
const asked = [];
before(async () => {
  browser = await launch();
  site = await serve({
    '/': '<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script><agent-chat endpoint="/agent"></agent-chat>',
    '/agent': async (request, response) => {
      asked.push((await json(request)).messages.map(({ content }) => content));
      response.end(sse(run(text(crypto.randomUUID(), `Answer **${asked.length}**`))));
    },
  });
});
after(() => (site.close(), browser.close()));

/** A chat behind a network that drops every connection while `isDown`. */
async function openChat(t) {
  const network = { isDown: false };
  const gateway = await listen((request, response) => {
    if (network.isDown) return response.destroy();
    const { url, method, headers } = request;
    request.pipe(
      forward(site.url + url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  asked.length = 0;
  const { page, errors } = await openPage(browser, gateway.url);
  t.after(() => (gateway.close(), page.close()));
  const shown = (selector) => page.waitForSelector(`agent-chat >>> ${selector}`, SHOWN);
  await shown('textarea');
  return {
    page,
    errors,
    network,
    shown,
    ask: (words) => page.type('agent-chat >>> textarea', `${words}\n`),
    async fails() {
      await page.waitForFunction(() => document.querySelector('agent-chat').agent.status === 'error', { polling: 20 });
      await shown('[part=error] button');
    },
    retry: () => page.click('agent-chat >>> [part=error] button'),
  };
}

test('Retry recovers when the network fails in mid-conversation', async (t) => {
  const { errors, network, shown, ask, fails, retry } = await openChat(t);
  await ask('One');
  await shown('strong');
  network.isDown = true;
  await ask('Two');
  await fails();
  network.isDown = false;
  await retry();
  await shown('strong::-p-text(2)');
  assert.deepEqual([asked.at(-1), errors], [['One', 'Answer **1**', 'Two'], []]);
});

test('Retry recovers when the network fails before the first chunk', async (t) => {
  const { network, shown, ask, fails, retry } = await openChat(t);
  network.isDown = true;
  await ask('One');
  await fails();
  network.isDown = false;
  await retry();
  if (testBrowser === 'firefox') {
    // It never asks again for a module that failed, so the answer stays plain.
    await shown('::-p-text(Answer **1**)');
    await shown('::-p-text(reload the page)');
  } else await shown('strong');
  assert.deepEqual(asked, [['One']]);
});
