import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { assertValidHistory, call, FINISHED, result, run, sse, STARTED, text } from '../../src/agent/agent.harness.js';
import { driveChat } from '../demo/chat.js';
import { launch, unless } from '../support/browser.js';
import { serve } from '../support/serve.js';

const FORMAT_1 = JSON.parse(readFileSync(new URL('format-1.json', import.meta.url), 'utf8'));
const storedAt = (...path) => FORMAT_1[`${JSON.stringify(['ORIGIN/agent', '', 'ann', ...path]).slice(0, -1)},`];
const storedMessages = (id) => storedAt('body', id, 'order').map((each) => storedAt('body', id, 'message', each));
const showChat = () =>
  document.body.append(Object.assign(document.createElement('agent-chat'), { agent, style: 'height: 95vh' }));
const requests = [];
let slowResponse;
let payments = 0;

async function answer(request, response) {
  const { messages } = requests[requests.push(await json(request)) - 1];
  const { role, content } = messages.at(-1) ?? {};
  const id = crypto.randomUUID();
  if (content === 'slow') return (slowResponse = response).write(sse([STARTED, ...text('slow', 'Half').slice(0, 2)]));
  if (content === 'pay') return response.end(sse(run(call(id, 'pay'))));
  if (content === 'bulk') {
    const bulk = randomBytes(3_000_000).toString('hex');
    const events = [...call(id, 'search', JSON.stringify({ bulk })), result(id, 'found')];
    return response.end(sse(run(events, [{ type: 'STATE_SNAPSHOT', snapshot: { days: 3, bulk } }])));
  }
  const extras = [
    ...call(`call-${id}`, 'search'),
    result(`call-${id}`, 'found'),
    { type: 'STATE_SNAPSHOT', snapshot: { days: 3 } },
    { type: 'ACTIVITY_SNAPSHOT', messageId: `plan-${id}`, activityType: 'plan', content: { n: 1 } },
  ];
  response.end(
    sse(run(content === 'plan' ? extras : [], text(id, role === 'user' ? `Re ${content.slice(0, 9)}` : 'Done'))),
  );
}

const PAGE = `<script type="module">
  import { AgentClient } from '/cdn/agentic-elements.js';
  if (location.search.includes('blocked')) indexedDB.open = () => { throw new DOMException('Access is denied.', 'SecurityError'); };
  const agent = (window.agent = new AgentClient({ endpoint: '/agent', ...JSON.parse(new URLSearchParams(location.search).get('options')) }));
  window.codes = [];
  agent.observe(({ error }) => error && codes.push(error.code));
  agent.addTool({ name: 'pay', needsApproval: true, handler: () => fetch('/pay').then(() => 'paid') });
  window.until = (holds) => new Promise((resolve) => (holds() ? resolve() : agent.observe(() => holds() && resolve())));
  window.rest = () => agent.ready.then(() => until(() => agent.status !== 'running')).then(() => agent.thread.save?.());
  window.lastCall = () => agent.toolCall(agent.messages.findLast((each) => each.toolCalls).toolCalls[0].id);

  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  /** Gives all stored records, after writing \`changes\`. */
  window.records = async (changes = {}) => {
    if (agent.options.persist === 'tab') {
      for (const [key, value] of Object.entries(changes)) sessionStorage['agentic-elements' + key] = JSON.stringify(value);
      return Object.fromEntries(Object.entries(sessionStorage).map(([key, value]) => [key.slice(16), JSON.parse(value)]));
    }
    const database = await done(indexedDB.open('agentic-elements'));
    const store = database.transaction('records', 'readwrite').objectStore('records');
    for (const [key, value] of Object.entries(changes)) store.put(value, key);
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, at) => [key, values[at]]));
  };
</script>`;

let browser;
let server;
before(async () => {
  server = await serve({ '/': PAGE, '/agent': answer, '/pay': (_, response) => response.end(String(++payments)) });
  browser = await launch();
});
after(async () => {
  await browser.close();
  server.close();
});

