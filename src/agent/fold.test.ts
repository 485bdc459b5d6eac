import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, result, run, setUp, STARTED, text } from './agent.harness.js';

async function folded(...events) {
  const client = setUp([run(...events)]);
  await client.agent.run();
  assert.deepEqual(client.codes(), []);
  return client;
}

const reasoning = (messageId, delta) =>
  text(messageId, delta).map((event) => ({ ...event, type: event.type.replace('TEXT', 'REASONING') }));
const ASKING = {
  id: 'a',
  role: 'assistant',
  toolCalls: [{ id: 'c', type: 'function', function: { name: 't', arguments: '{}' } }],
};

test('call, result and call under one parent make one message', async () => {
  const { lines } = await folded(
    call('A', 't', '{}', 'm'),
    result('A', '1'),
    call('B', 't', '{}', 'm'),
    result('B', '2'),
  );
  assert.deepEqual(lines(), ['assistant: [A][B]', 'tool: 1', 'tool: 2']);
});

test('a late result goes beside its call, even under the id of the call', async () => {
  const { lines } = await folded(call('c', 't', '{}', null), text('b', 'Wait'), result('c', '1', 'c'));
  assert.deepEqual(lines(), ['assistant: [c]', 'tool: 1', 'assistant: Wait']);
});

test('a snapshot that renames a result shows it once, beside its call, and keeps reasoning', async () => {
  const messages = [
    ASKING,
    { id: 'b', role: 'assistant', content: 'So' },
    { id: 'new', role: 'tool', toolCallId: 'c', content: '1' },
  ];
  const { lines } = await folded(reasoning('r', 'Hm'), call('c', 't', '{}', 'a'), result('c', '1'), text('b', 'So'), {
    type: 'MESSAGES_SNAPSHOT',
    messages,
  });
  assert.deepEqual(lines(), ['reasoning: Hm', 'assistant: [c]', 'tool: 1', 'assistant: So']);
});

test('a snapshot may give a result the id of the message that calls it', async () => {
  const messages = [ASKING, { id: 'a', role: 'tool', toolCallId: 'c', content: '1' }];
  assert.deepEqual((await folded({ type: 'MESSAGES_SNAPSHOT', messages })).lines(), ['assistant: [c]', 'tool: 1']);
});

test('reads THINKING events as reasoning', async () => {
  const kinds = ['START', 'TEXT_MESSAGE_START', 'TEXT_MESSAGE_CONTENT', 'TEXT_MESSAGE_END', 'END'];
  const thought = kinds.map((kind) => ({ type: `THINKING_${kind}`, delta: 'Hm' }));
  assert.deepEqual((await folded(thought, thought)).lines(), ['reasoning: Hm', 'reasoning: Hm']);
});

test('keeps an open chunk for each subagent', async () => {
  const chunk = (fields) => ({ type: 'TEXT_MESSAGE_CHUNK', ...fields });
  const { agent } = await folded(
    { type: 'SUBAGENT_STARTED', subagentRunId: 's', name: 'Scout' },
    chunk({ messageId: 'a', delta: 'A' }),
    chunk({ messageId: 'b', delta: 'B', subagentRunId: 's' }),
    chunk({ delta: 'a' }),
    chunk({ delta: 'b', subagentRunId: 's' }),
    { type: 'SUBAGENT_ERROR', subagentRunId: 's', message: 'Lost' },
  );
  assert.deepEqual(
    agent.messages.map(({ content, subagentRunId }) => [content, subagentRunId]),
    [
      ['Aa', undefined],
      ['Bb', 's'],
    ],
  );
  assert.equal(agent.thread.subagents.get('s').error, 'Lost');
});

test('a subagent ends with the run that fails around it', async () => {
  const { agent } = setUp([[STARTED, { type: 'SUBAGENT_STARTED', subagentRunId: 's', name: 'Scout' }]]);
  await agent.run();
  assert.equal(agent.thread.subagents.get('s').status, 'error');
});

test('sends encrypted values back untouched', async () => {
  const sealed = (subtype, entityId) => ({
    type: 'REASONING_ENCRYPTED_VALUE',
    subtype,
    entityId,
    encryptedValue: `#${entityId}`,
  });
  const { agent, requests } = await folded(
    reasoning('r', 'Hm'),
    sealed('message', 'r'),
    call('c', 't'),
    sealed('tool-call', 'c'),
    sealed('message', 'unknown'),
    result('c', '1'),
  );
  await agent.send('go on');
  const [thought, asking] = requests[1].messages;
  assert.deepEqual([thought.encryptedValue, asking.toolCalls[0].encryptedValue], ['#r', '#c']);
});

test('patches an activity in a later run', async () => {
  const activity = { messageId: 'x', activityType: 'plan' };
  const { agent } = setUp([
    run({ type: 'ACTIVITY_SNAPSHOT', ...activity, content: { steps: [] } }),
    run({ type: 'ACTIVITY_DELTA', ...activity, patch: [{ op: 'add', path: '/steps/-', value: null }] }),
  ]);
  await agent.run();
  await agent.run();
  assert.deepEqual(agent.messages[0].content, { steps: [null] });
});
