import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { driveChat, widgetFrame } from '../demo/chat.js';
import { ROOT } from '../hosts/package.harness.js';
import { launch, openPage } from '../support/browser.js';
import { project, snippetsOf } from './manual.harness.js';

/** Runs in the page. Whether the transcript overflows, and its last answer ends within what is shown of it. */
function endsInView() {
  const answer = [...document.querySelector('agent-chat').shadowRoot.querySelectorAll('.message.assistant')].at(-1);
  let scroller = answer;
  while (!/auto|scroll/.test(getComputedStyle(scroller).overflowY)) scroller = scroller.parentElement;
  const [end, shown] = [answer.getBoundingClientRect().bottom, scroller.getBoundingClientRect()];
  return scroller.scrollTop > 0 && end > shown.top && end <= shown.bottom + 1;
}

test("the tutorial's files make a support page whose component, widget and approval survive a reload", async (t) => {
  const { folder, remove } = await project();
  await cp(join(ROOT, 'dist/cdn'), join(folder, 'public/vendor/agentic-elements'), { recursive: true });
  for (const { heading, code } of snippetsOf('docs/tutorial.md').slice(1))
    await writeFile(join(folder, heading.split('`')[1]), code);
  const env = { ...process.env, PORT: '0' };
  const server = spawn(process.execPath, ['server.mjs'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  t.after(remove);
  const [address] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  const browser = await launch();
  t.after(() => browser.close());

  const { page, errors } = await openPage(browser, String(address).trim(), { height: 560 });
  const chat = driveChat(page);
  const status = () => page.$eval('#status', (element) => element.textContent);
  async function seesTheParcel() {
    await chat.see('Order 1042 has shipped.');
    const widget = await widgetFrame(page, '#city:not(:empty)');
    assert.equal(await widget.$eval('p', (line) => line.textContent), 'The parcel is in Lyon.');
  }

  const launcher = await chat.control('button', 'Open chat').waitHandle();
  assert.equal(await launcher.evaluate((button) => getComputedStyle(button).backgroundColor), 'rgb(10, 125, 85)');
  await chat.press('Open chat');
  await chat.press('Where is my order?');
  await chat.press('Track');
  await seesTheParcel();
  await chat.ask('I want a refund');
  await chat.see('Refund the order');
  await chat.status('waiting');

  await page.reload();
  await chat.press('Open chat');
  await seesTheParcel();
  assert.equal(await status(), 'Order 1042 is paid.');
  await chat.press('Approve');
  await chat.see('The result: Refunded');
  await chat.status('idle');
  await page.waitForFunction(endsInView, { polling: 20 });
  assert.equal(await status(), 'Order 1042 is refunded.');
  assert.deepEqual(errors, []);
});