/** A browser profile of its own, and a way to open tabs in it. */
async function profile(t, defaults) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  return async function openTab() {
    const page = await context.newPage();
    const tab = {
      page,
      async load(options?) {
        await page.goto(
          `${server.url}/?options=${encodeURIComponent(JSON.stringify({ storageKey: 'ann', ...defaults, ...options }))}`,
        );
        await page.evaluate(() => rest());
        return tab;
      },
      say: (words) => page.evaluate((given) => agent.send(given).then(rest), words),
      texts: () => page.evaluate(() => agent.messages.flatMap(({ content }) => content ?? [])),
      codes: () => page.evaluate(() => codes),
      records: (changes?) => page.evaluate((given) => records(given), changes),
      approve: () =>
        page.evaluate(() =>
          lastCall()
            .then(({ approve }) => approve())
            .then(rest)
            .then(rest),
        ),
    };
    return tab.load();
  };
}

test('nothing is stored without persist, or without a storage key', async (t) => {
  const tab = await (await profile(t, {}))();
  await tab.say('one');
  await tab.load({ persist: 'local', storageKey: '' });
  await tab.say('two');
  const stored = await tab.page.evaluate(async () => [
    await indexedDB.databases(),
    sessionStorage.length,
    localStorage.length,
  ]);
  assert.deepEqual([stored, await tab.codes()], [[[], 0, 0], ['STORAGE_KEY_MISSING']]);
});

