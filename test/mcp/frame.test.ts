import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { McpUiInitializeResultSchema } from '@modelcontextprotocol/ext-apps';
import { launch, openPage, unless } from '../support/browser.js';
import {
  ask,
  clickUntil,
  eventsOf,
  heard,
  nextEvent,
  pageWith,
  serveHost,
  start,
  STRICT_POLICY,
  tell,
  textOf,
  until,
  widget,
  widgetIn,
} from './widgets.harness.js';

const toolResult = { content: [{ type: 'text', text: 'It is <b>noon</b>.' }] };
const under = (policy) => (_, response) =>
  response
    .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy })
    .end(pageWith('mcp-app-frame'));

let browser, site, page, errors;
before(async () => {
  browser = await launch();
  site = await serveHost({
    '/strict': under(STRICT_POLICY['content-security-policy']),
    '/scripts': under("script-src 'self'"),
    '/styles': under("style-src 'self'"),
    '/base': under("base-uri 'self'"),
  });
  ({ page, errors } = await openPage(browser, site.url));
});
after(() => (site.close(), browser.close()));
// A fresh document costs far less than a fresh tab.
beforeEach(() => page.goto(site.url));
afterEach(() => assert.deepEqual(errors.splice(0), []));

const heightIs = (height) =>
  until(
    () => page.$eval('mcp-app-frame >>> iframe', (frame, height) => frame.offsetHeight === height, height),
    `a height of ${height}`,
  );
const contextGets = (app, check) =>
  until(async () => (await heard(app, 'host-context-changed')).find(check), String(check));

test("the handshake fits the SDK's schema and advertises only what is wired", async () => {
  await page.evaluate(() => (document.documentElement.style.colorScheme = 'dark'));
  const app = await start(page, { html: widget(), permissions: { camera: {}, clipboardWrite: {} } });
  const { hostCapabilities, hostContext } = McpUiInitializeResultSchema.parse(await app.evaluate(() => host));
  assert.deepEqual(Object.keys(hostCapabilities).sort(), [
    'downloadFile',
    'logging',
    'openLinks',
    'sandbox',
    'viewState',
  ]);
  assert.deepEqual(hostCapabilities.sandbox.permissions, { clipboardWrite: {} });
  assert.deepEqual([hostContext.theme, hostContext.locale], ['dark', 'en']);
  assert.equal(hostContext.styles.variables['--color-background-primary'], 'rgb(23, 24, 28)');
  assert.equal((await ask(app, 'tools/call', { name: 'a' })).error.code, -32_601);
});

test('theme, tokens, locale and width follow the page', async () => {
  const app = await start(page, { html: widget() });
  await page.evaluate(() => (document.documentElement.style.colorScheme = 'dark'));
  await contextGets(app, ({ theme }) => theme === 'dark');
  await page.addStyleTag({ content: 'main { --agent-danger: rgb(1, 2, 3) }' });
  await contextGets(app, ({ styles }) => styles?.variables['--color-text-danger'] === 'rgb(1, 2, 3)');
  await page.evaluate(() => (document.documentElement.lang = 'vi'));
  assert.deepEqual(await contextGets(app, ({ locale }) => locale), { locale: 'vi' });
  await page.evaluate(() => (frame.style.width = '402px'));
  await contextGets(app, ({ containerDimensions }) => containerDimensions?.width === 400);
});

test('fresh but equal properties and proxies reset nothing; other HTML starts afresh', async () => {
  const properties = { html: widget(), csp: { connectDomains: ['a.test'] }, toolInput: { a: 1 }, toolResult };
  const app = await start(page, properties);
  await page.evaluate((properties) => {
    Object.assign(frame, properties, { toolInput: new Proxy({ a: 2 }, {}), server: { callTool() {} } });
    return frame.updateComplete;
  }, properties);
  assert.deepEqual(await heard(app, 'tool-input'), [{ arguments: { a: 1 } }, { arguments: { a: 2 } }]);
  assert.deepEqual(await heard(app, 'tool-result'), [toolResult]);
  await ask(app, 'ui/set-view-state', { state: { private: true } });
  await page.evaluate((html) => void (frame.html = html), widget({ name: 'Next' }));
  assert.equal((await nextEvent(page, 'ready', 1)).name, 'Next');
  assert.equal(await (await widgetIn(page)).evaluate(() => host.hostContext.viewState), null);
});

