import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { launch, openPage, SHOWN } from '../support/browser.js';
import { serve } from '../support/serve.js';
import { holdWrites } from '../storage/storage.harness.js';
import { BACKENDS } from './backends.harness.js';
import { proxyTo } from './proxy.harness.js';

const SCRIPT = `
  import '/cdn/agentic-elements.js';
  document.querySelector('agent-chat').agent.addTool({ name: 'highlight', handler: ({ target }) => 'marked ' + target });
`;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

for (const [name, start] of Object.entries(BACKENDS)) {
  describe(name, { timeout: 60_000 }, () => {
    test('the built chat runs tools, asks for approval, stops, retries and survives reloads', async (t) => {
      const backend = await start();
      t.after(backend.close);
      const files = {
        '/': `<!doctype html><script type="module" src="/page.js"></script>
          <agent-chat endpoint="/api" protocol="${backend.protocol}" persist="local" storage-key="ann"></agent-chat>`,
        '/page.js': SCRIPT,
      };
      const routes = new Proxy(files, { get: (_, path) => (path.startsWith('/api') ? proxyTo(backend) : files[path]) });
      const site = await serve(routes, {
        'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'",
      });
      t.after(site.close);
      const { page, errors } = await openPage(browser, site.url, { height: 1400 });
      t.after(() => page.close());

      const shown = (selector) => page.waitForSelector(`agent-chat >>> ${selector}`, SHOWN);
      const sees = (words) => shown(`::-p-text(${words})`);
      // Firefox's driver finds no accessible name inside a shadow root.
      async function press(label) {
        const button = label === 'Stop' ? 'button[aria-label=Stop]' : `button::-p-text(${label})`;
        await shown(button);
        await page.click(`agent-chat >>> ${button}`);
      }
      const reaches = (status) =>
        page.waitForFunction(
          (wanted) => document.querySelector('agent-chat').agent.status === wanted,
          { polling: 20 },
          status,
        );
      async function say(words, answer?) {
        await shown('textarea');
        await page.type('agent-chat >>> textarea', `${words}\n`);
        if (!answer) return;
        await sees(answer);
        await reaches('idle');
      }
      async function reload() {
        await page.$eval('agent-chat', ({ agent }) => agent.thread.save());
        await page.reload();
      }

      await say('weather', 'Result: sunny');
      await say('page', 'Result: marked Hue');

      // This reload comes in mid-write.
      await page.evaluate(holdWrites);
      await say('delete');
      await reaches('waiting');
      await page.reload();
      await press('Approve');
      await sees('Result: deleted');
      await reaches('idle');
      await say('delete');
      await press('Deny');
      await sees('Result: denied');
      await reaches('idle');

      await say('fail');
      await press('Retry');
      await sees('Echo: fail');
      await reaches('idle');

      await say('slow');
      await sees('Half');
      await reload();
      if (backend.protocol === 'ag-ui') await press('Retry');
      await page.waitForFunction(() => document.querySelector('agent-chat').agent.thread.fold?.openMessages.size, {
        polling: 20,
      });
      await press('Stop');
      await say('last', 'Echo: last');

      const asked = await page.$eval('agent-chat', ({ messages }) =>
        messages.filter(({ role }) => role === 'user').map(({ content }) => content),
      );
      assert.deepEqual(asked, ['weather', 'page', 'delete', 'delete', 'fail', 'slow', 'last']);
      assert.deepEqual([backend.script.deletions, errors], [1, []]);
    });
  });
}
