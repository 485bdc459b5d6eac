import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MAX_LEFT_THREADS } from '../limits.js';
import {
  assertValidHistory,
  call,
  FINISHED,
  linesOf,
  live,
  result,
  run,
  setUp,
  STARTED,
  text,
} from './agent.harness.js';

const PHOTO = { type: 'image', source: { type: 'data', value: 'A'.repeat(1000), mimeType: 'image/png' } };
const withPhoto = (words) => [{ type: 'text', text: words }, PHOTO];

test('sends a whole AG-UI request, without activities', async () => {
  const activity = { type: 'ACTIVITY_SNAPSHOT', messageId: 'x', activityType: 'plan', content: {} };
  const options = { threadId: 't', credentials: 'include', headers: { 'x-app': 'shop' }, forwardedProps: { a: 1 } };
  const { agent, requests, inits, notices } = setUp([run(activity)], options);
  await agent.send('one');
  await agent.send('two', { forwardedProps: { b: 2 }, metadata: { from: 'widget' } });
  const { runId, messages, ...rest } = requests[1];
  assert.deepEqual(rest, {
    threadId: 't',
    protocolVersion: '1.0',
    tools: [],
    context: [],
    state: {},
    forwardedProps: { a: 1, b: 2 },
  });
  assert.notEqual(runId, requests[0].runId);
  assert.deepEqual([linesOf(messages), messages[1].metadata], [['user: one', 'user: two'], { from: 'widget' }]);
  assert.deepEqual(Object.fromEntries(inits[0].headers), {
    accept: 'text/event-stream',
    'content-type': 'application/json',
    'x-app': 'shop',
  });
  assert.deepEqual([inits[0].method, inits[0].credentials], ['POST', 'include']);
  assert.equal(notices.find(({ type }) => type === 'request').body, inits[0].body);
});

test('reads headers, context and endpoint afresh for each request, follow-ups included', async () => {
  let count = 0;
  const { agent, requests, inits } = setUp([run(call('c', 'move'))], { headers: async () => ({ token: `t${count}` }) });
  agent.addContext({ description: 'Count', value: () => ({ count }) });
  agent.addContext({ description: 'Gone', value: 'x' })();
  agent.addTool({ name: 'move', handler: () => agent.configure({ endpoint: `/agent${++count}` }) });
  await agent.send('go');
  assert.deepEqual(
    inits.map(({ url, headers }) => `${url} ${headers.get('token')}`),
    ['/agent t0', '/agent1 t1'],
  );
  assert.deepEqual(requests[1].context, [{ description: 'Count', value: '{"count":1}' }]);
});

test('lets hooks add to a request and prepareBody rewrite it', async () => {
  const { agent, requests } = setUp([], { prepareBody: async ({ forwardedProps }) => ({ wrapped: forwardedProps }) });
  agent.addRequestHook(async (input) => (input.forwardedProps.page = 'cart'));
  await agent.send('go');
  assert.deepEqual(requests, [{ wrapped: { page: 'cart' } }]);
});

test("names the page's own failure, and keeps the message", async () => {
  const fail = () => Promise.reject(new Error('Signed out'));
  const [headers, context] = [setUp([], { headers: fail }), setUp()];
  context.agent.addContext({ description: 'Cart', value: fail });
  for (const { agent, lines } of [headers, context]) {
    await agent.send('hi');
    assert.deepEqual([agent.error.code, lines()], ['REQUEST_FAILED', ['user: hi']]);
  }
  assert.match(context.agent.error.message, /"Cart".*Signed out/);
});

test('takes a protocol in any letter case, and lists the right ones for a wrong one', async () => {
  const { agent } = setUp([], { protocol: 'AG-UI' });
  await agent.send('hi');
  assert.equal(agent.status, 'idle');
  agent.configure({ protocol: 'grpc' });
  await agent.send('hi');
  assert.match(agent.error.message, /ag-ui, copilotkit, ai-sdk/);
});

test('a transport is one generator, and a stop does not wait for it', async () => {
  const transport = {
    async *run() {
      yield* [STARTED, ...text('a', 'Half')];
      await new Promise(() => {});
    },
  };
  const { agent, until, lines, notices } = setUp([], { transport });
  const sent = agent.send('hi');
  await until(() => lines().includes('assistant: Half'));
  agent.stop();
  await sent;
  assert.equal(notices.findLast(({ type }) => type === 'run-end').outcome, 'cancelled');
});

test('reports the result and usage of a run', async () => {
  const usage = [{ inputTokens: 3 }];
  const { agent, notices } = setUp([[STARTED, { ...FINISHED, result: 7, usage, outcome: null }]]);
  await agent.send('hi');
  const end = notices.find(({ type }) => type === 'run-end');
  assert.deepEqual([end.outcome, end.result, end.usage], ['success', 7, usage]);
});

