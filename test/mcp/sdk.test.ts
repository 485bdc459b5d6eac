// A widget on the official SDK, which checks all that it gets against its schemas.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { after, before, test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { eventsOf, serveHost, start, until } from './widgets.harness.js';

const sdk = readFileSync(createRequire(import.meta.url).resolve('@modelcontextprotocol/ext-apps/app-with-deps'));
const widget = (style = '') => `<!doctype html><body style="margin: 0; ${style}"><script type="module">
  const { App } = await import('data:text/javascript;base64,${sdk.toString('base64')}');
  Object.assign(window, { heard: [], faults: [], heights: [], __name: (value) => value });
  onresize = () => heights.push(innerHeight);
  window.app = new App({ name: 'Official', version: '1' }, {}, { autoResize: true, strict: true });
  app.registerTool('greet', {}, () => ({ content: [{ type: 'text', text: 'Hello' }] }));
  app.onerror = ({ message }) => faults.push(message);
  for (const type of ['toolinputpartial', 'toolinput', 'toolresult', 'toolcancelled', 'hostcontextchanged']) {
    app.addEventListener(type, () => heard.push(type));
  }
  app.onteardown = async () => (await app.setViewState({ faults }), {});
  await app.connect();
</script>`;

let browser, site, page;
before(async () => {
  [browser, site] = await Promise.all([launch(), serveHost()]);
  ({ page } = await openPage(browser, 'about:blank'));
});
after(() => (site.close(), browser.close()));

test('the SDK takes every answer and notification', async () => {
  await page.goto(site.url);
  await page.evaluate(() => {
    addEventListener('mcp-app-request', ({ detail }) => detail.respondWith(!/link|download/.test(detail.method)));
    const server = {
      callTool: async ({ name }) =>
        name === 'echo' ? { content: [] } : Promise.reject({ code: -32_602, message: 'No such tool', data: { name } }),
      readResource: async () => ({ contents: [] }),
      listResources: async () => ({ resources: [] }),
    };
    window.defaults = { server, onMessage() {}, onModelContext() {} };
  });
  const inner = await start(page, { html: widget(), partialInput: { city: 'H' } });
  const answers = await inner.evaluate(async () => {
    const content = [{ type: 'text', text: 'Hi' }];
    return [
      await app.callServerTool({ name: 'echo' }),
      await app.callServerTool({ name: 'none' }).catch(({ code, data }) => [code, data]),
      await app.readServerResource({ uri: 'data://a' }),
      await app.listServerResources(),
      await app.sendMessage({ role: 'user', content }),
      await app.updateModelContext({ content }),
      await app.openLink({ url: 'https://example.test' }),
      await app.downloadFile({ contents: [{ type: 'resource', resource: { uri: 'file:///a.txt', text: 'a' } }] }),
      await app.requestDisplayMode({ mode: 'fullscreen' }),
    ];
  });
  assert.deepEqual(answers, [
    { content: [] },
    [-32_602, { name: 'none' }],
    { contents: [] },
    { resources: [] },
    {},
    {},
    { isError: true },
    { isError: true },
    { mode: 'fullscreen' },
  ]);
  const { content } = await page.evaluate(async () => {
    await Object.assign(frame, { toolInput: { city: 'Hue' }, toolCancelled: true }).updateComplete;
    await Object.assign(frame, { toolResult: { content: [] } }).updateComplete;
    return frame.request('tools/call', { name: 'greet' });
  });
  assert.equal(content[0].text, 'Hello');
  assert.equal(await inner.evaluate(() => new Set(heard).size), 5);
  assert.deepEqual(await page.evaluate(async () => (await frame.close(), frame.viewState)), { faults: [] });
  assert.deepEqual(await eventsOf(page, 'error'), []);
});

test('a widget with min-height: 100vh and padding is put back to its first height', async () => {
  await page.goto(site.url);
  // An echo is known by how soon it comes, which must not depend on how busy this machine is.
  await page.evaluate(() => void (Date.now = () => 0));
  const inner = await start(page, { html: widget('min-height: 100vh; padding: 20px') });
  await until(() => inner.evaluate(() => innerHeight < Math.max(...heights) || innerHeight === 2000));
  const { now, tallest } = await inner.evaluate(() => ({ now: innerHeight, tallest: Math.max(...heights) }));
  assert.equal(tallest - now, 7 * 40, `It went to ${tallest} px and back to ${now} px.`);
});

test('a cancelled request is cancelled at the server, and one whose widget has gone is not', async () => {
  await page.goto(site.url);
  await page.evaluate(() => {
    window.signals = [];
    const wait = (_params, { signal }) => new Promise(() => signals.push(signal));
    window.defaults = { server: { callTool: wait, readResource: wait } };
  });
  const inner = await start(page, { html: widget() });
  await inner.evaluate(() => {
    const { signal } = (window.controller = new AbortController());
    app.callServerTool({ name: 'slow' }, { signal }).catch(() => {});
    app.readServerResource({ uri: 'data://slow' }, { signal }).catch(() => {});
  });
  await until(() => page.evaluate(() => signals.length === 2));
  await inner.evaluate(() => (controller.abort(), void app.callServerTool({ name: 'save' })));
  await until(() => page.evaluate(() => signals.length === 3));
  const aborted = await page.evaluate(() => (frame.remove(), signals.map((each) => each.aborted)));
  assert.deepEqual(aborted, [true, true, false]);
});
