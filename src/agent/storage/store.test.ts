import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mock, test } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import fc from 'fast-check';
import { fuzzOptions } from '../../../test/support/fuzz.js';
import { STORE_TIMEOUT_MS } from '../../limits.js';
import {
  assertValidHistory,
  call,
  FINISHED,
  gate,
  interrupted,
  linesOf,
  live,
  run,
  setUp,
  STARTED,
  text,
} from '../agent.harness.js';

const turn = (n) => [
  { id: `u${n}`, role: 'user', content: `Q${n}` },
  { id: `a${n}`, role: 'assistant', content: `A${n}` },
];

function memoryStore(threads = {}) {
  return {
    threads,
    load: async (id) => threads[id],
    save: mock.fn(async (id, { messages, state, pending }) => void (threads[id] = { messages, state, pending })),
  };
}

async function open(store, answers = [], options = {}) {
  const client = setUp(answers, { store, threadId: 't', ...options });
  await client.agent.ready;
  await client.settled();
  return client;
}

/** Opens the thread on a copy of what is stored now, as a reload would. */
async function reload({ agent }, answers?, options?) {
  await agent.thread.save();
  return open(memoryStore(structuredClone(agent.options.store.threads)), answers, options);
}

test('loads older pages on demand, and saves only what is new', async () => {
  const pages = {
    latest: { messages: turn(3), cursor: 'two' },
    two: { messages: turn(2), cursor: 'one' },
    one: { messages: turn(1), cursor: null },
  };
  const store = { ...memoryStore(), load: async (_, page) => pages[page?.before ?? 'latest'] };
  const { agent, lines } = await open(store);
  await Promise.all([agent.loadOlder(), agent.loadOlder()]);
  assert.deepEqual([lines().length, agent.hasOlder], [4, true]);
  await agent.loadOlder();
  assert.deepEqual([agent.messages, agent.hasOlder], [[1, 2, 3].flatMap(turn), false]);
  await agent.send('Q4');
  await agent.thread.save();
  const changes = store.save.mock.calls.map(({ arguments: [, change] }) => change);
  assert.deepEqual(
    new Set(changes.flatMap(({ changed }) => changed.map(({ id }) => id))),
    new Set(agent.messages.slice(6).map(({ id }) => id)),
  );
  assert.deepEqual(
    changes.flatMap(({ removed }) => removed),
    [],
  );
  assert.deepEqual((await (await agent.threads()).export('t')).messages, [1, 2, 3].flatMap(turn));
});

test("takes the AI SDK's UIMessage[], open approval included", async () => {
  const weather = {
    type: 'tool-weather',
    toolCallId: 'w',
    state: 'output-available',
    input: { city: 'Huế' },
    output: { c: 30 },
  };
  const booking = {
    type: 'tool-book',
    toolCallId: 'b',
    state: 'approval-requested',
    input: {},
    approval: { id: 'ask' },
  };
  const stored = [
    {
      id: 'u',
      role: 'user',
      parts: [
        { type: 'text', text: 'Plan' },
        { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AA' },
      ],
    },
    { id: 'a', role: 'assistant', parts: [weather, { type: 'step-start' }, { type: 'text', text: 'Warm.' }, booking] },
  ];
  const { agent, view, lines, codes } = await open({ load: async () => stored });
  assert.deepEqual(
    [agent.messages[0].content[1].type, view('w').output, view('b').state],
    ['image', { c: 30 }, 'approval-requested'],
  );
  assert.ok(lines().some((line) => line.includes('Warm.')));
  assert.deepEqual([agent.status, codes()], ['waiting', []]);
});

test('a message sent while history loads follows that history', async () => {
  const history = gate();
  const { agent, requests } = setUp([], { store: { load: () => history.opened } });
  const sent = agent.send('Q2');
  history.open(turn(1));
  await sent;
  assert.deepEqual(linesOf(requests[0].messages), ['user: Q1', 'assistant: A1', 'user: Q2']);
});

test('slow history does not land in the thread that the user has moved to', async () => {
  const [asked, slow] = [gate(), gate()];
  const load = (id) => (id === 'slow' ? (asked.open(), slow.opened) : Promise.resolve(turn(2)));
  const { agent } = setUp([], { store: { load }, threadId: 'slow' });
  const { ready } = agent;
  await asked.opened;
  agent.threadId = 'quick';
  await agent.ready;
  slow.open(turn(1));
  await ready;
  assert.deepEqual(agent.messages, turn(2));
});

test('a store that cannot load is reported and never overwritten', async () => {
  const store = { ...memoryStore(), load: () => Promise.reject(new Error('Down')) };
  const { agent, codes, lines } = await open(store);
  await agent.send('hi');
  assert.deepEqual([codes(), lines().length, store.save.mock.callCount()], [['STORAGE_FAILED'], 2, 0]);
});

test('a store that never answers does not hold up the chat', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const asked = gate();
  const { agent, codes, lines } = setUp([], { store: { load: () => new Promise(asked.open) } });
  const sent = agent.send('hi');
  await asked.opened;
  t.mock.timers.tick(STORE_TIMEOUT_MS);
  await sent;
  assert.deepEqual([codes(), lines().length], [['STORAGE_FAILED'], 2]);
});