test("another server's widget at the same address replaces the first, which keeps its own server to the end", async () => {
  await page.evaluate(() => {
    window.calls = [];
    window.serving = (name, text) => ({
      readResource: async () => ({ contents: [{ mimeType: 'text/html;profile=mcp-app', text }] }),
      callTool: async () => void calls.push(name),
    });
  });
  await page.evaluate((text) => void (window.defaults = { server: serving('first', text) }), widget());
  const app = await start(page, { resourceUri: 'ui://a' });
  await ask(app, 'ui/set-view-state', { state: { private: true } });
  await app.evaluate(() => void (window.onRequest = () => void ask('tools/call', { name: 'save' })));
  await page.evaluate((text) => void (frame.server = serving('second', text)), widget({ name: 'Next' }));
  assert.equal((await nextEvent(page, 'ready', 1)).name, 'Next');
  const next = await widgetIn(page);
  await ask(next, 'tools/call', { name: 'save' });
  assert.deepEqual(await page.evaluate(() => calls), ['first', 'second']);
  assert.equal(await next.evaluate(() => host.hostContext.viewState), null);
});

test('a widget comes back with its view state after a detach', async () => {
  const app = await start(page, { html: widget(), toolResult });
  await ask(app, 'ui/set-view-state', { state: { tab: 2 } });
  assert.match((await ask(app, 'ui/set-view-state', { state: { big: 'é'.repeat(200_000) } })).error.message, /limit/);

  await page.evaluate(() => document.body.prepend(frame));
  await nextEvent(page, 'ready', 1);
  const again = await widgetIn(page);
  assert.deepEqual(await again.evaluate(() => host.hostContext.viewState), { tab: 2 });
  assert.deepEqual(await heard(again, 'tool-result'), [toolResult]);
});

const withLiveMoves = unless({ firefox: 'Firefox reloads the frame', webkit: 'WebKit has no moveBefore' });
test('moveBefore does not restart a widget', withLiveMoves, async () => {
  await start(page, { html: widget() });
  const readyEvents = await page.evaluate(async () => {
    document.body.moveBefore(frame, null);
    await frame.request('ping');
    return events.filter(({ type }) => type === 'ready').length;
  });
  assert.equal(readyEvents, 1);
});

test('a widget starts again if the browser reloads its frame', async () => {
  await start(page, { html: widget() });
  await page.$eval('mcp-app-frame >>> iframe', (iframe) => iframe.parentNode.insertBefore(iframe, iframe.nextSibling));
  await nextEvent(page, 'ready', 1);
});

test('strict takes eval away', async () => {
  const evaluates = (app) => app.evaluate(() => window.evaluated);
  const html = widget({ body: `<script>try { evaluated = eval('true') } catch { evaluated = false }</script>` });
  assert.equal(await evaluates(await start(page, { html })), true);
  assert.equal(await evaluates(await start(page, { html, strict: true })), false);
});

test('close() waits for the teardown, and a widget can ask for it', async () => {
  const app = await start(page, { html: widget() });
  await app.evaluate(
    () => void (window.onRequest = ({ method }) => tell('notifications/message', { level: 'info', data: method })),
  );
  await page.evaluate(() => frame.close());
  assert.equal((await eventsOf(page, 'log'))[0].data, 'ui/resource-teardown');
  assert.equal(await page.$('mcp-app-frame >>> iframe'), null);
  await page.click('mcp-app-frame >>> .notice button');
  await nextEvent(page, 'ready', 1);
  await (await widgetIn(page)).evaluate(() => void setTimeout(tell, 0, 'ui/notifications/request-teardown'));
  await nextEvent(page, 'close', 1);
});

test("the page's requests and notifications wait for the handshake", async () => {
  await page.evaluate(
    (html) => {
      void add({ html }).notify('notifications/resources/list_changed');
      window.listing = frame.request('tools/list');
    },
    widget({ capabilities: { tools: {} }, waits: true }),
  );
  const app = await widgetIn(page);
  await until(() => app.evaluate(() => window.host).catch(() => false));
  assert.deepEqual(await heard(app, ''), []);
  await app.evaluate(() => ((window.onRequest = () => ({ tools: ['own'] })), begin()));
  assert.deepEqual(await page.evaluate(() => listing), { tools: ['own'] });
  assert.equal((await heard(app, 'list_changed')).length, 1);
  await tell(app, 'notifications/tools/list_changed');
  await nextEvent(page, 'tools-change');
});

test('the height follows within bounds, and a 100vh widget is put back where it began', async () => {
  const app = await start(page, { html: widget() });
  await tell(app, 'ui/notifications/size-changed', { height: 1e9, width: 10 });
  await heightIs(2000);
  await tell(app, 'ui/notifications/size-changed', { height: 123 });
  await heightIs(123);
  // An echo is known by how soon it comes, which must not depend on how busy this machine is.
  await page.evaluate(() => void (Date.now = () => 0));
  await until(() => app.evaluate(() => innerHeight === 123));
  await app.evaluate(() => {
    window.tallest = 0;
    onresize = () =>
      tell('ui/notifications/size-changed', { height: ((tallest = Math.max(tallest, innerHeight)), innerHeight + 40) });
    onresize();
  });
  await until(() => app.evaluate(() => innerHeight < tallest || innerHeight === 2000));
  assert.deepEqual(await app.evaluate(() => [tallest, innerHeight]), [123 + 7 * 40, 123]);
});

