import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startDemo } from '../../demo/server/demo.js';
import { driveChat } from '../demo/chat.js';
import { launch, openPage } from '../support/browser.js';

test("the demo draws a dashboard in both looks, and Web Awesome's elements reach the agent", async (t) => {
  const [demo, browser] = await Promise.all([startDemo({ pause: async () => {} }), launch()]);
  t.after(() => Promise.all([demo.close(), browser.close()]));
  const { page, errors, requests } = await openPage(browser, `${demo.url}/dashboard.html`, {
    width: 1400,
    height: 1000,
  });
  const chat = driveChat(page);
  await page.waitForSelector('#ours >>> button[part~=primary]', { visible: true });
  await page.waitForSelector('#theirs wa-button[variant=brand]', { visible: true });

  await chat.ask('Draw the dashboard');
  await chat.see('Tagus at sunset');
  await page.waitForSelector('agent-chat a2ui-surface >>> [part~=plot]', { visible: true });
  await page.waitForSelector('agent-chat wa-button', { visible: true });
  await chat.status('idle');
  await page.locator('agent-chat wa-input >>> input').fill('2100');
  await page.locator('agent-chat wa-button').click();
  await page.waitForSelector('wa-badge[pill]', { visible: true });
  await chat.see('50%');
  await page.waitForFunction(() => document.querySelector('wa-switch')?.checked);
  assert.deepEqual([...errors, ...requests.filter((url) => url.startsWith('http') && !url.startsWith(demo.url))], []);
});
