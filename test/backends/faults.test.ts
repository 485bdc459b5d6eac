import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { assertValidHistory } from '../../src/agent/agent.harness.js';
import { historyToSend } from '../../src/agent/extension/trim-history.js';
import { installSessionStorage } from '../storage/storage.harness.js';
import { BACKENDS } from './backends.harness.js';
import { Page } from './page.harness.js';

/** A server tool, a page tool and an approval. Each gives a call, its result and a text answer. */
const PROMPTS = ['weather', 'page', 'delete'];

/** Each gets the page and the response body, between two events. */
const FAULTS = {
  cut: (_, body) => body.error(new TypeError('terminated')),
  close: (_, body) => body.close(),
  stop: (page) => page.agent.stop(),
  reload: async (page) => {
    await page.agent.thread.save();
    await page.reload();
  },
  'reload before the stream is stored': (page) => page.reload(),
};

/** A `fetch` that hands over events one at a time, and calls `strike` at boundary number `at` of the conversation. */
function faultyFetch(at, strike) {
  let boundary = 0;
  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.headers.get('content-type')?.includes('event-stream')) return response;
    const frames = (await response.text()).split(/(?<=\n\n)/);
    async function pull(body) {
      if (boundary++ === at) return strike(body);
      if (frames.length) body.enqueue(new TextEncoder().encode(frames.shift()));
      else body.close();
    }
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), response);
  };
}

/** A `fetch` that loses answer number `at` whole, after the server has acted on its request. */
function losingFetch(at, strike) {
  let count = 0;
  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.headers.get('content-type')?.includes('event-stream') || count++ !== at) return response;
    await response.text();
    return strike();
  };
}

/** What the page gets in place of such an answer. */
const LOSSES = {
  'a dropped connection': () => Promise.reject(new TypeError('Failed to fetch')),
  "a gateway's timeout": () => new Response('', { status: 504 }),
};

/** Does what a person would until the agent is idle: retries a failure and approves a question. */
async function carryOn(page) {
  for (let round = 0; round < 10; round++) {
    const { agent } = page;
    await agent.ready;
    if (agent.status === 'error') void agent.retry();
    else if (agent.status === 'waiting') page.call[page.call.interrupted ? 'deny' : 'approve']();
    else if (agent.status === 'idle' && agent === page.agent) return;
    await Promise.race([page.settled(), agent.loop.turn?.done]);
  }
  assert.fail(`Stuck in ${page.agent.status}: ${page.agent.error?.message}`);
}

/** Holds the conversation with one fault in it. False if it has no such boundary. */
async function converse(server, prompt, fault, at) {
  let struck = false;
  let knewOfDeletion = false;
  const strike = (body) => {
    struck = true;
    knewOfDeletion = page.lines.includes('tool: deleted');
    return (FAULTS[fault] ?? LOSSES[fault])(page, body);
  };
  const page = new Page(server, {
    fetch: (fault in LOSSES ? losingFetch : faultyFetch)(at, strike),
    threadId: undefined,
  });
  const { threadId } = page.agent;
  page.options.threadId = threadId;
  server.script.deletions = 0;
  await page.agent.send(prompt);
  await carryOn(page);
  if (!struck) return false;
  await page.agent.send('last');

  const questions = [prompt, 'last'];
  const asked = page.lines.filter((line) => line.startsWith('user: ')).map((line) => line.slice('user: '.length));
  assert.deepEqual(asked, questions);
  assert.equal(page.lines.at(-1), 'assistant: Echo: last');
  assert.ok(page.handled.length <= 1, 'the page tool ran at most once');
  if (knewOfDeletion) assert.equal(server.script.deletions, 1);
  assert.ok(server.script.deletions <= 1, 'the server tool ran at most once');
  if (fault !== 'stop') assert.equal(page.lines.length, 6, `nothing is lost or doubled: ${page.lines.join(' | ')}`);
  assertSoundRequest(server, page.agent.messages, questions);
  return true;
}

function assertSoundRequest(server, history, questions) {
  // An AI SDK route has checked its history with the SDK's own validation by now.
  const { messages } = server.script.requests.at(-1);
  assert.equal(messages.filter(({ role }) => role === 'user').length, questions.length);
  assertValidHistory(server.protocol === 'ai-sdk' ? history : messages, (given) =>
    assert.equal(typeof JSON.parse(given), 'object'),
  );
  assert.equal(new Set(messages.map(({ id }) => id)).size, messages.length);
}

/** A page with `persist`, and the codes of the errors that each of its clients reports. */
function persistingPage(server, threadId = crypto.randomUUID()) {
  const page = new Page(server, { store: undefined, persist: 'tab', storageKey: 'ann', threadId });
  const codes = [];
  page.agent.observe(({ error }) => error && codes.push(error.code));
  async function say(prompt) {
    await page.agent.send(prompt);
    await carryOn(page);
    await page.agent.thread.save();
  }
  return { page, codes, say };
}

const questionsOf = (page) => page.lines.flatMap((line) => /^user: (.*)/.exec(line)?.[1] ?? []);

/** Opens the thread on what is stored, and sends a message. */
async function goOn(server, threadId, questions) {
  const { page, codes, say } = persistingPage(server, threadId);
  await carryOn(page);
  await say('last');
  assert.deepEqual(questionsOf(page), [...questions, 'last']);
  assert.equal(page.lines.at(-1), 'assistant: Echo: last');
  assertSoundRequest(server, historyToSend(page.agent.thread), questionsOf(page));
  return codes;
}

for (const [name, start] of Object.entries(BACKENDS)) {
  describe(name, { timeout: 120_000 }, () => {
    let server;
    before(async () => (server = await start()));
    after(() => server.close());

    for (const fault of Object.keys({ ...FAULTS, ...LOSSES })) {
      test(`${fault} ${fault in LOSSES ? 'in place of each answer' : 'at every event boundary'}`, async () => {
        for (const prompt of PROMPTS) {
          let at = 0;
          const located = (cause) => Promise.reject(new Error(`"${prompt}", boundary ${at}`, { cause }));
          while (await converse(server, prompt, fault, at).catch(located)) at++;
          assert.ok(at > (fault in LOSSES ? 0 : 10));
        }
      });
    }

    test('a store that is full for a turn is made good, and one that stays full keeps a sound thread', async () => {
      for (const staysFull of [false, true]) {
        const room = { characters: Infinity };
        installSessionStorage(room);
        const { page, codes, say } = persistingPage(server);
        server.script.deletions = 0;
        await say('weather');
        room.characters = 0;
        await say('delete');
        room.characters = Infinity;
        if (!staysFull) await say('page');
        assert.deepEqual(
          await goOn(server, page.agent.threadId, staysFull ? ['weather'] : ['weather', 'delete', 'page']),
          [],
        );
        assert.deepEqual([codes, server.script.deletions], [['STORAGE_FAILED'], 1]);
      }
    });

    test('a thread with any one record damaged goes on with a valid history', async () => {
      for (let at = 0, count = 1; at < count; at++) {
        const storage = installSessionStorage();
        const { page, say } = persistingPage(server);
        server.script.deletions = 0;
        await say('delete');
        const records = Object.entries(storage).filter(([key]) => !/current|order/.test(key));
        const [key, text] = records[at];
        count = records.length;
        storage[key] = text.slice(0, -1);
        const questions = JSON.parse(text).role === 'user' ? [] : ['delete'];
        assert.deepEqual(await goOn(server, page.agent.threadId, questions), ['STORAGE_DAMAGED'], key);
        assert.equal(server.script.deletions, 1);
      }
    });
  });
}