test('fullscreen keeps the widget, and the user can always get out', async () => {
  await page.addStyleTag({ content: 'main { transform: scale(1); overflow: hidden; width: 300px }' });
  const app = await start(page, {
    html: widget({ capabilities: { availableDisplayModes: ['inline', 'fullscreen'] } }),
  });
  const request = (mode) => ask(app, 'ui/request-display-mode', { mode });
  const focused = () => page.evaluate(() => frame.shadowRoot.activeElement?.className);
  assert.deepEqual([await request('pip'), await request('fullscreen')], [{ mode: 'inline' }, { mode: 'fullscreen' }]);
  await contextGets(app, ({ containerDimensions: size }) => size?.width === 1100 && size.height > 700);
  assert.match(await focused(), /close/);
  await page.keyboard.down('Shift');
  await page.keyboard.press('Tab');
  await page.keyboard.up('Shift');
  assert.equal(await page.evaluate(() => frame.shadowRoot.activeElement.localName), 'iframe');
  await page.focus('mcp-app-frame >>> .close');
  await page.keyboard.press('Escape');
  await contextGets(app, ({ displayMode }) => displayMode === 'inline');
  assert.match(await focused(), /panel/);

  // Not awaited from here: WebKit's driver moves the focus into a frame that it waits on.
  await app.evaluate(() => void (window.again = ask('ui/request-display-mode', { mode: 'fullscreen' })));
  await until(async () => /wants to open over the page/.test(await textOf(page, '.prompt')));
  await page.keyboard.press('Escape');
  assert.deepEqual(await app.evaluate(() => again), { mode: 'inline' });
});

test('picture-in-picture has a close button', async () => {
  const app = await start(page, { html: widget() });
  assert.deepEqual(await ask(app, 'ui/request-display-mode', { mode: 'pip' }), { mode: 'pip' });
  await clickUntil(page, 'mcp-app-frame >>> .close', () => page.evaluate(() => frame.displayMode === 'inline'));
  await contextGets(app, ({ displayMode }) => displayMode === 'inline');
});

test('a lazy widget starts when it comes near', async () => {
  await page.addStyleTag({ content: '#far { margin-top: 5000px }' });
  await page.evaluate((html) => void add({ html, id: 'far', loading: 'LAZY' }), widget());
  await page.evaluate(
    (html) =>
      void add(
        { html, loading: 'lazy' },
        document.body.insertBefore(document.createElement('div'), document.body.firstChild),
      ),
    widget(),
  );
  await nextEvent(page, 'ready');
  assert.equal(await page.$('#far >>> iframe'), null);
  await page.evaluate(() => far.scrollIntoView());
  assert.equal((await nextEvent(page, 'ready', 1)).frame, 'far');
});

test('bad domains are reported, the page can narrow the rest, and they are disclosed', async () => {
  await page.evaluate(() =>
    addEventListener(
      'mcp-app-policy',
      ({ detail }) => (detail.csp.connectDomains = ['https://a.test', 'https://added.test']),
    ),
  );
  await start(page, { html: widget(), csp: { connectDomains: ['a.test', 'b.test', '*'] } });
  const policy = await page.evaluate(() => frame.policy);
  assert.deepEqual(policy.csp, { connectDomains: ['https://a.test'] });
  assert.deepEqual(
    policy.dropped.map(({ domain }) => domain),
    ['b.test', '*'],
  );
  const { code, fatal } = await nextEvent(page, 'error');
  assert.deepEqual([code, fatal], ['DOMAIN_DROPPED', false]);
  assert.equal(await textOf(page, '.domains'), 'Can contact a.test');
});

test("a server's failure shows its cause and the text result, and Retry starts again", async () => {
  await page.evaluate(
    (text, toolResult) => {
      let reads = 0;
      const contents = [{ mimeType: 'text/html;profile=mcp-app', text }];
      const readResource = async () => (reads++ ? { contents } : Promise.reject(new Error('Gone fishing')));
      add({ resourceUri: 'ui://a', server: { readResource }, toolResult });
    },
    widget(),
    toolResult,
  );
  assert.equal((await nextEvent(page, 'error')).code, 'SERVER_ERROR');
  assert.match(await textOf(page, '[part=error]'), /Gone fishing\s+Retry/);
  assert.equal(await textOf(page, '[part=fallback]'), 'It is <b>noon</b>.');
  await page.click('mcp-app-frame >>> .notice button');
  await nextEvent(page, 'ready');
});

