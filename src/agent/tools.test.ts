import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import * as z from 'zod';
import * as mini from 'zod/mini';
import {
  assertValidHistory,
  call,
  FINISHED,
  gate,
  interrupted,
  live,
  result,
  run,
  setUp,
  STARTED,
  text,
} from './agent.harness.js';
import { toolViewOf } from './tool-props.js';

const CITY = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
const resultsOf = ({ messages }) => messages.filter(({ role }) => role === 'tool');

function withTool(tool, answers = [run(call('c', 'act'))], options?) {
  const client = setUp(answers, options);
  const handler = mock.fn(tool.handler ?? (() => 'done'));
  client.agent.addTool({ name: 'act', ...tool, handler });
  return { ...client, handled: () => handler.mock.calls.map(({ arguments: [input] }) => input) };
}

for (const [kind, parameters] of Object.entries({
  'JSON Schema': CITY,
  zod: z.object({ city: z.string() }),
  'zod/mini': mini.object({ city: mini.string() }),
})) {
  test(`describes and checks arguments with ${kind}`, async () => {
    const calls = run(call('good', 'act', '{"city":"Huế"}', 'a'), call('bad', 'act', '{"city":5}', 'a'));
    const { agent, requests, handled, view } = withTool({ description: 'Acts', parameters }, [calls]);
    await agent.send('go');
    assert.deepEqual(requests[0].tools, [{ name: 'act', description: 'Acts', parameters: CITY }]);
    assert.deepEqual(handled(), [{ city: 'Huế' }]);
    assert.equal(view('bad').state, 'output-error');
    assert.match(view('bad').error, /\/city/);
  });
}

test('runs three calls side by side, matches results by id and continues once', async () => {
  const all = gate();
  let started = 0;
  const handler = async ({ n }) => {
    if (++started === 3) all.open();
    await all.opened;
    return n === 1 ? 'as it is' : { n };
  };
  const { agent, requests } = withTool({ handler }, [run(...[1, 2, 3].map((n) => call(`c${n}`, 'act', `{"n":${n}}`)))]);
  await agent.send('go');
  assert.equal(requests.length, 2);
  assertValidHistory(requests[1].messages);
  assert.deepEqual(
    resultsOf(requests[1]).map(({ toolCallId, content }) => [toolCallId, content]),
    [
      ['c1', 'as it is'],
      ['c2', '{"n":2}'],
      ['c3', '{"n":3}'],
    ],
  );
});

test('takes empty arguments as {} and never runs broken ones', async () => {
  const { agent, requests, handled } = withTool({}, [run(call('empty', 'act', ''), call('cut', 'act', '{"city":"Hu'))]);
  await agent.send('go');
  assert.deepEqual(handled(), [{}]);
  assertValidHistory(requests[1].messages);
  assert.match(resultsOf(requests[1])[1].error, /not valid JSON/);
});

test('answers a call to a tool that nobody provides', async () => {
  const { agent, requests } = setUp([run(call('c', 'ghost'))]);
  await agent.send('go');
  assert.match(resultsOf(requests[1])[0].error, /no tool "ghost"/);
});

const circular = {};
circular.self = circular;
for (const [name, handler, wording] of [
  ['throws', () => Promise.reject(new Error('No stock')), /No stock/],
  ['returns a cycle', () => circular, /cannot be sent as JSON/],
  ['returns a BigInt', () => 1n, /cannot be sent as JSON/],
  ['returns a Response', () => new Response('ok'), /The tool ran.*Response/],
  ['forgets an await', () => ({ order: Promise.resolve() }), /"order" is of the type Promise/],
  ['returns a function', () => () => 1, /type Function/],
  ['rejects with a plain object', () => Promise.reject({ message: 'No stock' }), /No stock/],
  ['rejects with what has no text', () => Promise.reject(Object.create(null)), /The tool failed/],
]) {
  test(`tells the agent when a handler ${name}`, async () => {
    const { agent, requests } = withTool({ handler });
    await agent.send('go');
    assert.match(resultsOf(requests[1])[0].error, wording);
    assert.equal(agent.status, 'idle');
  });
}

