import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, beforeEach, test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { answerPrompt, ask, eventsOf, serveHost, start, tell, textOf, until, widget } from './widgets.harness.js';

let browser, site, page, app, fileRequest;
before(async () => {
  browser = await launch();
  site = await serveHost({
    '/opened': 'Opened',
    '/file.txt': (request, response) => ((fileRequest = request.headers), response.end('linked')),
  });
  ({ page } = await openPage(browser, site.url));
});
after(() => (site.close(), browser.close()));
beforeEach(async () => {
  await page.goto(site.url);
  await page.evaluate(() => {
    const tool = (name, visibility) => ({ name, _meta: { ui: { visibility } } });
    window.calls = [];
    window.defaults = {
      onMessage: (content) => calls.push(content),
      server: {
        listTools: async () => ({ tools: [tool('both'), tool('app', ['app']), tool('model', ['model'])] }),
        callTool: async ({ name }) => (calls.push(name), { content: [] }),
        readResource: async ({ uri }) => ({ contents: [{ uri, text: 'read' }] }),
        listResources: async () => ({ resources: [] }),
        listResourceTemplates: async () => ({ resourceTemplates: [] }),
        listPrompts: async () => ({ prompts: [] }),
      },
    };
  });
  app = await start(page, { html: widget({ name: 'Planner' }) });
});

const calls = () => page.evaluate(() => calls);
const call = (name) => ask(app, 'tools/call', { name });
const question = () => until(() => textOf(page, '.prompt'));
const decide = (decision) =>
  page.evaluate(
    (decision) => addEventListener('mcp-app-request', ({ detail }) => detail.respondWith(Promise.resolve(decision))),
    decision,
  );

test('a widget sees and calls only the tools that are meant for it', async () => {
  for (const name of ['both', 'app', 'model', 'unlisted']) await call(name);
  assert.deepEqual(
    (await ask(app, 'tools/list')).tools.map(({ name }) => name),
    ['both', 'app'],
  );
  await page.evaluate(() => (frame.allowedTools = ['app']));
  assert.equal((await call('both')).error.code, -32_000);
  assert.deepEqual(await calls(), ['both', 'app']);
});

test("resources and prompts come from the widget's server", async () => {
  assert.equal((await ask(app, 'resources/read', { uri: 'data://a' })).contents[0].text, 'read');
  const lists = await Promise.all(
    ['resources', 'resources/templates', 'prompts'].map((name) => ask(app, `${name}/list`)),
  );
  assert.deepEqual(lists, [{ resources: [] }, { resourceTemplates: [] }, { prompts: [] }]);
});

test("a call keeps the widget's own _meta, and a server's error its code and data", async () => {
  await page.evaluate(() => {
    frame.server.callTool = ({ _meta }) => Promise.reject({ code: -32_042, message: 'Sign in', data: _meta });
  });
  const _meta = { view: 'map', progressToken: 1, 'io.modelcontextprotocol/related-task': {} };
  assert.deepEqual(await ask(app, 'tools/call', { name: 'app', _meta }), {
    error: { code: -32_042, message: 'Sign in', data: { view: 'map' } },
  });
});

test("the page's callbacks that throw, reject or answer with no JSON object give the widget an error", async () => {
  await decide(true);
  await page.evaluate(() => {
    frame.onMessage = () => JSON.parse('{');
    frame.onModelContext = () => Promise.reject(new Error('Full'));
    frame.extensions = { big: () => ({ count: 1n }), text: () => 'done', none: () => Promise.reject() };
  });
  const content = [{ type: 'text', text: 'Hi' }];
  for (const method of ['ui/message', 'ui/update-model-context', 'big', 'text', 'none'])
    assert.equal((await ask(app, method, { role: 'user', content })).error.code, -32_603, method);
  assert.deepEqual(await call('app'), { content: [] });
});

test('cancelling the event refuses, with no prompt', async () => {
  await page.evaluate(() => addEventListener('mcp-app-request', (event) => event.preventDefault()));
  assert.equal((await call('both')).error.code, -32_000);
  assert.deepEqual(await ask(app, 'ui/open-link', { url: `${site.url}/opened` }), { isError: true });
  assert.deepEqual(await calls(), []);
});

test('a polling widget is asked about once for each tool', async () => {
  await decide('ask');
  const polls = Promise.all([call('both'), call('both')]);
  assert.match(await question(), /Planner wants to use this tool:\s+both/);
  await answerPrompt(page, 'Approve');
  await polls;
  await call('both');
  assert.equal((await eventsOf(page, 'request')).at(-1).granted, true);
  const other = call('app');
  await answerPrompt(page, 'Deny');
  assert.ok((await other).error);
  assert.deepEqual(await calls(), ['both', 'both', 'both']);
});