test('failed writes are reported once, and a later one makes them good', async () => {
  const changed = [];
  let full = true;
  const save = async (_, change) => (full ? assert.fail('Full') : changed.push(...change.changed));
  const { agent, codes } = await open({ load: async () => [], save });
  await agent.send('one');
  await agent.thread.save();
  full = false;
  await agent.thread.save();
  assert.deepEqual([codes(), changed], [['STORAGE_FAILED'], agent.messages]);
});

function storeWithRoom(room) {
  const store = { ...memoryStore(), room };
  const { save } = store;
  store.save = async (id, change) => {
    if (JSON.stringify(change.messages).length > store.room) throw new DOMException('Full', 'QuotaExceededError');
    return save(id, change);
  };
  return store;
}
const withFile = (words, size) => [
  { type: 'text', text: words },
  { type: 'image', source: { type: 'data', mimeType: 'image/png', value: 'A'.repeat(size) } },
];

test('only the file that does not fit is left out of the store, and the agent still gets it', async () => {
  const store = storeWithRoom(500_000);
  const { agent, codes, requests } = await open(store);
  const [fitting, huge] = [withFile('Small', 200_000), withFile('Huge', 900_000)];
  agent.messages = [huge, fitting].map((content, at) => ({ id: `u${at}`, role: 'user', content }));
  await agent.send('Next');
  await agent.thread.save();
  assert.deepEqual(
    store.threads.t.messages.map(({ content }) => content),
    ['Huge\n\n[left out: too large to store]', fitting, 'Next', 'ok'],
  );
  assert.deepEqual([codes(), requests[0].messages[0].content], [['STORAGE_FAILED'], huge]);
});

test('a store with no room at all gets the whole message once it has some', async () => {
  const store = storeWithRoom(0);
  const { agent } = await open(store);
  await agent.send(withFile('Look', 200_000));
  await agent.thread.save();
  store.room = Infinity;
  await agent.thread.save();
  assert.deepEqual(store.threads.t.messages, agent.messages);
});

test('a stored message that outgrows the room keeps what was stored of it', async () => {
  const long = { id: 'a', role: 'assistant', content: 'x'.repeat(300_000) };
  const store = storeWithRoom(400_000);
  store.threads.t = { messages: [long] };
  const { agent } = await open(store);
  agent.messages = [{ ...long, content: long.content.repeat(2) }, ...turn(2)];
  await agent.thread.save();
  assert.deepEqual(store.threads.t.messages, [long, ...turn(2)]);
});

test('a long answer is saved a few times, not at every delta', async () => {
  const store = memoryStore();
  const transport = {
    async *run() {
      yield* run(text('a', ...Array(2000).fill('x')));
    },
  };
  const { agent } = await open(store, [], { transport });
  await agent.send('hi');
  await agent.thread.save();
  assert.ok(store.save.mock.callCount() < 20);
  assert.equal(store.threads.t.messages[1].content.length, 2000);
});

test('a reload brings back an interrupt', async () => {
  const before = await open(memoryStore(), [interrupted([], { id: 'i', reason: 'input' })]);
  await before.agent.send('go');
  const { agent, requests } = await reload(before);
  assert.equal(agent.status, 'waiting');
  await agent.resume('i', 'yes');
  assert.deepEqual(requests[0].resume, [{ interruptId: 'i', status: 'resolved', payload: 'yes' }]);
});

