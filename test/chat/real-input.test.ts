// What only the browser's own input can show: an input method, a wheel and the Tab order.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { agentRoute } from '../hosts/agent.harness.js';
import { launch, openPage, SHOWN } from '../support/browser.js';
import { say } from '../support/scripted-agent.js';
import { serve } from '../support/serve.js';

const PAGE = `<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script>
  <agent-chat endpoint="/agent" media-hosts="self" style="height: 400px"></agent-chat>`;

let browser, server, answer, onImage;
before(async () => {
  const routes = { '/': PAGE, '/agent': agentRoute((input) => answer(input)), '/a.svg': (_, to) => onImage(to) };
  [browser, server] = await Promise.all([launch('chrome'), serve(routes)]);
});
after(() => (server.close(), browser.close()));

async function openChat(context) {
  const { page } = await openPage(browser, server.url);
  context.after(() => page.close());
  const input = await page.waitForSelector('>>> textarea', SHOWN);
  await input.click();
  return { page, input, scroller: await page.$('>>> [part=transcript]') };
}

const paragraphs = (from, count) => Array.from({ length: count }, (_, at) => `Line ${from + at}.\n\n`).join('');

test("an Enter that confirms an input method's candidate commits it and sends nothing", async (context) => {
  const { page, input } = await openChat(context);
  const devtools = await page.createCDPSession();
  await devtools.send('Input.imeSetComposition', { text: 'xiexie', selectionStart: 6, selectionEnd: 6 });
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  await devtools.send('Input.insertText', { text: '谢谢' });
  assert.equal(await input.evaluate(({ value }) => value), '谢谢');
  const sent = new Promise((resolve) => (answer = ({ messages }) => (resolve(messages), [])));
  await page.keyboard.press('Enter');
  assert.deepEqual(
    (await sent).map(({ content }) => content),
    ['谢谢'],
  );
});

test('a wheel turn up holds the place while text and an image arrive, and one to the end follows again', async (context) => {
  const { page, scroller } = await openChat(context);
  const image = new Promise((resolve) => (onImage = resolve));
  let goOn;
  answer = async function* () {
    yield say(`${paragraphs(0, 20)}![](/a.svg)\n\n${paragraphs(20, 20)}`, 'a');
    for (const from of [40, 50])
      yield (await new Promise((resolve) => (goOn = resolve)), say(paragraphs(from, 10), 'a'));
  };
  const line = (number) => page.waitForSelector(`>>> p::-p-text(Line ${number}.)`, SHOWN);
  const isAtEnd = (box) => box.scrollHeight - box.clientHeight - box.scrollTop < 2;
  const topOf = (element) => element.evaluate((each) => Math.round(each.getBoundingClientRect().top));
  async function turnWheel(deltaY) {
    await scroller.evaluate((box) => void (window.rested = new Promise((done) => (box.onscrollend = done))));
    await page.mouse.wheel({ deltaY });
    await page.evaluate(() => window.rested.then(() => {}));
  }
  await page.keyboard.type('Go\n');
  const read = await line(39);
  await page.waitForFunction(isAtEnd, {}, scroller);
  const picture = await page.waitForSelector('>>> img', { polling: 'raf' });
  await picture.evaluate((each) => void (each.loading = 'eager'));
  await scroller.hover();
  await turnWheel(-20);
  await page.waitForSelector('>>> [part=jump]', SHOWN);
  const top = await topOf(read);

  goOn();
  await line(49);
  (await image)
    .writeHead(200, { 'content-type': 'image/svg+xml' })
    .end('<svg xmlns="http://www.w3.org/2000/svg" width="200" height="300"/>');
  await page.waitForFunction((each) => each.offsetHeight >= 300, {}, picture);
  assert.ok(Math.abs((await topOf(read)) - top) <= 1);

  await turnWheel(5000);
  // The image's arrival scrolls too, and the end of that scroll can pass for the wheel's.
  await page.waitForFunction(() => !document.querySelector('agent-chat').shadowRoot.querySelector('[part=jump]'));
  goOn();
  await line(59);
  await page.waitForFunction(isAtEnd, {}, scroller);
});

test('Shift+Tab leads from the text field through every message to the transcript', async (context) => {
  const { page } = await openChat(context);
  answer = () => [say('Hello')];
  await page.keyboard.type('Hi\n');
  await page.waitForSelector('>>> [aria-label=Regenerate]', SHOWN);
  const stops = new Set();
  await page.keyboard.down('Shift');
  for (let presses = 0; presses < 12 && !stops.has('log'); presses++) {
    await page.keyboard.press('Tab');
    stops.add(
      await page.$eval('agent-chat', ({ shadowRoot: { activeElement } }) => {
        return activeElement.closest('[role=article]')?.ariaLabel ?? activeElement.role;
      }),
    );
  }
  assert.deepEqual([...stops].filter(Boolean), ['Assistant', 'You', 'log']);
});
