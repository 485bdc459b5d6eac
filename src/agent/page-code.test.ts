// The page's own functions and values, at their worst.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, run, setUp } from './agent.harness.js';

const cyclic = {};
cyclic.self = cyclic;
const throws = () => {
  throw new Error('Page fault');
};
const rejects = async () => throws();

for (const [name, options, wording] of [
  ['headers that throw', { headers: throws }, /Page fault/],
  ['a header that cannot be sent', { headers: { token: 'a\nb' } }, /header/i],
  ['a prepareBody that rejects', { prepareBody: rejects }, /Page fault/],
  ['a prepareBody that gives a cycle', { prepareBody: () => cyclic }, /circular/],
  ['forwardedProps with a BigInt', { forwardedProps: { id: 1n } }, /BigInt/],
  ['a fetch that throws', { fetch: throws }, /Page fault/],
  ['a transport that throws', { transport: { run: throws } }, /Page fault/],
]) {
  test(`with ${name}, the cause is named and Retry sends the message once`, async () => {
    const { agent, requests } = setUp();
    const sound = Object.fromEntries(Object.keys(options).map((key) => [key, agent.options[key]]));
    agent.configure(options);
    await agent.send('hi');
    assert.match(agent.error.message, wording);
    agent.configure(sound);
    await agent.retry();
    assert.deepEqual([agent.status, requests.at(-1).messages.length], ['idle', 1]);
  });
}

for (const [name, add, wording] of [
  ['a request hook that rejects', (agent) => agent.addRequestHook(rejects), /Page fault/],
  ['a context with a cycle', (agent) => agent.addContext({ description: 'Cart', value: cyclic }), /"Cart".*circular/],
  ['a tool whose schema has a cycle', (agent) => agent.addTool({ name: 'act', parameters: cyclic }), /circular/],
]) {
  test(`with ${name}, the cause is named and the message is kept`, async () => {
    const { agent, lines } = setUp();
    add(agent);
    await agent.send('hi');
    assert.match(agent.error.message, wording);
    assert.deepEqual(lines(), ['user: hi']);
  });
}

test('a needsApproval that rejects runs no handler', async (t) => {
  const { agent, requests } = setUp([run(call('c', 'act'))]);
  const handler = t.mock.fn();
  agent.addTool({ name: 'act', needsApproval: rejects, handler });
  await agent.send('go');
  assert.deepEqual([handler.mock.callCount(), requests[1].messages.at(-1).error], [0, 'Page fault']);
});