for (const persist of ['tab', 'local']) {
  describe(`persist="${persist}"`, () => {
    const openTab = async (t) => (await profile(t, { persist }))();

    test('a reload restores the thread, for its own key and endpoint only', async (t) => {
      const tab = await openTab(t);
      const held = () => tab.page.evaluate(() => [agent.threadId, agent.messages, agent.state, codes]);
      await tab.say('plan');
      const first = await held();
      assert.deepEqual(await (await tab.load({ storageKey: 'bo', threadId: first[0] })).texts(), []);
      assert.deepEqual(await (await tab.load({ endpoint: '/other', threadId: first[0] })).texts(), []);
      await tab.load();
      assert.deepEqual(await held(), first);
    });

    test('threads can be listed, renamed, left, deleted and cleared', async (t) => {
      const tab = await openTab(t);
      await tab.say('one');
      await tab.page.evaluate(() => (agent.newThread(), rest()));
      assert.deepEqual(await (await tab.load()).texts(), []);
      await tab.say('two');
      const titles = await tab.page.evaluate(async () => {
        const shelf = await agent.threads();
        const [newer, older] = await shelf.list();
        await shelf.rename(older.id, 'Trip');
        await shelf.delete(newer.id);
        return [newer, ...(await shelf.list())].map(({ title }) => title);
      });
      assert.deepEqual([titles, await tab.texts()], [['two', 'Trip'], []]);
      await tab.page.evaluate(() =>
        agent
          .threads()
          .then(({ clear }) => clear())
          .then(rest),
      );
      assert.deepEqual(await tab.records(), {});
    });

    test('an open approval returns, and is answered once', async (t) => {
      const tab = await openTab(t);
      payments = 0;
      await tab.say('pay');
      await (await tab.load()).approve();
      await (await tab.load()).approve();
      assert.deepEqual([payments, await tab.texts()], [1, ['pay', 'paid', 'Done']]);
    });

    test('text that has just arrived is saved when the page hides', async (t) => {
      const tab = await openTab(t);
      await tab.page.evaluate(async () => {
        void agent.send('slow');
        await until(() => agent.messages.at(-1)?.content === 'Half');
        await agent.thread.save();
        // The paced write must not be what saves it.
        for (let id = setTimeout(() => {}); id; id--) clearTimeout(id);
      });
      slowResponse.write(sse([text('slow', ' and more')[1]]));
      await tab.page.evaluate(() => until(() => agent.messages.at(-1).content.endsWith('more')));
      await tab.load();
      assert.deepEqual([await tab.texts(), await tab.codes()], [['slow', 'Half and more'], ['RUN_INTERRUPTED']]);
    });

    test('any one damaged record costs no more than itself, and is reported once', async (t) => {
      const tab = await openTab(t);
      await tab.load({ threadId: 't' });
      await tab.say('one');
      const whole = await tab.records();
      for (const key of Object.keys(whole).filter((each) => !each.includes('current'))) {
        await tab.records({ ...whole, [key]: 7 });
        await tab.load();
        const kept = ['one', 'Re one'].filter((words) => words !== whole[key].content);
        const codes = key.includes('order"') ? [] : ['STORAGE_DAMAGED'];
        assert.deepEqual([await tab.texts(), await tab.codes()], [kept, codes], key);
        await tab.records();
        await tab.load();
        assert.deepEqual([await tab.texts(), await tab.codes()], [kept, []], key);
      }
      await tab.say('two');
      assert.deepEqual((await (await tab.load()).texts()).slice(-2), ['two', 'Re two']);
    });

    test('the order outlives either of its records, and the loss of both is reported', async (t) => {
      const tab = await openTab(t);
      const ids = ['c', 'a', 'b'];
      await tab.page.evaluate((given) => {
        agent.messages = given.map((id) => ({ id, role: 'assistant', content: id }));
        return rest();
      }, ids);
      const whole = await tab.records();
      const [first, second] = Object.keys(whole).filter((key) => key.includes('order"'));
      for (const key of [first, second]) {
        await tab.records({ ...whole, [key]: [null] });
        assert.deepEqual([await (await tab.load()).texts(), await tab.codes()], [ids, []]);
      }
      await tab.records({ [first]: 7, [second]: 7 });
      await tab.load();
      assert.deepEqual([(await tab.texts()).toSorted(), await tab.codes()], [ids.toSorted(), ['STORAGE_DAMAGED']]);
    });

    test('data from a newer version is left untouched', async (t) => {
      const tab = await openTab(t);
      await tab.say('one');
      const records = await tab.records();
      const head = Object.keys(records).find((key) => records[key].version);
      const newer = await tab.records({ [head]: { ...records[head], version: 2 } });
      await (await tab.load()).say('two');
      assert.deepEqual(
        [await tab.texts(), await tab.codes(), await tab.records()],
        [['two', 'Re two'], ['STORAGE_NEWER'], newer],
      );
    });

    // Later versions must pass this with the file as it is.
    test('conversations stored in format 1 open, are drawn and go on', async (t) => {
      const tab = await openTab(t);
      const { page } = tab;
      await tab.records(JSON.parse(JSON.stringify(FORMAT_1).replaceAll('ORIGIN', server.url)));
      await tab.load();
      assert.deepEqual(await page.evaluate(() => agent.messages), storedMessages('trip'));
      const titles = await page.evaluate(async () => (await (await agent.threads()).list()).map(({ title }) => title));
      assert.deepEqual(titles, ['Huế', 'Delete it', 'Go on']);
      await tab.approve();
      assert.deepEqual(
        [(await tab.texts()).slice(-3), requests.at(-1).state, await tab.codes()],
        [['pay', 'paid', 'Done'], { days: 3 }, []],
      );
      assertValidHistory(requests.at(-1).messages);
      await page.setViewport({ width: 800, height: 2000 });
      await page.evaluate(showChat);
      for (const words of ['Plan Huế', '行程.txt', 'Scout', 'Failed', 'Denied', 'Three days', 'via Map'])
        await driveChat(page).see(words);

      await tab.load({ threadId: 'asking' });
      const asking = await page.evaluate(async () => {
        const calls = await Promise.all(['erase', 'slow', 'pick'].map((id) => agent.toolCall(id)));
        return [
          agent.messages,
          agent.interrupts.map(({ id }) => id),
          agent.queue[0].content,
          calls.map(({ state, interrupted }) => `${state} ${interrupted}`),
          codes,
        ];
      });
      assert.deepEqual(asking, [
        storedMessages('asking'),
        ['i1'],
        'And then?',
        ['approval-requested false', 'approval-requested true', 'input-available false'],
        [],
      ]);

      await tab.load({ threadId: 'cut' });
      assert.deepEqual([(await tab.texts()).at(-1), await tab.codes()], ['Half', ['RUN_INTERRUPTED']]);
      await page.evaluate(() => agent.retry());
      const { state, forwardedProps } = requests.at(-1);
      assert.deepEqual(
        [await tab.texts(), state, forwardedProps],
        [[{ stops: [] }, 'Go on', 'Re Go on'], { days: 3 }, { mode: 'fast' }],
      );
    });

    const noQuota = persist === 'local' && 'only Chromium lets a test lower the quota of a database';
    const withQuota = unless({ firefox: noQuota, webkit: noQuota });
    test('a message that does not fit is reported once, and costs only its bulk', withQuota, async (t) => {
      const tab = await (await profile(t, {}))();
      if (persist === 'local') await limitQuota(tab.page);
      await (await tab.load({ persist })).say('one');
      await tab.page.evaluate(showChat);
      await tab.page.evaluate(() =>
        agent.send('two', { metadata: { bulk: Array.from({ length: 600_000 }, Math.random).join() } }).then(rest),
      );
      await driveChat(tab.page).see('too large');
      await tab.say('three');
      assert.deepEqual(await tab.codes(), ['STORAGE_FAILED']);
      assert.deepEqual(await (await tab.load({ persist })).texts(), [
        'one',
        'Re one',
        'two',
        'Re two',
        'three',
        'Re three',
      ]);
    });

    test("an agent's state and arguments that do not fit cost none of the user's words", withQuota, async (t) => {
      const tab = await (await profile(t, {}))();
      // The browser reads the quota when the database first opens.
      if (persist === 'local') await limitQuota(tab.page);
      await (await tab.load({ persist })).say('bulk');
      await tab.say('two');
      assert.deepEqual(new Set(await tab.codes()), new Set(['STORAGE_FAILED']));
      await tab.load({ persist });
      assert.deepEqual(
        [await tab.texts(), await tab.page.evaluate(() => agent.state), await tab.codes()],
        [['bulk', 'found', 'two', 'Re two'], { days: 3 }, []],
      );
    });
  });
}

