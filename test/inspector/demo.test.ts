import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { startDemo } from '../../demo/server/demo.js';
import { driveChat } from '../demo/chat.js';
import { launch, openPage, SHOWN, testBrowser } from '../support/browser.js';

const [demo, browser] = await Promise.all([startDemo({ pause: async () => {} }), launch()]);
after(() => Promise.all([demo.close(), browser.close()]));

const shows = (page, text) =>
  page.waitForFunction(
    (text) => document.querySelector('agent-inspector').shadowRoot.textContent.replace(/\s+/g, ' ').includes(text),
    { polling: 20, timeout: 20_000 },
    text,
  );

async function axeFindings(page) {
  await page.evaluate(axe.source);
  // Colours in mid-transition would fail the contrast rule.
  if (testBrowser === 'chrome') await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const findings = [];
  for (const value of ['light', 'dark']) {
    await page.evaluate((scheme) => (document.documentElement.style.colorScheme = scheme), value);
    const { violations } = await page.evaluate(() => globalThis.axe.run({ iframes: false }));
    findings.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)));
  }
  return findings;
}

for (const [prompt, tab, explanation] of [
  ['Plant a wrong binding path', 'Surfaces', '#seat: Nothing is at /ticket/seatNumber. /ticket has route, seat.'],
  ['Plant a patch that cannot apply', 'State', '"booking" does not exist'],
  ['Plant an undeclared domain', 'Widgets', `The widget tried ${demo.url}, and img-src blocked it.`],
]) {
  test(`"${prompt}" is explained in one click, accessibly`, async (t) => {
    const { page, errors } = await openPage(browser, `${demo.url}/inspector.html`, { width: 1280, height: 900 });
    t.after(() => page.close());
    const chat = driveChat(page);
    await chat.press(prompt);
    await (await page.waitForSelector(`agent-inspector >>> #${tab} .badge`, SHOWN)).click();
    await shows(page, explanation);
    await chat.status('idle');
    assert.deepEqual([...errors, ...(await axeFindings(page))], []);
  });
}

test('a dropped domain, a rejected component and a refused message are explained, in a shadow root too', async (t) => {
  const { page } = await openPage(browser, `${demo.url}/inspector.html`);
  t.after(() => page.close());
  const surfacesTab = await page.waitForSelector('agent-inspector >>> #Surfaces', SHOWN);
  await page.evaluate(() => {
    const root = document.querySelector('.intro').attachShadow({ mode: 'open' });
    const csp = { connectDomains: [location.origin] };
    root.append(Object.assign(document.createElement('mcp-app-frame'), { html: '<p>Hello</p>', csp }));
    const components = [{ id: 'root', component: 'Sparkle' }];
    root.appendChild(document.createElement('a2ui-surface')).messages = [
      {
        version: 'v0.9',
        createSurface: { surfaceId: 'a', catalogId: 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json' },
      },
      { version: 'v0.9', updateComponents: { surfaceId: 'a', components } },
      { version: 'v0.9', updateComponents: { surfaceId: 'never-made', components } },
    ];
  });
  // The widget and the surface are above the inspector, and push it down as they draw.
  await surfacesTab.press('Enter');
  for (const text of ['Surface · a', 'Sparkle', 'never-made']) await shows(page, text);
  await page.waitForSelector('agent-inspector >>> #Widgets .badge', SHOWN);
  await (await page.$('agent-inspector >>> #Widgets')).press('Enter');
  await shows(page, `${demo.url} was declared, but dropped`);
});

test('an inspector that is added just before the first message sees all of its run', async (t) => {
  const { page } = await openPage(browser, `${demo.url}/ai-sdk.html`);
  t.after(() => page.close());
  // The panel's code comes later than the answer would.
  await page.setRequestInterception(true);
  page.on('request', (request) => setTimeout(() => request.continue(), request.url().includes('panel') ? 300 : 0));
  await page.evaluate(() => {
    const { agent } = document.querySelector('agent-chat');
    document.body.append(Object.assign(document.createElement('agent-inspector'), { agent }));
    return agent.send('Hello');
  });
  await shows(page, 'RUN_STARTED');
  await shows(page, 'Run 1 · success');
});
