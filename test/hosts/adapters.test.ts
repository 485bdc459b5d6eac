import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { build } from 'vite';
import { launch, openPage, SHOWN } from '../support/browser.js';
import { call, say } from '../support/scripted-agent.js';
import { serve } from '../support/serve.js';
import { agentRoute, surface } from './agent.harness.js';

const TRIP = { city: 'Hue', pace: 'fast', likes: ['food', 'sea'] };

function answer({ messages }) {
  const { role, content } = messages.at(-1);
  if (content === 'Again') return [say('Once more')];
  if (content === 'Last') return [say('Still here')];
  if (role === 'user') return [call('fill', TRIP), call('count', {}, 'c1'), call('broken', {}), call('waiting', {})];
  return [surface([{ id: 'root', component: 'Text', text: 'Drawn' }])];
}

describe('in an app with controlled fields, fresh props, proxies and a broken view', () => {
  let browser, code;
  before(async () => {
    const input = join(import.meta.dirname, 'adapters.harness.ts');
    const { output } = await build({
      configFile: false,
      logLevel: 'error',
      // Strict Mode and the frameworks' own checks act only in development.
      define: { 'process.env.NODE_ENV': '"development"' },
      build: { write: false, minify: false, rolldownOptions: { input, output: { codeSplitting: false } } },
    });
    code = output[0].code;
    browser = await launch();
  });
  after(() => browser?.close());

  for (const name of ['react', 'vue']) {
    it(`${name}: the form is filled, views keep their state, and only the broken one fails`, async (t) => {
      const server = await serve({
        '/': `<div id="${name}"></div><script type="module" src="/app.js"></script>`,
        '/app.js': code,
        '/agent': agentRoute(answer),
      });
      t.after(server.close);
      const { page, errors } = await openPage(browser, server.url);
      const textOf = (selector) => page.$eval(selector, (element) => element.checkVisibility() && element.textContent);
      const ask = async (text, reply) => {
        await (await page.waitForSelector('>>> textarea', SHOWN)).type(`${text}\n`);
        await page.waitForSelector(`::-p-text(${reply})`, SHOWN);
        await page.waitForSelector('output::-p-text(idle)', SHOWN);
      };

      await page.waitForFunction(() => document.querySelector('agent-tool:last-of-type')?.handler);
      await ask('Plan', 'Drawn');
      assert.equal(await textOf('output'), `idle ${JSON.stringify(TRIP)}`);
      await page.locator('#count').click();
      await ask('Again', 'Once more');
      assert.equal(await textOf('#count'), 'c1 1');
      assert.deepEqual([await page.evaluate('[...new Set(codes)]'), errors], [['VIEW_FAILED'], []]);

      // The counter fails at 2, in an update of its own.
      await page.evaluate('codes.length = 0');
      await page.locator('#count').click();
      await page.waitForFunction('codes.length && !document.querySelector("#count")');
      await ask('Last', 'Still here');
      assert.deepEqual([await page.evaluate('[...new Set(codes)]'), errors], [['VIEW_FAILED'], []]);
    });
  }
});
