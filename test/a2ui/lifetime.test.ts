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
