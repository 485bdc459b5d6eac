import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KitError } from '../errors.js';
import { call, FINISHED, gate, interrupted, live, run, setUp, sse, STARTED, text } from './agent.harness.js';

const ASKS = interrupted(call('c', 'pay'), { id: 'i', reason: 'tool_call', toolCallId: 'c' });
const failure = () => new Response('Internal Server Error', { status: 500 });
const heldOpen = (body) => new Response(new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from(body)) }));

test('a run ends though its server keeps the connection open', { timeout: 20_000 }, async () => {
  const finished = setUp([heldOpen(sse(run(text('a', 'Hi'))))]);
  const failed = setUp([heldOpen(sse([STARTED, { type: 'RUN_ERROR', message: 'down' }]))]);
  const done = setUp([heldOpen(`${sse([{ type: 'start' }])}data: [DONE]\n\n`)], { protocol: 'ai-sdk' });
  await Promise.all([finished, failed, done].map(({ agent }) => agent.send('Go')));
  assert.deepEqual([finished.agent.status, failed.agent.error.message, done.agent.status], ['idle', 'down', 'idle']);
});

test('a second run in the stream may take its time', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const answer = live(text('a', 'One'), FINISHED);
  const { agent, lines, until } = setUp([answer]);
  const sent = agent.send('Go');
  await until(() => lines().length === 2);
  answer.write(STARTED, text('b', 'Two'));
  await until(() => lines().length === 3);
  t.mock.timers.tick(60_000);
  answer.finish(text('c', 'Three'));
  await sent;
  assert.deepEqual([agent.status, lines().length], ['idle', 4]);
});

const status = (code) => () => new Response('', { status: code });

for (const [name, ending] of Object.entries({
  'a cut stream': [STARTED],
  'a connection lost before the first byte': () => Promise.reject(new TypeError('Failed to fetch')),
  'a 500': failure,
  "a gateway's timeout": status(504),
  RUN_ERROR: [STARTED, { type: 'RUN_ERROR', message: 'down' }],
  'a malformed event': [STARTED, STARTED],
})) {
  test(`after ${name}, a retry asks again about an approved call that has no result`, async () => {
    const { agent, requests, view, settled } = setUp([ASKS, ending]);
    await agent.send('Pay');
    await agent.resume('i', { approved: true });
    await agent.retry();
    assert.deepEqual([agent.status, view('c').state, view('c').interrupted], ['waiting', 'approval-requested', true]);
    assert.equal(requests.length, 2);
    view('c').approve();
    await settled();
    assert.deepEqual([agent.status, requests[2].resume], ['idle', requests[1].resume]);
  });
}

test('a retry sends an approval again that the server refused to take', async () => {
  const { agent, requests } = setUp([ASKS, status(401), status(429)]);
  await agent.send('Pay');
  await agent.resume('i', { approved: true });
  await agent.retry();
  await agent.retry();
  assert.deepEqual([agent.status, requests[3].resume], ['idle', requests[1].resume]);
});

test('a refusal to rejoin a run does not pass for a refusal of its approval', async () => {
  let runs = 0;
  const transport = {
    async *run() {
      yield runs++ ? await gate().opened : ASKS;
    },
    resume() {
      return {
        [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new KitError('HTTP_ERROR', '', { status: 401 })) }),
      };
    },
  };
  const { agent, until } = setUp([], { transport, threadId: 'paying' });
  await agent.send('Pay');
  void agent.resume('i', { approved: true });
  await new Promise(setImmediate);
  agent.newThread();
  agent.threadId = 'paying';
  await until(() => agent.status === 'error');
  await agent.retry();
  assert.deepEqual([agent.status, runs], ['waiting', 2]);
});

test('a 500 suggests another protocol only until the endpoint has answered', async () => {
  const { agent } = setUp([failure, run(text('a', 'Hi')), failure]);
  await agent.send('One');
  assert.match(agent.error.message, /protocol="ai-sdk"/);
  await agent.retry();
  await agent.send('Two');
  assert.doesNotMatch(agent.error.message, /protocol/);
});

for (const [name, again] of Object.entries({
  regenerate: (agent) => agent.regenerate(),
  edit: (agent) => agent.edit(agent.messages[0].id, 'Pay less'),
})) {
  test(`${name} cancels an open interrupt, once`, async () => {
    const { agent, requests } = setUp([ASKS]);
    await agent.send('Pay');
    await again(agent);
    await agent.send('Thanks');
    assert.deepEqual(
      requests.map(({ resume }) => resume),
      [undefined, [{ interruptId: 'i', status: 'cancelled' }], undefined],
    );
  });
}

test('send settles after its own run, though a message that needs another was queued before it', async () => {
  const { agent, lines } = setUp([failure]);
  await Promise.all([agent.send('One'), agent.send('Two', { forwardedProps: { fast: true } })]);
  await agent.send('Three');
  assert.deepEqual([agent.status, lines().slice(-2)], ['idle', ['user: Three', 'assistant: ok']]);
});

test('an answer without a value is sent without a payload, since a null one is refused', async () => {
  const { agent, requests, view, settled } = setUp([ASKS]);
  await agent.send('Pay');
  view('c').respond();
  await settled();
  assert.deepEqual(requests[1].resume, [{ interruptId: 'i', status: 'resolved' }]);
});

/** A client on a store, and a way to open another on a copy of what the last one stored. */
function reloadable(answers) {
  const open = (saved, next) => {
    const store = { load: async () => saved, save: async (_, change) => void (saved = structuredClone(change)) };
    const client = setUp(next, { store, threadId: 't' });
    async function reload(later = []) {
      await client.agent.thread.save();
      const opened = open(saved, later);
      await opened.agent.ready;
      await opened.settled();
      return opened;
    }
    return { ...client, reload };
  };
  return open(undefined, answers);
}

for (const [name, ending] of Object.entries({
  'a cut stream': [STARTED, ...text('a', 'Half')],
  'a 413': status(413),
  RUN_ERROR: [STARTED, { type: 'RUN_ERROR', message: 'No credit.' }],
})) {
  test(`after ${name}, each reload names that cause`, async () => {
    const first = reloadable([ending]);
    await first.agent.send('Go');
    const { message, status: code } = first.agent.error;
    const second = await first.reload();
    for (const { agent } of [second, await second.reload()]) {
      assert.deepEqual([agent.error.message, agent.error.status], [`The last attempt failed. ${message}`, code]);
    }
  });
}

test('a reload during a retry does not name the failure before it', async () => {
  const first = reloadable([failure]);
  await first.agent.send('Go');
  const answer = live(text('a', 'Half'));
  const second = await first.reload([answer]);
  void second.agent.retry();
  await second.until(() => second.lines().length === 2);
  const third = await second.reload();
  answer.finish();
  assert.match(third.agent.error.message, /conversation was closed/);
});
