import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertValidHistory, call, linesOf, result, run, setUp, STARTED, text } from './agent.harness.js';

const asked = ({ messages }) => messages[0].id;
const activity = (messageId, content) => ({ type: 'ACTIVITY_SNAPSHOT', messageId, activityType: 'plan', content });

test("an answer or an activity under the question's id fails the run, and leaves the question alone", async () => {
  for (const events of [(id) => text(id, 'x'), (id) => activity(id, {})]) {
    const { agent, lines } = setUp([(request) => run(events(asked(request)))]);
    await agent.send('hi');
    assert.deepEqual([agent.error.code, lines()], ['MALFORMED_EVENT', ['user: hi']]);
  }
});

test('an echo of the question does not double its text', async () => {
  const echo = (request) => text(asked(request), 'hi').map((event) => ({ ...event, role: 'user' }));
  const { agent, lines } = setUp([(request) => run(echo(request), text('a', 'Hello'))]);
  await agent.send('hi');
  assert.deepEqual(lines(), ['user: hi', 'assistant: Hello']);
});

test('a result without a call replaces no message, and is not sent back', async () => {
  const { agent, requests } = setUp([(request) => run(result('lost', 'x', asked(request)))]);
  await agent.send('one');
  await agent.send('two');
  assert.deepEqual(linesOf(requests[1].messages), ['user: one', 'user: two']);
});

test('a result that comes before its call answers that call', async () => {
  const { agent, lines, requests } = setUp([run(result('c', 'found'), call('c', 'find'))]);
  await agent.send('hi');
  assert.deepEqual([lines(), requests.length], [['user: hi', 'assistant: [c]', 'tool: found'], 1]);
});

test('a call that the server answered goes back with {} for empty arguments', async () => {
  const { agent, requests } = setUp([run(call('c', 'time', ''), result('c', 'noon'))]);
  await agent.send('one');
  await agent.send('two');
  assertValidHistory(requests[1].messages);
  assert.equal(requests[1].messages[1].toolCalls[0].function.arguments, '{}');
});

test('a call that starts again keeps its arguments until new ones come', async () => {
  const [start, , end] = call('c', 'find');
  const { agent } = setUp([run(call('c', 'find', '{"q":1}'), start, end, result('c', 'found'))]);
  await agent.send('hi');
  assert.equal(agent.messages[1].toolCalls[0].function.arguments, '{"q":1}');
});

test('a snapshot that lacks the question does not cost it when the run fails', async () => {
  const stale = ({ messages }) => [STARTED, { type: 'MESSAGES_SNAPSHOT', messages: messages.slice(0, -1) }];
  const { agent, lines, requests } = setUp([run(text('a', 'Hello')), stale]);
  await agent.send('one');
  await agent.send('two');
  assert.deepEqual(lines(), ['user: one', 'assistant: Hello', 'user: two']);
  await agent.retry();
  assert.deepEqual(requests[2].messages, requests[1].messages);
});

test('a retry takes back what the failed run added to an earlier text or activity', async () => {
  const added = [
    ...text('a', ' More.'),
    {
      type: 'ACTIVITY_DELTA',
      messageId: 'p',
      activityType: 'plan',
      patch: [{ op: 'add', path: '/stops/-', value: 1 }],
    },
  ];
  const first = run(activity('p', { stops: [] }), text('a', 'Looking.'), call('c', 'find', '{}', 'a'));
  const { agent } = setUp([first, [STARTED, ...added], run(added)]);
  agent.addTool({ name: 'find', handler: () => 'found' });
  await agent.send('hi');
  await agent.retry();
  assert.deepEqual(
    agent.messages.map(({ content }) => content),
    ['hi', { stops: [1] }, 'Looking. More.', 'found'],
  );
});

test('fields of the wrong type are not sent back as they came', async () => {
  const odd = {
    id: 'a',
    role: 'assistant',
    name: 7,
    metadata: true,
    toolCalls: [{ id: 1, function: { name: 'find' } }],
  };
  const messages = (request) => [...request.messages, odd, { id: 'r', role: 'tool', toolCallId: 1, content: 'x' }];
  const { agent, requests } = setUp([(request) => run({ type: 'MESSAGES_SNAPSHOT', messages: messages(request) })]);
  await agent.send('one');
  await agent.send('two');
  const toolCalls = [{ id: '1', type: 'function', function: { name: 'find', arguments: '{}' } }];
  assert.deepEqual(requests[1].messages[1], { id: 'a', role: 'assistant', name: '7', toolCalls });
});

test('an AI SDK chunk that its route would refuse to take back fails the run', async () => {
  const { agent } = setUp([[{ type: 'start' }, { type: 'source-url', url: 'https://example.com' }]], {
    protocol: 'ai-sdk',
  });
  await agent.send('hi');
  assert.match(agent.error.message, /source-url needs a string in "sourceId"/);
});