test('an approval that comes after the widget gave up runs nothing, and holds for its next call', async () => {
  await decide('ask');
  await app.evaluate(() => post({ id: 'slow', method: 'tools/call', params: { name: 'both' } }));
  await question();
  await tell(app, 'notifications/cancelled', { requestId: 'slow' });
  await answerPrompt(page, 'Approve');
  assert.deepEqual([await call('both'), await calls()], [{ content: [] }, ['both']]);
});

test('a link opens only after the user has seen it, with no opener and no referrer', async () => {
  for (const url of ['javascript:alert(1)', 'data:text/html,a', '/opened', site.url.replace('//', '//a:b@')]) {
    assert.deepEqual(await ask(app, 'ui/open-link', { url }), { isError: true });
  }
  const url = `${site.url}/opened`;
  const answer = ask(app, 'ui/open-link', { url });
  assert.ok((await question()).includes(url));
  await page.evaluate(readFileSync(new URL('../../node_modules/axe-core/axe.min.js', import.meta.url), 'utf8'));
  assert.deepEqual(await page.evaluate(async () => (await axe.run(frame, { iframes: false })).violations), []);
  await answerPrompt(page, 'Approve');
  assert.deepEqual(await answer, {});
  const opened = await (await browser.waitForTarget((target) => target.url() === url)).page();
  assert.deepEqual(await opened.evaluate(() => [opener, document.referrer]), [null, '']);
  await opened.close();
});

test('a message needs approval, is shown as text, and may be one block or a list', async () => {
  const block = { type: 'text', text: '<b>Book</b> it' };
  const denied = ask(app, 'ui/message', { role: 'user', content: [block] });
  assert.match(await question(), /Planner wants to send this message as you:\s+<b>Book<\/b> it/);
  await answerPrompt(page, 'Deny');
  assert.deepEqual(await denied, { isError: true });
  await decide(true);
  assert.deepEqual(await ask(app, 'ui/message', { role: 'user', content: block }), {});
  assert.equal((await ask(app, 'ui/message', { role: 'assistant', content: block })).error.code, -32_602);
  assert.deepEqual(await calls(), [[block]]);
});

test("a prompt follows the page's language and its own wording", async () => {
  await page.evaluate(() => void (frame.labels = { appApprove: 'Go' }));
  const answer = ask(app, 'ui/open-link', { url: `${site.url}/opened` });
  assert.match(await question(), /Deny\s+Go/);
  await page.evaluate(() => void (document.documentElement.lang = 'vi'));
  await until(async () => /Từ chối\s+Go/.test(await question()));
  await answerPrompt(page, 'Deny');
  assert.deepEqual(await answer, { isError: true });
});

test('questions do not pile up without end', async () => {
  const first = await app.evaluate(
    (url) => Promise.race(Array.from({ length: 5 }, () => ask('ui/open-link', { url }))),
    `${site.url}/opened`,
  );
  assert.deepEqual(first, { isError: true });
});

test('a tool call past the waiting questions names the limit, and can be asked again', async () => {
  await decide('ask');
  const url = `${site.url}/opened`;
  await app.evaluate((url) => Promise.race(Array.from({ length: 5 }, () => ask('ui/open-link', { url }))), url);
  assert.match((await call('both')).error.message, /limit of 4 questions/);
  await answerPrompt(page, 'Deny');
  const again = call('both');
  await until(async () => (await question()).includes('both'));
  await answerPrompt(page, 'Approve');
  assert.deepEqual(await again, { content: [] });
});

test("a download is confirmed under a safe name, and a link is fetched without the page's cookies", async () => {
  await page.evaluate(() => {
    document.cookie = 'session=secret';
    const { createObjectURL } = URL;
    URL.createObjectURL = (file) => (calls.push(file), createObjectURL(file));
    HTMLAnchorElement.prototype.click = function () {
      calls.push(this.download);
    };
  });
  const contents = [
    { type: 'resource', resource: { uri: 'file:///..%2F..%2Fa.html', mimeType: 'text/html', blob: btoa('inline') } },
    { type: 'resource_link', uri: `${site.url}/file.txt` },
  ];
  const answer = ask(app, 'ui/download-file', { contents });
  assert.match(await question(), /download:\s+a\.html\nfile\.txt \(http/);
  assert.equal(fileRequest, undefined);
  await answerPrompt(page, 'Approve');
  assert.deepEqual(await answer, {});
  const saved = await page.evaluate(() => Promise.all(calls.map((each) => each.text?.() ?? each)));
  assert.deepEqual(saved, ['inline', 'a.html', 'linked', 'file.txt']);
  assert.deepEqual([fileRequest.cookie, fileRequest.referer], [undefined, undefined]);
});
