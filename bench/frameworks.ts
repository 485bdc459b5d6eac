// Main-thread CPU for a streamed answer and for a 1,000-row list of the app's own component, in each demo app and in
// plain HTML. Run `npm run build` first, then `npx tsx bench/frameworks.ts`.
import { setTimeout as sleep } from 'node:timers/promises';
import { agentRoute, serveApp, surface } from '../test/hosts/agent.harness.js';
import { buildApp, workspace } from '../test/hosts/package.harness.js';
import { launch, openPage, SHOWN } from '../test/support/browser.js';
import { serve } from '../test/support/serve.js';
import { answer, deltas, random, rows } from './lib/content.mjs';

const RUNS = 3;
const RATE = 500;
const PLAIN = `<p id="summary">idle</p><agent-chat endpoint="/api/agent"></agent-chat><script type="module">
  import { registerComponent } from '/cdn/agentic-elements.js';
  registerComponent({ name: 'StopCard', props: { type: 'object', properties: { city: { type: 'string' } } }, view: ({ city }) => city });
</script>`;

async function* script({ messages }) {
  const rng = random(1);
  if (messages.at(-1).content === 'rows') {
    const list = { id: 'root', component: 'List', children: { componentId: 'row', path: '/items' } };
    return yield surface([list, { id: 'row', component: 'StopCard', city: { path: 'name' } }], {
      items: rows(rng, 1000),
    });
  }
  const start = performance.now();
  for (const [at, delta] of deltas(rng, answer(rng, 10_000)).entries()) {
    const early = start + (at * 1000) / RATE - performance.now();
    if (early >= 1) await sleep(early);
    yield { type: 'TEXT_MESSAGE_CHUNK', messageId: 'answer', delta };
  }
}

async function cpuMs(browser, url, prompt, lastWords) {
  const { page } = await openPage(browser, url);
  await page.waitForSelector('>>> textarea', SHOWN);
  const cdp = await page.createCDPSession();
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async () =>
    (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const before = await read();
  await page.$eval('agent-chat', (chat, text) => chat.send(text), prompt);
  await sleep(500);
  const used = (await read()) - before;
  await page.waitForSelector(`::-p-text(${lastWords})`, SHOWN);
  await page.close();
  return Math.round(used * 1000);
}

const space = await workspace();
const servers = { html: await serve({ '/': PLAIN, '/api/agent': agentRoute(script) }) };
for (const name of ['angular', 'react', 'vue']) servers[name] = await serveApp(await buildApp(space, name), script);
const browser = await launch();
const samples = Object.fromEntries(Object.keys(servers).map((name) => [name, { stream: [], rows: [] }]));
for (let run = 0; run < RUNS; run++) {
  for (const [name, { url }] of Object.entries(servers)) {
    samples[name].stream.push(await cpuMs(browser, url, 'stream', 'm999999z'));
    samples[name].rows.push(await cpuMs(browser, url, 'rows', 'r999z'));
  }
}
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
console.table(
  Object.fromEntries(
    Object.entries(samples).map(([name, taken]) => [
      name,
      { streamMs: median(taken.stream), rowsMs: median(taken.rows) },
    ]),
  ),
);
await browser.close();
for (const server of Object.values(servers)) server.close();
await space.remove();
