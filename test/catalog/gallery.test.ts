import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

const files = ['gallery.html', 'assets/gallery.css', 'assets/gallery.js', 'assets/gallery-examples.js'].map((name) => [
  `/${name}`,
  readFileSync(new URL(`../../demo/${name}`, import.meta.url), 'utf8'),
]);

test('the gallery shows the model and actions, follows its editor and draws its own examples', async (t) => {
  const server = await serve(Object.fromEntries(files), {
    'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'",
  });
  const browser = await launch();
  t.after(() => browser.close().finally(server.close));
  const { page, errors } = await openPage(browser, `${server.url}/gallery.html`);
  const shows = (id, words) =>
    page.waitForFunction((at, text) => document.getElementById(at).textContent.includes(text), {}, id, words);

  await (await page.waitForSelector('a2ui-surface >>> input', { visible: true })).type('a@example.com');
  await shows('model', 'a@example.com');
  await page.click('a2ui-surface >>> .button');
  await shows('actions', 'a@example.com');
  await page.type('#editor', 'x');
  await shows('problems', 'JSON');

  for (const [name, selector] of [
    ['Sales dashboard', 'canvas[width]'],
    ['Release status', 'pre'],
  ]) {
    await page.select('#examples', name);
    await page.waitForSelector(`a2ui-surface >>> ${selector}`, { visible: true });
    assert.equal(await page.$eval('#problems', ({ textContent }) => textContent), '');
  }
  assert.deepEqual(errors, []);
});
