// A page that goes away while its writes are under way.
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { call, run, sse, text } from '../../src/agent/agent.harness.js';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

const PAGE = `<script type="module">
  import { AgentClient } from '/cdn/agentic-elements.js';
  const agent = (window.agent = new AgentClient({ endpoint: '/agent', persist: 'local', storageKey: location.search }));
  agent.addTool({ name: 'pay', needsApproval: true, handler: () => 'paid' });
  window.say = (content) => agent.send(content).then(() => agent.thread.save());
  window.seen = () => agent.ready.then(() => [agent.status, ...agent.messages.map(({ content }) => content || 'call')]);

  /** Keeps the database busy for as long as the page lives, as a slow disk does for a while. */
  window.holdWrites = () => new Promise((resolve) => {
    indexedDB.open('agentic-elements').onsuccess = ({ target }) => {
      const store = target.result.transaction('records', 'readwrite').objectStore('records');
      const ask = () => (store.get('').onsuccess = () => resolve(ask()));
      ask();
    };
  });
</script>`;

async function answer(request, response) {
  const { content } = (await json(request)).messages.at(-1);
  const id = crypto.randomUUID();
  response.end(sse(run(content === 'pay' ? call(id, 'pay') : text(id, `Re ${content}`))));
}

let browser, site;
before(async () => {
  [browser, site] = await Promise.all([launch(), serve({ '/': PAGE, '/away': '<p>Away', '/agent': answer })]);
});
after(() => (site.close(), browser.close()));

/** A page whose approval has just appeared and is not stored. */
async function atApproval(owner, earlier) {
  const { page } = await openPage(browser, `${site.url}/?${owner}`);
  await page.evaluate(async (earlier) => {
    // A page that the browser keeps for the Back button would keep the database too.
    addEventListener('unload', () => {});
    await agent.ready;
    for (const content of earlier) await say(content);
    await holdWrites();
    await agent.send('pay');
  }, earlier);
  return page;
}

for (const [where, earlier] of [
  ['a new thread', []],
  ['a stored thread', ['hi']],
]) {
  test(`a reload straight after an approval appears in ${where} keeps it and the user's message`, async () => {
    const page = await atApproval(earlier.length, earlier);
    const before = await page.evaluate(() => seen());
    assert.deepEqual([before[0], ...before.slice(-2)], ['waiting', 'pay', 'call']);
    for (let reloads = 0; reloads < 2; reloads++) {
      await page.reload();
      assert.deepEqual(await page.evaluate(() => seen()), before);
    }
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
    await page.close();
  });
}

for (const [what, act, expected] of [
  ['gone on with', () => agent.ready.then(() => say('later')), ['idle', 'hi', 'Re hi', 'later', 'Re later', 'pay']],
  ['cleared', () => agent.threads().then((threads) => threads.clear()), ['idle']],
]) {
  test(`what was left unsaved does not undo a thread that another tab has ${what}`, async () => {
    const page = await atApproval(what.slice(0, 4), ['hi']);
    const address = page.url();
    await page.goto(`${site.url}/away`);
    const { page: other } = await openPage(browser, address);
    await other.evaluate(act);
    await other.close();
    await page.goto(address);
    assert.deepEqual(await page.evaluate(() => seen()), expected);
    await page.close();
  });
}