for (const [choice, runs] of [
  ['approve', 1],
  ['deny', 0],
]) {
  test(`a reload during a handler asks first, and takes ${choice}`, async () => {
    const begun = gate();
    const before = await open(memoryStore(), [run(call('c', 'pay'))]);
    before.agent.addTool({ name: 'pay', handler: () => new Promise(begun.open) });
    void before.agent.send('go');
    await begun.opened;
    const { agent, settled, requests } = await reload(before);
    const handler = mock.fn();
    agent.addTool({ name: 'pay', handler });
    const props = await agent.toolCall('c');
    assert.deepEqual([agent.status, props.interrupted], ['waiting', true]);
    props[choice]();
    await settled();
    assert.equal(handler.mock.callCount(), runs);
    assertValidHistory(requests[0].messages);
  });
}

test('the agent is told which cancelled calls may have taken effect', async () => {
  const begun = gate();
  const before = await open(memoryStore(), [run(call('c', 'pay'), call('d', 'ask'))]);
  before.agent.addTool({ name: 'pay', handler: () => new Promise(begun.open) });
  before.agent.addTool({ name: 'ask', needsApproval: true, handler: () => {} });
  void before.agent.send('go');
  await begun.opened;
  await before.until(() => before.agent.thread.calls.get('d') === 'approval');
  const after = await reload(before);
  before.agent.stop();
  for (const { agent, requests } of [before, after]) {
    await agent.send('Did it work?');
    const results = requests.at(-1).messages.filter(({ role }) => role === 'tool');
    assert.deepEqual(
      results.map(({ toolCallId, content }) => [toolCallId, content.includes('may or may not have taken effect')]),
      [
        ['c', true],
        ['d', false],
      ],
    );
  }
});

test('a result that comes after the user has left is stored with its own thread', async () => {
  const [begun, work] = [gate(), gate()];
  const store = memoryStore();
  const { agent } = await open(store, [run(call('c', 'pay'))]);
  agent.addTool({ name: 'pay', handler: () => (begun.open(), work.opened) });
  void agent.send('go');
  await begun.opened;
  agent.newThread();
  work.open('paid');
  await agent.send('hello');
  assert.deepEqual([linesOf(store.threads.t.messages).at(-1), agent.messages.length], ['tool: paid', 2]);
});

async function cutInMidAnswer() {
  const client = await open(memoryStore({ t: turn(1) }), [live(text('a2', 'Half').slice(0, 2))]);
  void client.agent.send('Q2');
  await client.until(() => client.lines().includes('assistant: Half'));
  await client.agent.thread.save();
  const stored = structuredClone(client.agent.options.store.threads);
  client.agent.stop();
  return memoryStore(stored);
}

test('a reload in mid-answer keeps the text, marks it and offers a retry', async () => {
  const { agent, lines } = await open(await cutInMidAnswer());
  assert.deepEqual(
    [agent.error.code, lines().at(-1), [...agent.thread.incomplete]],
    ['RUN_INTERRUPTED', 'assistant: Half', ['a2']],
  );
  await agent.retry();
  assert.deepEqual(lines().slice(2), ['user: Q2', 'assistant: ok']);
});

const replaying = (method, events) => ({
  transport: {
    async *[method](_, { transcript }) {
      yield* events(transcript);
    },
  },
});
const WHOLE = ['user: Q1', 'assistant: A1', 'user: Q2', 'assistant: Half and whole'];

test('a resumed or replayed stream neither copies nor extends earlier answers', async () => {
  const answer = text('a2', 'Half', ' and whole');
  const resumed = replaying('resume', () => run(answer));
  const replayed = replaying('connect', ([first, , second]) => [
    { ...STARTED, input: { messages: [first] } },
    ...text('a1', 'A1'),
    FINISHED,
    { ...STARTED, input: { messages: [second] } },
    ...answer,
    FINISHED,
  ]);
  for (const options of [resumed, replayed])
    assert.deepEqual((await open(await cutInMidAnswer(), [], options)).lines(), WHOLE);
  const fromServer = { load: async () => [...turn(1), turn(2)[0]] };
  assert.deepEqual((await open(fromServer, [], resumed)).lines(), WHOLE);
  assert.equal((await open(fromServer)).agent.status, 'idle');
});

test('a replay that breaks loses no stored message', async () => {
  const store = await cutInMidAnswer();
  const broken = replaying('connect', ([first]) => [
    { ...STARTED, input: { messages: [first] } },
    ...text('a1', 'A').slice(0, 2),
  ]);
  const { agent, lines } = await open(store, [], broken);
  await agent.thread.save();
  assert.deepEqual(
    [agent.status, lines(), linesOf(store.threads.t.messages)],
    ['error', WHOLE.slice(0, 3), WHOLE.slice(0, 3)],
  );
});

