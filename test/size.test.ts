import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launch, openPage, SHOWN } from './support/browser.js';
import { serve } from './support/serve.js';

const CDN = new URL('../dist/cdn/', import.meta.url);
const RECORD = new URL('sizes.json', import.meta.url);
/** Run it after a build, when a change is worth its bytes. */
const RECORD_COMMAND = 'node --import tsx test/size.test.ts --record';
const SLACK = { share: 0.03, bytes: 100 };
/** What the project promises for a first use. Writing the record again does not lift these. */
const BUDGETS = { chat: 62_000, surface: 42_000, widget: 23_000 };

const EVENTS = [
  { type: 'RUN_STARTED', threadId: 't', runId: 'r' },
  { type: 'TEXT_MESSAGE_START', messageId: 'a', role: 'assistant' },
  { type: 'TEXT_MESSAGE_CONTENT', messageId: 'a', delta: '## Code\n\n```js\nconst answer = 42;\n```' },
  { type: 'TEXT_MESSAGE_END', messageId: 'a' },
  { type: 'RUN_FINISHED', threadId: 't', runId: 'r' },
];
const LIST = Object.entries({
  createSurface: { catalogId: 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json' },
  updateComponents: {
    components: [
      { id: 'root', component: 'List', children: { componentId: 'row', path: '/items' } },
      { id: 'row', component: 'Button', child: 'name', action: { event: { name: 'pick' } } },
      { id: 'name', component: 'Text', text: { path: 'name' } },
    ],
  },
  updateDataModel: { path: '/', value: { items: [{ name: 'Tea' }] } },
}).map(([kind, body]) => ({ version: 'v0.9', [kind]: { surfaceId: 's', ...body } }));

const pageOf = (entry, body) => `<!doctype html><script type="module" src="/cdn/${entry}.js"></script>${body}`;
const ROUTES = {
  '/composer': pageOf('agentic-elements', '<agent-chat></agent-chat>'),
  '/chat': pageOf('agentic-elements', '<agent-chat endpoint="/agent"></agent-chat>'),
  '/surface': pageOf('a2ui-surface', '<a2ui-surface></a2ui-surface>'),
  '/widget': pageOf('mcp-app-frame', '<mcp-app-frame></mcp-app-frame>'),
  '/agent': (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(EVENTS.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')),
};
const FIRST_USES = {
  composer: (page) => page.waitForSelector('>>> textarea', SHOWN),
  async chat(page) {
    await page.$eval('agent-chat', (chat) => chat.send('Hello'));
    await page.waitForSelector('>>> .hl-kwd', SHOWN);
  },
  async surface(page) {
    await page.$eval('a2ui-surface', (surface, list) => list.forEach((message) => surface.process(message)), LIST);
    await page.waitForSelector('>>> button', SHOWN);
  },
  async widget(page) {
    await page.$eval('mcp-app-frame', (frame) => void (frame.html = '<p>Hello</p>'));
    await page.waitForSelector('>>> iframe', SHOWN);
  },
};

const read = (file) => readFileSync(new URL(file, CDN), 'utf8');
const total = (files) => files.reduce((sum, file) => sum + gzipSync(read(file), { level: 9 }).length, 0);
const nameOf = (file) => file.replace(/(?<!^agentic)-[\w-]{8}\.js$|\.js$/, '');
const scripts = readdirSync(CDN).filter((file) => file.endsWith('.js'));
const fetched = {};
const sizes = { firstUses: {}, chunks: {} };
let browser;
let server;

before(async () => {
  [browser, server] = await Promise.all([launch(), serve(ROUTES)]);
  for (const [name, use] of Object.entries(FIRST_USES)) {
    const { page, requests } = await openPage(browser, `${server.url}/${name}`);
    await use(page);
    fetched[name] = [...new Set(requests.filter((url) => url.includes('/cdn/')).map((url) => basename(url)))];
    sizes.firstUses[name] = total(fetched[name]);
    await page.close();
  }
  // Chunks that share a name, such as the translations, count together.
  for (const name of scripts.map(nameOf).sort((a, b) => a.localeCompare(b)))
    sizes.chunks[name] = total(scripts.filter((file) => nameOf(file) === name));
  if (process.argv.includes('--record')) writeFileSync(RECORD, `${JSON.stringify(sizes, null, 2)}\n`);
});

after(async () => {
  await browser.close();
  server.close();
});

for (const kind of Object.keys(sizes)) {
  test(`${kind} stay within their recorded sizes`, () => {
    const recorded = JSON.parse(readFileSync(RECORD, 'utf8'))[kind];
    const grown = Object.entries(sizes[kind])
      .filter(([name, size]) => size > (recorded[name] ?? 0) * (1 + SLACK.share) + SLACK.bytes)
      .map(([name, size]) => `${name}: ${recorded[name] ?? 0} to ${size} bytes`);
    assert.ok(!grown.length, `Shrink these, or record them with "${RECORD_COMMAND}":\n${grown.join('\n')}`);
  });
}

test('first uses stay within their budgets', () => {
  for (const [name, budget] of Object.entries(BUDGETS))
    assert.ok(sizes.firstUses[name] <= budget, `${name} takes ${sizes.firstUses[name]} bytes of ${budget}`);
});

test('the composer needs the entry and two chunks, and a text chat none of A2UI or MCP', () => {
  assert.deepEqual(fetched.composer.map(nameOf), ['agentic-elements', 'shared', 'main']);
  assert.doesNotMatch(fetched.chat.map(nameOf).join(), /a2ui|mcp|surface|catalog/i);
});

test('nothing that a surface or a frame can load imports the chat', () => {
  const reached = new Set(['a2ui-surface.js', 'mcp-app-frame.js']);
  for (const file of reached)
    for (const [, next] of read(file).matchAll(/["`]\.\/([\w-]+\.js)["`]/g)) reached.add(next);
  assert.ok(reached.size > 20);
  assert.ok(!reached.has('agentic-elements.js'));
});
