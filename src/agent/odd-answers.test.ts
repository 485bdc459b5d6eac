import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { call, FINISHED, run, setUp, STARTED, text } from './agent.harness.js';

const AI_SDK = { protocol: 'ai-sdk' };

test("a server's error outlasts a RUN_FINISHED that follows it", async () => {
  const { agent } = setUp([[STARTED, { type: 'RUN_ERROR', message: 'Out of credit' }, FINISHED]]);
  await agent.send('Go');
  assert.equal(agent.error.message, 'Out of credit');
});

test('a question that a snapshot gives a new id stays before its answer', async () => {
  const messages = [
    { id: 'renamed', role: 'user', content: 'Go' },
    { id: 'a', role: 'assistant', content: 'Gone' },
  ];
  const { agent } = setUp([run(text('a', 'Gone'), { type: 'MESSAGES_SNAPSHOT', messages })]);
  await agent.send('Go');
  assert.deepEqual(agent.messages, messages);
});

test('a plain generator gives its last value, an array is a result, and a failure always has words', async () => {
  const handlers = {
    *count() {
      yield 1;
      yield 2;
    },
    list: () => [1, 2],
    fail: () => Promise.reject(new Error()),
  };
  const { agent, view } = setUp([run(...Object.keys(handlers).map((name) => call(name, name)))]);
  for (const [name, handler] of Object.entries(handlers)) agent.addTool({ name, handler });
  await agent.send('Go');
  assert.deepEqual([view('count').output, view('list').output, view('fail').error], [2, [1, 2], 'The tool failed.']);
});

test('preliminary output does not pass for work in progress once its run has failed', async () => {
  const chunks = [
    { type: 'tool-input-available', toolCallId: 'c', toolName: 'weather', input: {} },
    { type: 'tool-output-available', toolCallId: 'c', output: 'loading', preliminary: true },
  ];
  const { agent, view } = setUp([chunks], AI_SDK);
  await agent.send('Go');
  assert.deepEqual([view('c').state, view('c').preliminary], ['output-error', false]);
});

test('an AI SDK call whose input never came is not run', async () => {
  const chunks = [
    { type: 'tool-input-start', toolCallId: 'c', toolName: 'clear' },
    { type: 'finish', finishReason: 'length' },
  ];
  const { agent, view } = setUp([chunks], AI_SDK);
  const handler = mock.fn();
  agent.addTool({ name: 'clear', handler });
  await agent.send('Go');
  assert.deepEqual([handler.mock.callCount(), view('c').state, agent.status], [0, 'output-error', 'idle']);
});

test('an AI SDK answer with no parts is not sent back', async () => {
  const empty = [{ type: 'text-start', id: '0' }, { type: 'finish' }];
  const { agent, requests } = setUp([empty, empty], AI_SDK);
  await agent.send('One');
  await agent.send('Two');
  assert.deepEqual(
    requests[1].messages.map(({ role }) => role),
    ['user', 'user'],
  );
});