test('persist without a storage key stores nothing and says why', async () => {
  const { agent, errors } = await open(undefined, [], { persist: 'LOCAL' });
  await agent.send('hi');
  assert.deepEqual([errors.map(({ code }) => code), agent.status], [['STORAGE_KEY_MISSING'], 'idle']);
});

test('of two clients that answer one interrupt, only the first reaches the agent', async () => {
  const shared = memoryStore();
  const save = async (id, change) => {
    await new Promise(setImmediate);
    return change.answers && change.answers !== shared.threads[id].pending.revision ? 'stale' : shared.save(id, change);
  };
  const first = await open({ ...shared, save }, [interrupted([], { id: 'i', reason: 'input' })]);
  await first.agent.send('go');
  await first.agent.thread.save();
  const second = await open({ ...shared, save });
  await first.agent.resume('i', 'yes');
  await first.agent.thread.save();
  await second.agent.resume('i', 'no');
  await second.agent.ready;
  assert.deepEqual([second.requests, second.codes(), second.lines()], [[], ['ALREADY_ANSWERED'], first.lines()]);
});

test('a result whose call was lost to damage is not sent, and a call whose result was lost gets one', async () => {
  const toolCalls = [{ id: 'd', type: 'function', function: { name: 'find', arguments: '{}' } }];
  const messages = [
    turn(1)[0],
    null,
    { id: 'r', role: 'tool', toolCallId: 'c', content: 'x' },
    { id: 'a', role: 'assistant', toolCalls },
    null,
  ];
  const { agent, requests, codes } = await open(memoryStore({ t: { messages } }));
  await agent.send('Q2');
  assertValidHistory(requests[0].messages);
  assert.deepEqual(codes(), ['STORAGE_DAMAGED']);
});

test('one damaged UIMessage costs no other', async () => {
  const said = (id, role, parts) => ({ id, role, parts });
  const words = [{ type: 'text', text: 'Hi' }];
  const stored = [
    said('u', 'user', words),
    said('a', 'assistant', [null]),
    said('v', 'user', [null]),
    said('b', 'assistant', words),
  ];
  const { lines, codes } = await open({ load: async () => stored });
  assert.deepEqual([lines(), codes()], [['user: Hi', 'assistant: Hi'], ['STORAGE_DAMAGED']]);
});

test('a store that gives no list of messages is told so, and is not overwritten', async () => {
  for (const given of ['[]', { data: turn(1) }, { messages: {} }]) {
    const store = memoryStore({ t: given });
    const { agent, errors } = await open(store);
    await agent.send('Q');
    assert.match(errors[0].message, /load must give an array of messages/);
    assert.equal(store.save.mock.callCount(), 0);
  }
});

test('with any one value of a stored thread damaged, it opens and takes a message', async () => {
  const records = JSON.parse(readFileSync('test/storage/format-1.json', 'utf8'));
  const threads = Object.values(records)
    .filter(({ version }) => version)
    .map(({ id, pending }) => ({
      pending,
      messages: Object.keys(records).flatMap((key) => (key.includes(`"${id}","message"`) ? records[key] : [])),
    }));
  const placesIn = (value) =>
    Object.entries(value).flatMap(([key, child]) => [
      [value, key],
      ...(child && typeof child === 'object' ? placesIn(child) : []),
    ]);
  const opens = async (whole, at, junk) => {
    const thread = structuredClone(whole);
    const places = placesIn(thread);
    const [holder, key] = places[at % places.length];
    holder[key] = junk;
    const { agent, requests, codes, lines } = await open(memoryStore({ t: thread }));
    await agent.send('Next');
    assert.deepEqual([agent.status, lines().slice(-2)], ['idle', ['user: Next', 'assistant: ok']]);
    assert.deepEqual(
      codes().filter((code) => !/^(STORAGE_|RUN_INTERRUPTED)/.test(code)),
      [],
    );
    for (const body of requests) RunAgentInputSchema.parse(body);
    assertValidHistory(requests.at(-1).messages, String);
  };
  const junk = fc.constantFrom(null, undefined, 7, 'x', [], [null], {});
  await fc.assert(fc.asyncProperty(fc.constantFrom(...threads), fc.noBias(fc.nat(999)), junk, opens), fuzzOptions(200));
});