test('a handshake that never comes is an error', async () => {
  await page.evaluate(() => {
    const wait = setTimeout;
    window.deadlines = [];
    window.setTimeout = (run, ms) => (ms === 15_000 ? -deadlines.push(run) : wait(run, ms));
    add({ html: '<p>Silent' });
  });
  await widgetIn(page);
  await page.evaluate(() => deadlines.at(-1)());
  const { code, message } = await nextEvent(page, 'error');
  assert.equal(code, 'HANDSHAKE_TIMEOUT');
  assert.match(message, /sandbox-url/);
});

for (const path of ['/strict', '/scripts', '/styles', '/base']) {
  test(`the policy of ${path} gets an error that names sandbox-url, which cures it`, async () => {
    await page.goto(site.url + path);
    await page.evaluate((html) => void add({ html }), widget());
    assert.match((await nextEvent(page, 'error')).message, /sandbox-url/);
    await page.evaluate(() => frame.setAttribute('sandbox-url', '/cdn/sandbox.html'));
    await nextEvent(page, 'ready');
  });
}

test('sandbox.html does nothing outside a sandboxed frame', async () => {
  await page.goto(`${site.url}/cdn/sandbox.html`);
  assert.match(await page.evaluate(() => document.body.innerText), /works only inside/);
});

test('a flood is cut before it reaches the page, and costs no request or final size', async () => {
  const app = await start(page, { html: widget() });
  await app.evaluate(() => {
    for (let n = 1; n <= 3000; n++) {
      tell('notifications/message', { level: 'info' });
      tell('ui/notifications/size-changed', { height: n === 3000 ? 77 : 300 + (n % 2) * 500 });
    }
  });
  assert.deepEqual(await ask(app, 'ping'), {});
  await heightIs(77);
  const reports = await eventsOf(page, 'error');
  assert.match(reports[0].message, /200 a second/);
  assert.ok((await eventsOf(page, 'log')).length <= 200 * (reports.length + 1));
});

test('a widget cannot make the page send its result over and over', async () => {
  const app = await start(page, { html: widget(), toolResult });
  const answers = await app.evaluate(() => Promise.all(Array.from({ length: 100 }, () => ask('ui/initialize'))));
  assert.ok(answers.filter(({ error }) => error).length > 50);
});

test('huge, cyclic and self-multiplying messages are refused, and the widget goes on', async () => {
  const app = await start(page, { html: widget() });
  const answers = await app.evaluate(async () => {
    const cyclic = {};
    let doubling = ['x'.repeat(1000)];
    for (let n = 0; n < 60; n++) doubling = [doubling, doubling];
    const values = [Object.assign(cyclic, { cyclic }), 1n, 'x'.repeat(16_000_001), doubling];
    return Promise.all(values.map((value) => ask('ping', { value })));
  });
  assert.deepEqual(
    answers.map(({ error }) => error.code),
    [-32_000, -32_000, -32_000, -32_000],
  );
  await until(async () => !(await ask(app, 'ping')).error);
});

test('many large messages are cut by the second, while small ones get through', async () => {
  const app = await start(page, { html: widget() });
  const proxy = app.parentFrame();
  // From here on, the proxy's second ends only when this test says so.
  await proxy.evaluate(() => void (window.setTimeout = () => 0));
  await until(() => proxy.evaluate(() => !counts));
  for (const [kind, limit] of [
    ['text', /32000000 characters a second/],
    ['list', /1000000 values a second/],
  ]) {
    await proxy.evaluate(() => nextSecond());
    const answers = await app.evaluate((kind) => {
      const value = kind === 'text' ? 'x'.repeat(11_000_000) : Array(400_000).fill(0);
      return Promise.all([value, value, value, 'small'].map((value) => ask('ping', { value })));
    }, kind);
    assert.match(answers[2].error.message, limit);
    assert.deepEqual([answers[0], answers[3]], [{}, {}]);
  }
});

test("an answer that is not JSON rejects the page's request at once", async () => {
  const app = await start(page, { html: widget() });
  await app.evaluate(() => void (window.onRequest = () => ({ count: 1n })));
  assert.match(await page.evaluate(() => frame.request('ping').catch(({ message }) => message)), /not JSON/);
});

test('a wrong setting is reported once, and the widget runs with the default', async () => {
  await page.evaluate((html) => {
    const cyclic = {};
    add({ html, hostContext: Object.assign(cyclic, { cyclic }), viewState: { count: 1n } });
    frame.setAttribute('max-height', '50vh');
    frame.setAttribute('loading', 'later');
  }, widget());
  await nextEvent(page, 'ready');
  await tell(await widgetIn(page), 'ui/notifications/size-changed', { height: 5000 });
  await heightIs(2000);
  const messages = (await eventsOf(page, 'error')).map(({ message }) => message).sort();
  assert.equal(messages.length, 4);
  assert.match(messages.join(), /hostContext cannot.*eager, lazy.*max-height takes a number.*viewState cannot/s);
  await page.evaluate(() => frame.setAttribute('max-height', ' 300 '));
  await heightIs(300);
});