test('queues messages sent during a run, and lets one be withdrawn', async () => {
  const answer = live(text('a', 'First'));
  const { agent, lines, requests } = setUp([answer]);
  const sent = ['one', 'two', 'oops', 'three', ' '].map((words) => agent.send(words));
  agent.withdraw(agent.queue[1].id);
  assert.deepEqual(
    agent.queue.map(({ content }) => content),
    ['two', 'three'],
  );
  answer.finish();
  await sent[1];
  assert.deepEqual(lines(), ['user: one', 'assistant: First', 'user: two', 'user: three', 'assistant: ok']);
  assert.equal(requests.length, 2);
});

test('a queued message outlasts a failure and follows the retry', async () => {
  const { agent, lines, settled } = setUp([[STARTED]]);
  await Promise.all([agent.send('one'), agent.send('two')]);
  assert.deepEqual([agent.status, agent.queue.length], ['error', 1]);
  await agent.retry();
  await settled();
  assert.deepEqual(lines(), ['user: one', 'assistant: ok', 'user: two', 'assistant: ok']);
});

test('a listener may send or stop at any notice', async () => {
  for (const act of [(agent) => void agent.send('more'), (agent) => agent.stop()]) {
    for (let at = 0, acted = true; acted; at++) {
      const { agent, settled, codes, requests, lines } = setUp([run(text('a', 'x'), call('c', 'act'))]);
      let count = 0;
      acted = false;
      agent.addTool({ name: 'act', handler: () => 'done' });
      const stop = agent.observe(() => count++ === at && ((acted = true), act(agent)));
      await agent.send('go');
      await settled();
      stop();
      await agent.send('last');
      assert.deepEqual([agent.status, codes(), lines().includes('user: last')], ['idle', [], true], `at notice ${at}`);
      for (const { messages } of requests) assertValidHistory(messages);
    }
  }
});

test('regenerates and edits without a duplicate', async () => {
  const { agent, lines, requests } = setUp([run(text('a', 'A')), run(text('b', 'B'))]);
  await agent.send('one');
  await agent.send('two');
  await agent.regenerate();
  assert.deepEqual(requests[2].messages, requests[1].messages);
  assert.deepEqual(lines(), ['user: one', 'assistant: A', 'user: two', 'assistant: ok']);
  await agent.edit(agent.messages[0].id, 'uno');
  assert.deepEqual(lines(), ['user: uno', 'assistant: ok']);
});

test('trims history at a user message, so no call loses its result', async () => {
  const turn = (n) => run(call(`c${n}`, 'server'), result(`c${n}`, 'x'), text(`a${n}`, 'y'));
  for (let maxHistory = 0; maxHistory < 10; maxHistory++) {
    const { agent, requests } = setUp([turn(1), turn(2)], { maxHistory });
    agent.messages = [{ id: 's', role: 'system', content: 'Be kind' }];
    for (const words of ['one', 'two', 'three']) await agent.send(words);
    const { messages } = requests[2];
    assertValidHistory(messages);
    assert.deepEqual([messages[0].id, messages.length], ['s', maxHistory < 5 ? 2 : maxHistory < 9 ? 6 : 10]);
  }
});

test('leaves old attachments out of the request only', async () => {
  const { agent, requests } = setUp([], { keepAttachments: 1 });
  await agent.send(withPhoto('one'));
  await agent.send(withPhoto('two'));
  assert.deepEqual(
    [0, 2].map((at) => requests[1].messages[at].content[1].type),
    ['text', 'image'],
  );
  assert.deepEqual(agent.messages[0].content, withPhoto('one'));
});

test('goes on after a 413 without the oversized part', async () => {
  const { agent, requests } = setUp([new Response('', { status: 413 })]);
  await agent.send(withPhoto('Look'));
  await agent.retry({ leaveOutLargest: true });
  await agent.send('And now?');
  for (const { messages } of requests.slice(1)) assert.equal(linesOf(messages)[0], 'user: Look\n[attachment left out]');
});

test('a side request stays out of the transcript and the status', async () => {
  const { agent, notices } = setUp([
    [STARTED, ...text('a', 'x'), { ...FINISHED, result: 7 }],
    [{ type: 'RUN_ERROR', message: 'No' }],
  ]);
  assert.equal(await agent.request({ forwardedProps: { ask: 1 } }), 7);
  await assert.rejects(agent.request({}), /No/);
  assert.deepEqual(
    notices.filter(({ type }) => type === 'status' || type === 'messages'),
    [],
  );
});

test('another thread id switches conversation, and the latest come back', async () => {
  const { agent, lines } = setUp([], { threadId: '0' });
  for (let n = 0; n <= MAX_LEFT_THREADS + 1; n++) {
    agent.configure({ threadId: String(n) });
    assert.deepEqual(lines(), []);
    await agent.send(`in ${n}`);
  }
  agent.threadId = '1';
  assert.deepEqual(lines(), ['user: in 1', 'assistant: ok']);
  agent.threadId = '0';
  assert.deepEqual(lines(), []);
  agent.configure({ storageKey: 'someone else', threadId: '5' });
  assert.deepEqual(lines(), []);
});

