// The limits of docs/limits.md that no test of a feature meets.
import assert from 'node:assert/strict';
import { after, before, beforeEach, test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { ask, nextEvent, serveHost, start, until, widget } from './widgets.harness.js';

let browser, site, page;
function endless(_, response) {
  const chunk = Buffer.alloc(1_000_000);
  response.on('drain', () => response.write(chunk)).write(chunk);
}
before(async () => {
  [browser, site] = await Promise.all([launch(), serveHost({ '/endless': endless })]);
  ({ page } = await openPage(browser, 'about:blank'));
});
after(() => (site.close(), browser.close()));
beforeEach(async () => {
  await page.goto(site.url);
  await page.evaluate(() => {
    addEventListener('mcp-app-request', ({ detail }) => detail.respondWith(true));
    const wait = setTimeout;
    window.deadlines = [];
    window.setTimeout = (run, ms) => (ms === 120_000 ? -deadlines.push(run) : wait(run, ms));
  });
});

const passDeadline = () => until(() => page.evaluate(() => deadlines.length && (deadlines.pop()(), true)));

test('too much HTML stops the widget', async () => {
  await page.evaluate(() => void add({ html: ' '.repeat(32_000_001) }));
  const { code, message } = await nextEvent(page, 'error');
  assert.match(`${code} ${message}`, /RESOURCE_INVALID.*32000000/);
});

test('a silent server stops the widget', async () => {
  await page.evaluate(() => void add({ resourceUri: 'ui://a', server: { readResource: () => new Promise(() => {}) } }));
  await passDeadline();
  const { code, message } = await nextEvent(page, 'error');
  assert.match(`${code} ${message}`, /SERVER_ERROR.*120 s/);
});

test("a silent widget fails the page's request, and is closed anyway", async () => {
  const app = await start(page, { html: widget() });
  await app.evaluate(() => void (window.isMute = true));
  const answer = page.evaluate(() => frame.request('ping').catch(({ message }) => message));
  await passDeadline();
  assert.match(await answer, /120 s/);
  assert.equal(await page.evaluate(async () => (await frame.close(), window.length)), 0);
});

test('a long message or model context, and too many files, are refused by the name of the limit', async () => {
  const app = await start(page, { html: widget() });
  const content = [{ type: 'text', text: 'x'.repeat(256_001) }];
  for (const method of ['ui/message', 'ui/update-model-context'])
    assert.match((await ask(app, method, { role: 'user', content })).error.message, /256000 characters/);
  const contents = Array(21).fill({ type: 'resource', resource: { uri: 'a', text: 'a' } });
  assert.match((await ask(app, 'ui/download-file', { contents })).error.message, /20 files/);
});

test('a download that never ends is given up at the limit', async () => {
  const app = await start(page, { html: widget() });
  const contents = [{ type: 'resource_link', uri: `${site.url}/endless` }];
  assert.deepEqual(await ask(app, 'ui/download-file', { contents }), { isError: true });
  const { code, message } = await nextEvent(page, 'error');
  assert.match(`${code} ${message}`, /DOWNLOAD_FAILED.*100000000 bytes/);
});

test('a tool list that never ends is read for 100 pages', async () => {
  await page.evaluate(() => {
    window.pages = 0;
    window.defaults = { server: { listTools: async () => ({ tools: [], nextCursor: String(++window.pages) }) } };
  });
  const app = await start(page, { html: widget() });
  assert.match((await ask(app, 'tools/call', { name: 'late' })).error.message, /not available/);
  assert.equal(await page.evaluate(() => window.pages), 100);
});
