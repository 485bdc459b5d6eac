import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertValidHistory,
  call,
  gate,
  interrupted,
  linesOf,
  result,
  run,
  setUp,
  STARTED,
  text,
} from './agent.harness.js';

const status = (code) => () => new Response('', { status: code });
const dropped = () => Promise.reject(new TypeError('Failed to fetch'));
const carriesSeat = (request) => JSON.stringify([request.resume, request.forwardedProps]).includes('4A');

const QUESTIONS = {
  'a question': interrupted(text('q', 'Seat?'), { id: 'i', reason: 'input' }),
  'a question about an unknown call': interrupted(text('q', 'Seat?'), { id: 'i', reason: 'input', toolCallId: 'x' }),
  "LangGraph's question": run(text('q', 'Seat?'), { type: 'CUSTOM', name: 'on_interrupt', value: 'Seat?' }),
};
const ABOUT_A_CALL = interrupted(call('c', 'seat'), { id: 'i', reason: 'input', toolCallId: 'c' });

/** A client whose answer to `question` has met `ending`. */
async function answered(question, ending, payload = '4A') {
  const client = setUp([question, ending]);
  await client.agent.send('Book');
  await client.agent.resume(client.agent.interrupts[0].id, payload);
  assert.equal(client.agent.status, 'error');
  return client;
}

for (const [name, question] of Object.entries({ ...QUESTIONS, 'a question about a call': ABOUT_A_CALL })) {
  test(`a retry sends the answer to ${name} again after a refusal`, async () => {
    const { agent, requests } = await answered(question, status(429));
    await agent.retry();
    assert.deepEqual([agent.status, requests.map(carriesSeat)], ['idle', [false, true, true]]);
  });

  test(`a retry asks ${name} again, with its answer, if that may have arrived`, async () => {
    for (const ending of [dropped, status(504), [STARTED], [STARTED, { type: 'RUN_ERROR', message: 'down' }]]) {
      const { agent, requests } = await answered(question, ending);
      await agent.retry();
      assert.deepEqual([agent.status, requests.length], ['waiting', 2]);
      const [{ id, metadata }] = agent.interrupts;
      assert.deepEqual([metadata.mayHaveRun, metadata.earlierAnswer], [true, '4A']);
      await agent.resume(id, metadata.earlierAnswer);
      assert.deepEqual([agent.status, carriesSeat(requests[2])], ['idle', true]);
    }
  });
}

for (const [name, question] of Object.entries(QUESTIONS)) {
  test(`a retry goes on without the answer to ${name} once the agent has replied to it`, async () => {
    const { agent, requests, lines } = await answered(question, [STARTED, ...text('a', 'Booked 4').slice(0, 2)]);
    await agent.retry();
    assert.deepEqual([agent.status, requests.map(carriesSeat)], ['idle', [false, true, false]]);
    assert.deepEqual(lines(), ['user: Book', 'assistant: Seat?', 'assistant: ok']);
  });

  test(`a new message carries the answer to ${name} only if that has not arrived`, async () => {
    for (const [ending, isCarried] of [
      [status(401), true],
      [dropped, false],
      [[STARTED], false],
    ]) {
      const { agent, requests } = await answered(question, ending);
      await agent.send('Well?');
      assert.equal(carriesSeat(requests[2]), isCarried);
    }
  });
}

test('a retry keeps what the agent did with an answer, since it will not be done again', async () => {
  const { agent, requests } = await answered(QUESTIONS['a question'], [
    STARTED,
    ...call('slow', 'mail', '{}', 'm1'),
    ...call('b', 'book', '{}', 'm2'),
    result('b', 'booked'),
    { type: 'STATE_SNAPSHOT', snapshot: { seat: '4A' } },
    ...text('a', 'You have').slice(0, 2),
  ]);
  await agent.retry();
  const { messages, state, resume } = requests[2];
  assertValidHistory(messages);
  assert.deepEqual(linesOf(messages), ['user: Book', 'assistant: Seat?', 'assistant: [b]', 'tool: booked']);
  assert.deepEqual([state, resume], [{ seat: '4A' }, undefined]);
});

test('a retry sends a denial again without asking', async () => {
  const { agent, requests } = await answered(ABOUT_A_CALL, dropped, { approved: false });
  await agent.retry();
  assert.deepEqual([agent.status, requests[2].resume], ['idle', requests[1].resume]);
});

test('an answer that was on its way at a stop is not sent with the next message', async () => {
  const [arrived, reply] = [gate(), gate()];
  const { agent, requests } = setUp([QUESTIONS['a question'], () => (arrived.open(), reply.opened)]);
  await agent.send('Book');
  void agent.resume('i', '4A');
  await arrived.opened;
  agent.stop();
  reply.open([]);
  await agent.send('Well?');
  assert.deepEqual(requests[2].resume, [{ interruptId: 'i', status: 'cancelled' }]);
});

test('the agent is told that an approved call may have run, if the user goes on with a message', async () => {
  for (const [ending, retries, mayHaveRun] of [
    [status(401), false, false],
    [dropped, false, true],
    [dropped, true, true],
    [[STARTED], false, true],
  ]) {
    const { agent, requests } = await answered(ABOUT_A_CALL, ending, { approved: true });
    if (retries) await agent.retry();
    await agent.send('Well?');
    assert.equal(/may or may not/.test(requests[2].messages[2].content), mayHaveRun);
  }
});
