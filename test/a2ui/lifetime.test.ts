import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

const PAGE = '<!doctype html><html lang="vi"><script type="module" src="/cdn/a2ui-surface.js"></script><main></main>';
const create = (components, dataModel) => ({ version: '1.0', createSurface: { components, dataModel } });
const streams = [];
const server = await serve({ '/': PAGE, '/stream': (_, response) => streams.shift()(response) });
const browser = await launch();
after(() => browser.close().finally(server.close));

test('src draws a stream that is cut anywhere, and closes it when the element goes', async () => {
  const { page, errors } = await openPage(browser, server.url);
  const opened = new Promise<any>((resolve) => streams.push(resolve));
  await page.evaluate(() => void (document.querySelector('main').innerHTML = '<a2ui-surface src="/stream">'));
  const response = await opened;
  const shows = (words) =>
    page.waitForFunction((text) => document.querySelector('a2ui-surface').shadowRoot?.textContent === text, {}, words);
  const first = create([{ id: 'root', component: 'Text', text: { '@path': '/a' } }], { a: 'One' });
  const second = { version: '1.0', updateDataModel: { path: '/a', value: 'Hai 😀' } };
  const bytes = Buffer.from(`\uFEFF${JSON.stringify(first)}\r\n\r\n${JSON.stringify(second)}\r\n`);
  const insideEmoji = bytes.indexOf('😀') + 2;
  response.writeHead(200, { 'content-type': 'application/jsonl' }).write(bytes.subarray(0, insideEmoji));
  await shows('One');
  response.write(bytes.subarray(insideEmoji));
  await shows('Hai 😀');
  const closed = new Promise((resolve) => response.on('close', resolve));
  await page.evaluate(() => document.querySelector('a2ui-surface').remove());
  await closed;
  assert.deepEqual(errors, []);
});

test('discarded surfaces are released', async () => {
  const { page, errors } = await openPage(browser, server.url);
  const columns = [{ key: 'n', label: 'N' }];
  const parts = [
    { component: 'List', children: { componentId: 'row', path: '/rows' } },
    { component: 'Text', text: '# A **title**' },
    { component: 'Text', text: { '@call': 'neverAnswered' } },
    { component: 'ChoicePicker', options: [{ label: 'A', value: 'a' }], value: [] },
    { component: 'Tabs', tabs: [{ title: 'Tab', child: 'row' }] },
    { component: 'Modal', trigger: 'row', content: 'row' },
    { component: 'Table', columns, rows: { '@path': '/rows' } },
    { component: 'Chart', data: [{ n: 1 }], x: 'n', series: columns },
    { component: 'Code', code: 'let a', language: 'js' },
  ].map((part, index) => ({ id: `p${index}`, ...part }));
  const root = { id: 'root', component: 'Column', children: parts.map(({ id }) => id) };
  const rows = Array.from({ length: 400 }, (_, n) => ({ n }));
  const message = create([root, { id: 'row', component: 'TextField', label: 'Row' }, ...parts], { rows });
  const refs = await page.evaluateHandle(async (input) => {
    const made = [];
    for (let count = 0; count < 20; count++) {
      const surface = document.querySelector('main').appendChild(document.createElement('a2ui-surface'));
      surface.addEventListener('a2ui-error', ({ detail }) => reportError(new Error(detail.message)));
      surface.process(input);
      await surface.updateComplete;
      if (count % 4 === 0) await new Promise(requestAnimationFrame);
      surface.remove();
      made.push(new WeakRef(surface));
    }
    return made;
  }, message);
  const session = await page.createCDPSession();
  let kept = Infinity;
  for (let tries = 0; tries < 10 && kept > 1; tries++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await session.send('HeapProfiler.collectGarbage');
    kept = await refs.evaluate((made) => made.filter((ref) => ref.deref()).length);
  }
  // The browser itself may hold on to the last one.
  assert.ok(kept <= 1, `${kept} of 20 are still held`);
  assert.deepEqual(errors, []);
});