test('fresh but equal values reset nothing, and proxies are copied', async () => {
  const load = async () => [];
  const answer = live(text('a', 'x'));
  const { agent, until, lines } = setUp([answer], { store: { load }, threadId: 't' });
  const sent = agent.send(new Proxy(withPhoto('hi'), {}));
  await until(() => lines().includes('assistant: x'));
  agent.configure({ store: { load }, threadId: 't', headers: {} });
  agent.messages = structuredClone(agent.messages);
  assert.equal(agent.status, 'running');
  answer.finish();
  await sent;
});

test('subscribers hear their topics, and each status once', async () => {
  const { agent } = setUp([
    run({ type: 'STEP_STARTED', stepName: 's' }, text('a', 'x'), { type: 'STATE_SNAPSHOT', snapshot: 1 }),
  ]);
  const heard = [];
  agent.subscribe(({ status }) => heard.push(status), { on: ['status'] });
  agent.subscribe(({ state }) => heard.push(state), { on: ['state'] });
  agent.subscribe(() => heard.push('undone'))();
  await agent.send('hi');
  assert.deepEqual(heard, ['running', 1, 'idle']);
});

test('a throttled subscriber hears the first and last change, and the end of a run at once', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const [start, ...deltas] = text('a', '1', '2', '3', '4');
  const answer = live(start, deltas.slice(0, 2));
  const { agent, until, lines } = setUp([answer]);
  const heard = [];
  agent.subscribe(() => heard.push(lines().at(-1)), { on: ['messages'], throttleMs: 150 });
  const sent = agent.send('hi');
  await until(() => lines().includes('assistant: 12'));
  answer.write(deltas[2]);
  await until(() => lines().includes('assistant: 123'));
  assert.deepEqual(heard, ['user: hi', 'assistant: 12']);
  t.mock.timers.tick(150);
  answer.finish(deltas.slice(3));
  await sent;
  assert.deepEqual(heard.slice(2), ['assistant: 123', 'assistant: 1234']);
});

test('a throttled listener that throws is reported', async (t) => {
  t.mock.method(console, 'error', () => {});
  const { agent, codes, until } = setUp();
  agent.subscribe(() => assert.fail('Broken'), { throttleMs: 10 });
  agent.setState({ count: 1 });
  await until(() => codes().includes('LISTENER_FAILED'));
});

test('a listener that throws is reported, and the run and other listeners go on', async (t) => {
  t.mock.method(console, 'error', () => {});
  const { agent, codes, lines } = setUp();
  let heard = 0;
  agent.observe(() => assert.fail('Broken'));
  agent.subscribe(() => assert.fail('Broken'));
  agent.subscribe(() => heard++, { on: ['status'] });
  await agent.send('hi');
  assert.deepEqual(
    [agent.status, lines().at(-1), heard, [...new Set(codes())]],
    ['idle', 'assistant: ok', 2, ['LISTENER_FAILED']],
  );
});

test('a delta touches its own message and no other', async () => {
  const answer = live(text('a', 'x').slice(0, 2));
  const { agent, until, lines, notices } = setUp([answer]);
  agent.messages = Array.from({ length: 1000 }, (_, n) => ({ id: `m${n}`, role: 'user', content: 'old' }));
  const sent = agent.send('hi');
  await until(() => agent.thread.transcript.get('a')?.content);
  const before = agent.messages;
  notices.length = 0;
  answer.write(text('a', 'y')[1]);
  await until(() => lines().at(-1) === 'assistant: xy');
  assert.deepEqual(
    notices.map(({ type, id }) => [type, id]),
    [
      ['event', undefined],
      ['messages', 'a'],
    ],
  );
  assert.deepEqual(
    before.filter((message, at) => message !== agent.messages[at]).map(({ content }) => content),
    ['x'],
  );
  answer.finish();
  await sent;
});

test('a snapshot of a trimmed history erases nothing that was left out of the request', async () => {
  const echo = ({ messages }) => run({ type: 'MESSAGES_SNAPSHOT', messages });
  const { agent, requests } = setUp([echo], { maxHistory: 3, keepAttachments: 1 });
  const image = { type: 'image', source: { type: 'data', value: 'AAAA', mimeType: 'image/png' } };
  const history = [1, 2].flatMap((n) => [
    { id: `u${n}`, role: 'user', content: [image] },
    { id: `a${n}`, role: 'assistant', content: 'Seen' },
  ]);
  agent.messages = history;
  await agent.send('And now?');
  assert.equal(requests[0].messages.length, 3);
  assert.deepEqual(agent.messages.slice(0, -1), history);
});