test('a full quota is reported once, the chat goes on, and what was stored stays', async (t) => {
  const tab = await (await profile(t, { persist: 'tab' }))();
  await tab.say('one');
  await tab.page.evaluate(showChat);
  await tab.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        sessionStorage.setItem(`other ${size}`, 'x'.repeat(size));
      } catch {}
    }
  });
  await tab.say('two');
  await driveChat(tab.page).see('storage is full');
  await tab.say('three');
  assert.deepEqual([await tab.codes(), (await tab.texts()).at(-1)], [['STORAGE_FAILED'], 'Re three']);
  assert.deepEqual(await (await tab.load()).texts(), ['one', 'Re one']);
});

async function limitQuota(page) {
  const session = await page.createCDPSession();
  await session.send('Storage.overrideQuotaForOrigin', { origin: server.url, quotaSize: 1_000_000 });
}

test('a blocked or newer database is reported, and the chat goes on', async (t) => {
  const tab = await (await profile(t, {}))();
  await tab.page.evaluate(
    () =>
      new Promise(
        (resolve) => (indexedDB.open('agentic-elements', 2).onsuccess = ({ target }) => resolve(target.result.close())),
      ),
  );
  await (await tab.load({ persist: 'local' })).say('one');
  assert.deepEqual([await tab.texts(), await tab.codes()], [['one', 'Re one'], ['STORAGE_NEWER']]);
  await (await tab.load({ persist: 'local', blocked: true })).say('two');
  assert.deepEqual([await tab.texts(), await tab.codes()], [['two', 'Re two'], ['STORAGE_FAILED']]);
});

test('a tab closed in mid-write leaves the thread as it was before or after', async (t) => {
  const openTab = await profile(t, { persist: 'local' });
  const tab = await openTab();
  await tab.say('one');
  await tab.page.evaluate(() => {
    agent.messages = Array.from({ length: 2000 }, (_, at) => ({ id: `m${at}`, role: 'assistant', content: 'new' }));
  });
  await tab.page.close();
  const next = await openTab();
  assert.ok([2, 2000].includes((await next.texts()).length));
  assert.deepEqual(await next.codes(), []);
});

