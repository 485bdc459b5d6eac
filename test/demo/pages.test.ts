import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startDemo } from '../../demo/server/demo.js';
import { launch, openPage } from '../support/browser.js';
import { driveChat, widgetFrame } from './chat.js';

/** While set, the demo's tools stand still until the test lets them take one more step. */
let gate;
const pause = async (milliseconds) => milliseconds > 100 && gate?.wait();

function holdTools(t) {
  const { readable, writable } = new TransformStream();
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  gate = { wait: () => reader.read() };
  const release = () => {
    gate = undefined;
    return reader.cancel();
  };
  t.after(release);
  return { step: () => writer.write('go'), release };
}

const [demo, browser] = await Promise.all([startDemo({ pause }), launch()]);
after(() => Promise.all([demo.close(), browser.close()]));

async function open(t, path = '/', size = { width: 1280, height: 900 }) {
  const { page, errors, requests } = await openPage(browser, 'about:blank', size);
  page.setDefaultTimeout(20_000);
  await page.evaluateOnNewDocument(() => {
    window.faults = [];
    addEventListener('securitypolicyviolation', (event) => window.faults.push(event.violatedDirective));
    for (const type of ['agent-error', 'a2ui-error', 'mcp-app-error']) {
      addEventListener(type, ({ detail }) => window.faults.push(`${type}: ${detail.message ?? detail.error?.message}`));
    }
  });
  await page.goto(demo.url + path);
  t.after(async () => {
    const faults = await page.evaluate(() => window.faults);
    await page.close();
    assert.deepEqual([...errors, ...faults], []);
    assert.deepEqual(
      requests.filter((url) => url.startsWith('http') && !url.startsWith(demo.url)),
      [],
    );
  });
  return { page, requests, chat: driveChat(page) };
}

const stops = (page) => page.$$eval('.day li span', (all) => all.map((span) => span.textContent));

test('one conversation holds an answer, a tool card, a form and a real widget', async (t) => {
  const { page, chat } = await open(t);
  await chat.ask('What should I see?');
  await chat.see('Dois pastéis de nata');
  assert.equal(await page.$$eval('agent-chat >>> tbody tr', (rows) => rows.length), 3);

  await chat.ask('Find a train');
  await chat.see('ahead of the queues');
  await chat.see('search_trains');

  await chat.ask('Reserve a table');
  await chat.see('Add a name for the table');
  await chat.status('idle');
  await chat.control('textbox', 'Name').click();
  await page.keyboard.type('Nguyễn *');
  await chat.control('checkbox', 'On the terrace').click();
  await chat.press('Reserve');
  await chat.see('Done: a table on the terrace');
  await chat.see('Nguyễn *');
  await page.waitForSelector('.day ::-p-text(Dinner with fado)');

  await chat.ask('What time is it?');
  const widget = await widgetFrame(page, '#server-time');
  await chat.see('asks that server again');
  const newTime = (old) =>
    widget.waitForFunction(
      (old) => {
        const text = document.querySelector('#server-time').textContent;
        return Date.parse(text) > old && Date.parse(text);
      },
      { polling: 20 },
      old,
    );
  const first = await (await newTime(0)).jsonValue();
  // By keyboard, which does not depend on where the growing transcript has moved the frame.
  await widget.focus('#get-time-btn');
  await page.keyboard.press('Enter');
  assert.ok((await (await newTime(first)).jsonValue()) > first);
});

test('a suggestion opens the budget widget with the data of its server', async (t) => {
  const { page, chat } = await open(t);
  await chat.press('Open the budget widget');
  const widget = await widgetFrame(page, 'input[type=range]');
  assert.match(await widget.$eval('body', (body) => body.textContent), /Marketing/);
});

test('a text-only chat fetches no A2UI or MCP code', async (t) => {
  const { chat, requests } = await open(t);
  await chat.ask('What should I see?');
  await chat.see('Dois pastéis de nata');
  await chat.status('idle');
  const chunks = requests.filter((url) => url.includes('/cdn/'));
  const code = (await Promise.all(chunks.map(async (url) => (await fetch(url)).text()))).join('');
  assert.match(code, /RUN_FINISHED/);
  // Words that the engine and the bridge cannot do without, whatever their chunks are called.
  for (const word of ['updateDataModel', 'ui/initialize']) assert.ok(!code.includes(word), word);
});

test('the agent and the user edit the trip at once, and nothing is lost', async (t) => {
  const { page, chat } = await open(t);
  const tools = holdTools(t);
  await chat.ask('Fill the gaps');
  await tools.step();
  await page.waitForSelector('.day ::-p-text(Lunch at LX Factory)');
  await chat.press('Remove São Jorge Castle');
  await page.type('[name=stop]', 'Tile museum\n');
  await page.type('#notes', 'No early');
  await tools.release();
  await chat.see('up to date');
  await page.keyboard.type(' mornings');

  const names = await stops(page);
  assert.equal(names.length, 10);
  assert.ok(
    names.includes('Tile museum') && names.includes('Cliffs at Cabo da Roca') && !names.includes('São Jorge Castle'),
  );
  assert.equal(await page.$eval('agent-chat', ({ agent }) => agent.state.notes), 'No early mornings');
});

test('a booking waits for approval', async (t) => {
  const { page, chat } = await open(t);
  const hotel = () => page.$eval('#hotel', (line) => line.textContent);
  await chat.ask('Book the hotel');
  await chat.press('Deny');
  await chat.see('Nothing was booked');
  await chat.ask('Book the hotel');
  await chat.status('waiting');
  assert.match(await hotel(), /No hotel/);
  await chat.press('Approve');
  await chat.see('The room is booked');
  assert.match(await hotel(), /Casa do Miradouro/);
});

test('on the AI SDK route, a weather card fills in by stages and a question is answered', async (t) => {
  const { page, chat } = await open(t, '/ai-sdk.html');
  const tools = holdTools(t);
  await chat.ask('Weather in Porto?');
  for (const phase of ['skeleton', 'loading']) {
    await page.waitForSelector(`.weather[data-phase=${phase}]`);
    await tools.step();
  }
  await chat.see('Pack a light jacket');
  assert.match(await page.$eval('.weather[data-phase=ready]', (card) => card.textContent), /Porto.*24°/s);

  await chat.ask('Move Sintra');
  await chat.status('waiting');
  await chat.press('Yes');
  await chat.see('Sintra gets the sun');
});

test('the theming page prints the CSS that it applies, over the official encoder', async (t) => {
  const { page, chat } = await open(t, '/theming.html');
  await chat.see('red metro line');
  await page.focus('[name="--agent-font-size"]');
  await page.keyboard.press('End');
  assert.match(await page.$eval('#css', (code) => code.textContent), /--agent-font-size: 19px;/);
  assert.equal(await page.$eval('agent-chat', (element) => getComputedStyle(element).fontSize), '19px');
  await chat.ask('Hello?');
  await chat.see('I am a script');
});

test('every page fits 360 pixels and links to the others', async (t) => {
  const { page } = await open(t, '/', { width: 360, height: 740 });
  const paths = await page.$$eval('nav a', (links) => links.map(({ pathname }) => pathname));
  assert.ok(paths.length >= 3);
  for (const path of paths) {
    await page.goto(demo.url + path);
    assert.equal(await page.$eval('nav [aria-current=page]', ({ pathname }) => pathname), path);
    assert.equal(await page.$eval('html', (root) => root.scrollWidth - root.clientWidth), 0, path);
  }
});