test("sends what a Map, a Set or an Error holds, in a result and in the page's context", async () => {
  const value = { stock: new Map([['tea', new Set([1])]]), last: new RangeError('Low') };
  const { agent, requests } = withTool({ handler: () => value });
  agent.addContext({ description: 'Stock', value });
  await agent.send('go');
  const text = '{"stock":{"tea":[1]},"last":{"name":"RangeError","message":"Low"}}';
  assert.deepEqual([resultsOf(requests[1])[0].content, requests[0].context[0].value], [text, text]);
});

test('shows partial input, then preliminary output, then the result', async () => {
  const answer = live({ type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'act' });
  const next = gate();
  async function* handler() {
    yield { step: 'loading' };
    await next.opened;
    yield { step: 'done' };
  }
  const { agent, view, until, requests } = withTool({ handler }, [answer]);
  const sent = agent.send('go');
  answer.write({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"city":"Hu' });
  await until(() => view('c')?.input.city);
  assert.deepEqual([view('c').state, view('c').input], ['input-streaming', { city: 'Hu' }]);
  answer.finish({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: 'ế"}' });
  await until(() => view('c').preliminary);
  assert.deepEqual([view('c').state, view('c').output], ['output-available', { step: 'loading' }]);
  next.open();
  await sent;
  assert.deepEqual(
    [view('c').preliminary, resultsOf(requests[1]).map(({ content }) => content)],
    [false, ['{"step":"done"}']],
  );
});

test('a stop in mid-arguments runs nothing and leaves a valid history', async () => {
  const { agent, view, until, requests, handled } = withTool({}, [live(call('c', 'act', '{"city":"Hu').slice(0, 2))]);
  void agent.send('go');
  await until(() => view('c')?.input.city);
  agent.stop();
  await agent.send('never mind');
  assert.deepEqual(handled(), []);
  assertValidHistory(requests[1].messages);
});

test('a stop aborts a handler, whose late result is dropped', async () => {
  const [begun, ended] = [gate(), gate()];
  const handler = (_, { signal }) => {
    signal.addEventListener('abort', () => ended.open('late'));
    begun.open();
    return ended.opened;
  };
  const { agent, requests } = withTool({ handler });
  void agent.send('go');
  await begun.opened;
  agent.stop();
  await ended.opened;
  await agent.send('next');
  assert.match(resultsOf(requests[1])[0].content, /stopped/);
  assert.equal(requests.length, 2);
});

test('a call that a failed run left open is shown as failed, and goes on retry', async () => {
  const cut = [STARTED, ...call('c2', 'act', '{', 'a').slice(0, 2)];
  const { agent, view, requests, handled } = withTool({}, [run(call('c1', 'act', '{}', 'a')), cut]);
  await agent.send('go');
  assert.equal(view('c2').state, 'output-error');
  await agent.retry();
  assert.deepEqual(requests[2].messages, requests[1].messages);
  assert.equal(handled().length, 1);
});

test('a retry keeps a result that a snapshot gave a new id', async () => {
  const renamed = ({ messages }) => [
    STARTED,
    {
      type: 'MESSAGES_SNAPSHOT',
      messages: messages.map((each) => (each.role === 'tool' ? { ...each, id: 'new' } : each)),
    },
  ];
  const { agent, lines } = withTool({}, [run(call('c', 'act')), renamed]);
  await agent.send('go');
  await agent.retry();
  assert.deepEqual(lines(), ['user: go', 'assistant: [c]', 'tool: done', 'assistant: ok']);
});

test('a replayed call does not run again, but its id in a later turn is a new call', async () => {
  const again = run(call('c', 'act'));
  const { agent, handled, requests } = withTool({}, [again, again, again]);
  await agent.send('one');
  assert.equal(handled().length, 1);
  await agent.send('two');
  assert.equal(handled().length, 2);
  assertValidHistory(requests.at(-1).messages);
});

test('runs a call that only a snapshot announces', async () => {
  const toolCalls = [{ id: 'c', type: 'function', function: { name: 'act', arguments: '{}' } }];
  const snapshot = ({ messages }) =>
    run({ type: 'MESSAGES_SNAPSHOT', messages: [...messages, { id: 'a', role: 'assistant', toolCalls }] });
  const { agent, handled } = withTool({}, [snapshot]);
  await agent.send('go');
  assert.equal(handled().length, 1);
});

test('leaves alone a call that the server answered or did not list', async () => {
  const outcome = { type: 'success', pendingToolCallIds: ['done', 'mine'] };
  const events = [
    STARTED,
    ...call('done', 'act'),
    result('done', 'x'),
    ...call('other', 'act'),
    ...call('mine', 'act', '{"n":1}'),
    { ...FINISHED, outcome },
  ];
  const { agent, handled } = withTool({}, [events]);
  await agent.send('go');
  assert.deepEqual(handled(), [{ n: 1 }]);
});

test('stops at maxFollowUps, says why, and can go on', async () => {
  const answers = [1, 2, 3].map((n) => run(call(`c${n}`, 'act')));
  const { agent, requests } = withTool({}, answers, { maxFollowUps: 2 });
  await agent.send('go');
  assert.deepEqual([requests.length, agent.error.code], [3, 'TOO_MANY_FOLLOW_UPS']);
  await agent.retry();
  assertValidHistory(requests[3].messages);
});

test('followUp: false records the result and starts no run', async () => {
  const { agent, requests, lines } = withTool({ followUp: false });
  await agent.send('go');
  assert.deepEqual([requests.length, agent.status, lines().at(-1)], [1, 'idle', 'tool: done']);
});

test('uses the handler that is current when the call comes', async () => {
  const answer = live();
  const { agent, lines, handled, until } = withTool({}, [answer]);
  const sent = agent.send('go');
  await until(() => agent.thread.fold);
  agent.addTool({ name: 'act', handler: () => 'newer' });
  answer.finish(call('c', 'act'));
  await sent;
  assert.deepEqual([lines()[2], handled()], ['tool: newer', []]);
});

test('a view stays after its tool has gone, and * catches the rest', async () => {
  const { agent, requests } = setUp();
  agent.addTool({ name: 'act', view: 'act-card' })();
  const undo = agent.addToolView('*', 'any-card');
  await agent.send('go');
  assert.deepEqual(
    [requests[0].tools, toolViewOf(agent, 'act'), toolViewOf(agent, 'other')],
    [[], 'act-card', 'any-card'],
  );
  undo();
  assert.equal(toolViewOf(agent, 'other'), undefined);
});

test('an approved call runs once, however often it is approved', async () => {
  const { agent, view, handled, settled, requests } = withTool({ needsApproval: true });
  await agent.send('go');
  const { state, approve, deny } = view('c');
  assert.deepEqual([agent.status, state, handled()], ['waiting', 'approval-requested', []]);
  approve();
  assert.equal(view('c').state, 'approval-responded');
  approve();
  deny();
  await settled();
  assert.deepEqual([view('c').state, handled().length, requests.length], ['output-available', 1, 2]);
});

test('a denied call never runs, and the agent hears the reason', async () => {
  const calls = run(call('small', 'act', '{"sum":1}'), call('large', 'act', '{"sum":900}'));
  const { agent, view, handled, settled, requests } = withTool({ needsApproval: async ({ sum }) => sum > 100 }, [
    calls,
  ]);
  await agent.send('go');
  view('large').deny('Too much.');
  await settled();
  assert.deepEqual([view('large').state, handled()], ['output-denied', [{ sum: 1 }]]);
  assert.match(resultsOf(requests[1])[1].content, /denied.*Too much/);
});

test('a tool with only a view waits for its first response', async () => {
  const { agent, view, settled, requests } = setUp([run(call('c', 'ask'))]);
  agent.addTool({ name: 'ask', view: 'my-question' });
  await agent.send('go');
  assert.deepEqual([agent.status, view('c').state], ['waiting', 'input-available']);
  view('c').respond({ yes: true });
  view('c').respond({ yes: false });
  await settled();
  assert.deepEqual([requests.length, resultsOf(requests[1])[0].content], [2, '{"yes":true}']);
});

const ASKS = interrupted(
  call('c', 'server'),
  { id: 'i1', reason: 'tool_call', toolCallId: 'c' },
  { id: 'i2', reason: 'input' },
);

test('resumes when every interrupt has its answer', async () => {
  const { agent, view, requests } = setUp([ASKS, run(result('c', 'did it'))]);
  await agent.send('go');
  view('c').approve();
  assert.deepEqual([view('c').state, agent.interrupts.map(({ id }) => id)], ['approval-responded', ['i2']]);
  await agent.resume('i2', { seat: '4A' });
  await agent.resume('i2', { seat: '9C' });
  assert.deepEqual(
    requests.map(({ resume }) => resume),
    [
      undefined,
      [
        { interruptId: 'i1', status: 'resolved', payload: { approved: true } },
        { interruptId: 'i2', status: 'resolved', payload: { seat: '4A' } },
      ],
    ],
  );
  assert.deepEqual([agent.status, view('c').output], ['idle', 'did it']);
});

test('can only cancel an interrupt that has expired', async () => {
  const { agent, requests } = setUp([interrupted([], { id: 'i', reason: 'input', expiresAt: '2001-01-01T00:00:00Z' })]);
  await agent.send('go');
  await agent.resume('i', 'late');
  assert.deepEqual(requests[1].resume, [{ interruptId: 'i', status: 'cancelled' }]);
});

test("answers LangGraph's on_interrupt with a command", async () => {
  const value = '{"question":"Which seat?"}';
  const { agent, requests } = setUp([run({ type: 'CUSTOM', name: 'on_interrupt', value })]);
  await agent.send('go');
  assert.equal(agent.interrupts[0].message, 'Which seat?');
  await agent.resume(agent.interrupts[0].id, '4A');
  await agent.send('thanks');
  assert.deepEqual(
    [requests[1].forwardedProps, requests[1].resume],
    [{ command: { resume: '4A', interruptEvent: value } }, undefined],
  );
  assert.deepEqual(requests[2].forwardedProps, {});
});

for (const stops of [true, false]) {
  test(`${stops ? 'a stop' : 'a new message'} settles every open question`, async () => {
    const asks = ASKS.toSpliced(1, 0, ...text('a', 'Hm'), ...call('p', 'act'), ...call('q', 'ask'));
    const { agent, requests, handled, view } = withTool({ needsApproval: true }, [asks]);
    agent.addTool({ name: 'ask', view: 'my-question' });
    await agent.send('go');
    const { approve } = view('p');
    if (stops) agent.stop();
    await agent.send('something else');
    approve();
    assertValidHistory(requests[1].messages);
    assert.deepEqual(
      requests[1].resume.map(({ status }) => status),
      ['cancelled', 'cancelled'],
    );
    assert.deepEqual([agent.status, agent.interrupts, handled(), requests.length], ['idle', [], [], 2]);
  });
}

test('a result belongs to the thread that asked', async () => {
  const [begun, work] = [gate(), gate()];
  const handler = () => (begun.open(), work.opened);
  const { agent, lines, requests, settled } = withTool({ handler }, undefined, { threadId: 'first' });
  void agent.send('go');
  await begun.opened;
  agent.threadId = 'second';
  work.open('for the first');
  await agent.send('hello');
  assert.deepEqual(lines(), ['user: hello', 'assistant: ok']);
  agent.threadId = 'first';
  await agent.ready;
  await settled();
  assert.deepEqual(lines(), ['user: go', 'assistant: [c]', 'tool: for the first', 'assistant: ok']);
  assert.deepEqual(
    requests.map(({ threadId }) => threadId),
    ['first', 'second', 'first'],
  );
});

test("a view's output keeps digits that a number would lose", async () => {
  const results = ['12345678901234567890', '1.10', '42'];
  const { agent, view } = setUp([run(...results.map((each) => [...call(each, 'look'), result(each, each)]))]);
  await agent.send('Go');
  assert.deepEqual(
    results.map((id) => view(id).output),
    ['12345678901234567890', '1.10', 42],
  );
});
