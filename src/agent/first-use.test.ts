// These run in order, in a process of their own: code that has loaded stays loaded.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertValidHistory, setUp, STARTED, text } from './agent.harness.js';
import { extension } from './chunks.js';

test('a text chat, its failure and its retry need no further code', async () => {
  const { agent, lines } = setUp([[STARTED, ...text('a', 'Half')]]);
  await agent.send('hi');
  await agent.retry();
  assert.deepEqual([lines(), extension.value], [['user: hi', 'assistant: ok'], undefined]);
});

test('a call that the page left open in its own messages is closed before the first request', async () => {
  const { agent, requests } = setUp();
  agent.messages = [{ id: 'a', role: 'assistant', toolCalls: [{ id: 'c', function: { name: 't', arguments: '{"' } }] }];
  await agent.send('hi');
  assertValidHistory(requests[0].messages);
});