describe('two tabs', () => {
  async function twoTabs(t, opening) {
    const openTab = await profile(t, { persist: 'local' });
    const first = await openTab();
    payments = 0;
    await first.say(opening);
    return [first, await openTab()];
  }

  test("keep each other's messages and state", async (t) => {
    const [first, second] = await twoTabs(t, 'one');
    await first.page.evaluate(() => agent.setState({ days: 9 }));
    await first.say('two');
    await second.say('three');
    await first.load();
    assert.deepEqual(
      await first.texts(),
      ['one', 'two', 'three'].flatMap((words) => [words, `Re ${words}`]),
    );
    assert.deepEqual(await first.page.evaluate(() => agent.state), { days: 9 });
  });

  async function openedDuringRun(t) {
    const [first, second] = await twoTabs(t, 'one');
    await first.page.evaluate(async () => {
      void agent.send('slow');
      await until(() => agent.messages.at(-1).content === 'Half');
      await agent.thread.save();
    });
    await second.page.reload();
    await second.page.evaluate(() => agent.ready);
    assert.equal(await second.page.evaluate(() => agent.status), 'running');
    return [first, second];
  }

  test("one that opens during the other's run waits for it, and then shows the whole answer", async (t) => {
    const [, second] = await openedDuringRun(t);
    slowResponse.end(sse([{ type: 'TEXT_MESSAGE_CONTENT', messageId: 'slow', delta: ' and the rest' }, FINISHED]));
    await second.page.evaluate(() => until(() => agent.messages.at(-1)?.content === 'Half and the rest').then(rest));
    assert.deepEqual([await second.page.evaluate(() => agent.status), await second.codes()], ['idle', []]);
  });

  test('the rest of an answer does not bring back a thread that the other has cleared', async (t) => {
    const [first, second] = await openedDuringRun(t);
    await second.page.evaluate(() => agent.threads().then(({ clear }) => clear().then(rest)));
    slowResponse.end(sse([{ type: 'TEXT_MESSAGE_CONTENT', messageId: 'slow', delta: ' and the rest' }, FINISHED]));
    await first.page.evaluate(() => rest());
    assert.deepEqual(await first.records(), {});
    await first.say('two');
    assert.deepEqual(await (await second.load()).texts(), await first.texts());
  });

  test('one that waits offers a retry when the other closes', async (t) => {
    const [first, second] = await openedDuringRun(t);
    await first.page.close();
    await second.page.evaluate(() => until(() => agent.status === 'error'));
    assert.deepEqual(await second.codes(), ['RUN_INTERRUPTED']);
  });

  test('one that waits still sends and stores a new message', async (t) => {
    const [first, second] = await openedDuringRun(t);
    await second.say('two');
    await first.load();
    assert.deepEqual(await first.texts(), ['one', 'Re one', 'slow', 'Half', 'two', 'Re two']);
  });

  test('run an approved call once, though both approve at once', async (t) => {
    const tabs = await twoTabs(t, 'pay');
    await Promise.all(tabs.map((tab) => tab.approve()));
    assert.deepEqual(
      [payments, (await Promise.all(tabs.map((tab) => tab.codes()))).flat().includes('ALREADY_ANSWERED')],
      [1, true],
    );
    assert.deepEqual(await (await tabs[0].load()).texts(), ['pay', 'paid', 'Done']);
  });

  test('a message typed over a question that the other has answered follows that answer', async (t) => {
    const [first, second] = await twoTabs(t, 'pay');
    await first.approve();
    await second.say('hello');
    await second.page.evaluate(() => until(() => agent.messages.at(-1)?.content === 'Re hello'));
    assert.deepEqual(await second.texts(), ['pay', 'paid', 'Done', 'hello', 'Re hello']);
    assertValidHistory(requests.at(-1).messages);
  });
});

for (const persist of ['tab', 'local']) {
  test(`${persist}: a history that the page sets comes back in its own order, whatever its ids`, async (t) => {
    const tab = await (await profile(t, { persist }))();
    for (const ids of [
      ['z', 'm10', 'm9', 'a'],
      ['a', 'new', 'z', 'm9'],
    ]) {
      const messages = ids.map((id) => ({ id, role: 'user', content: id }));
      await tab.page.evaluate((given) => ((agent.messages = given), rest()), messages);
      await tab.load();
      assert.deepEqual(await tab.texts(), ids);
    }
  });
}
