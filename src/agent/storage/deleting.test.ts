// A thread that is deleted while a client is still at work on it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { installSessionStorage } from '../../../test/storage/storage.harness.js';
import { call, gate, linesOf, live, run, setUp, text } from '../agent.harness.js';
import { changeOf, noteOf } from './unsaved.js';

async function open(answers = []) {
  const client = setUp(answers, { persist: 'tab', storageKey: 'ann', threadId: 't' });
  await client.agent.ready;
  return client;
}

async function signOutElsewhere({ agent }) {
  await agent.thread.save();
  const other = setUp([], { persist: 'tab', storageKey: 'ann', threadId: 'other' });
  await (await other.agent.threads()).clear();
  await other.agent.ready;
}

test('a result that comes after its thread was deleted does not bring it back', async () => {
  const storage = installSessionStorage();
  const [begun, work] = [gate(), gate()];
  const { agent } = await open([run(call('c', 'pay'))]);
  agent.addTool({ name: 'pay', handler: () => (begun.open(), work.opened) });
  void agent.send('go');
  await begun.opened;
  const { thread } = agent;
  agent.newThread();
  await (await agent.threads()).delete('t');
  work.open('paid');
  await new Promise(setImmediate);
  await thread.save();
  assert.deepEqual([thread.transcript.messages.at(-1).content, { ...storage }], ['paid', {}]);
});

test("a closed tab's note starts a thread that was never stored, but not one that was deleted", () => {
  const messages = [{ id: 'u', role: 'user', content: 'secret' }];
  const change = { messages, changed: messages, removed: [], pending: { queue: [] }, touched: { order: true } };
  assert.deepEqual(changeOf(noteOf('t', change, ['', 'under way'])).changed, messages);
  assert.equal(changeOf(noteOf('t', change, ['stored', ''])), undefined);
});

const snapshotWith = (id) => ({
  type: 'MESSAGES_SNAPSHOT',
  messages: [
    { id, role: 'user', content: 'secret' },
    { id: 'a', role: 'assistant', content: 'Noted.' },
  ],
});

for (const [what, endingOf, queued] of [
  ['a snapshot', ({ id }) => snapshotWith(id)],
  ['a snapshot with new ids', () => snapshotWith('renamed')],
  ['a message that was queued before', () => [], 'more'],
]) {
  test(`${what} does not bring back a thread after a sign-out elsewhere`, async () => {
    const storage = installSessionStorage();
    const answer = live(text('a', 'Noted.'));
    const client = await open([answer]);
    const { agent } = client;
    void agent.send('secret');
    await client.until(() => agent.messages.length === 2);
    if (queued) void agent.send(queued);
    await signOutElsewhere(client);
    answer.finish(endingOf(agent.messages[0]));
    await client.settled();
    await agent.thread.save();
    assert.deepEqual([agent.messages.length, { ...storage }], [queued ? 4 : 2, {}]);
  });
}

for (const [what, goOn, expected] of [
  ['a message', (agent) => agent.send('one'), ['user: one', 'assistant: ok', 'user: one', 'assistant: ok']],
  ['an edit', (agent) => agent.edit(agent.messages[0].id, 'two'), ['user: two', 'assistant: ok']],
]) {
  test(`${what} from the user brings a deleted thread back whole`, async () => {
    installSessionStorage();
    const client = await open();
    await client.agent.send('one');
    await signOutElsewhere(client);
    await goOn(client.agent);
    await client.agent.thread.save();
    assert.deepEqual(linesOf((await open()).agent.messages), expected);
  });
}
