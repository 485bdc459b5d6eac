import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { installSessionStorage } from '../../../test/storage/storage.harness.js';
import { assertValidHistory, call, interrupted, result, run, setUp, text } from '../agent.harness.js';

const ROOM = 300_000;
const HUGE = 'x'.repeat(2 * ROOM);
const snapshot = (state) => ({ type: 'STATE_SNAPSHOT', snapshot: state });
const activity = (content) => ({ type: 'ACTIVITY_SNAPSHOT', messageId: 'p', activityType: 'plan', content });
const callWith = (id, name, input) => call(id, name, JSON.stringify(input));
const many = (count, make) => Array.from({ length: count }, (_, at) => make(`m${at}`)).flat();

async function open(answers = [], options = {}) {
  const client = setUp(answers, { persist: 'tab', storageKey: 'ann', threadId: 't', ...options });
  await client.agent.ready;
  await client.settled();
  return { ...client, say: (words) => client.agent.send(words).then(() => client.agent.thread.save()) };
}
const wordsOf = ({ agent }) => agent.messages.flatMap(({ role, content }) => (role === 'user' ? content : []));

const OUTPUTS = {
  state: run([snapshot({ bulk: HUGE })]),
  'state that is one text': run([snapshot(HUGE)]),
  'state in a run that fails': [...run([snapshot({ bulk: HUGE })]).slice(0, -1), { type: 'RUN_ERROR', message: 'No' }],
  arguments: run(callWith('c', 'find', { bulk: HUGE }), [result('c', 'found')]),
  result: run(call('c', 'find'), [result('c', HUGE)]),
  activity: run([activity({ bulk: HUGE })]),
  question: interrupted([], { id: 'i', reason: 'input', message: HUGE, metadata: { bulk: HUGE } }),
  'subagent description': run([{ type: 'SUBAGENT_STARTED', subagentRunId: 's', name: 'Scout', description: HUGE }]),
  'message id': run(text(HUGE, 'Hi')),
  'row of long answers': run(many(8, (id) => text(id, 'x'.repeat(90_000)))),
  'flood of short answers': run(many(200, (id) => text(id, 'x'.repeat(1900)))),
};

for (const [what, events] of Object.entries(OUTPUTS)) {
  test(`oversized output is reported, and costs none of the user's words: ${what}`, async () => {
    installSessionStorage({ characters: ROOM });
    const before = await open([events]);
    for (const words of ['one', 'two', 'three']) await before.say(words);
    assert.match(before.errors.find(({ code }) => code === 'STORAGE_FAILED').message, /storage quota.*100,000/);
    const after = await open();
    assert.deepEqual([wordsOf(after), after.lines().at(-1), after.codes()], [wordsOf(before), 'assistant: ok', []]);
    await after.say('four');
    assertValidHistory(after.requests[0].messages);
  });
}

for (const [what, events] of Object.entries({
  state: run([snapshot({ bulk: HUGE })]),
  answer: run(text('a', HUGE)),
  activity: run([activity({ bulk: HUGE })]),
})) {
  test(`a stored ${what} that has taken the last room gives way to the user's words`, async () => {
    const room = { characters: Infinity };
    const storage = installSessionStorage(room);
    const before = await open([events]);
    await before.say('one');
    room.characters = Object.values(storage).join('').length;
    await before.say('two');
    const after = await open();
    assert.deepEqual([wordsOf(after), before.codes(), after.codes()], [['one', 'two'], ['STORAGE_FAILED'], []]);
  });
}

test('of a state that does not fit, small fields are stored, and a large one keeps its last stored value', async () => {
  installSessionStorage({ characters: ROOM });
  const before = await open([run([snapshot({ days: 1, plan: 'Huế' })]), run([snapshot({ days: 2, plan: HUGE })])]);
  for (const words of ['one', 'two', 'three']) await before.say(words);
  assert.deepEqual([before.codes(), before.requests.at(-1).state.plan], [['STORAGE_FAILED'], HUGE]);
  assert.deepEqual((await open()).agent.state, { days: 2, plan: 'Huế' });
});

for (const [whose, events] of Object.entries({
  page: run(callWith('c', 'pay', { bulk: HUGE })),
  server: interrupted(callWith('c', 'erase', { bulk: HUGE }), { id: 'i', reason: 'tool_call', toolCallId: 'c' }),
})) {
  test(`a ${whose}'s call whose arguments were not stored cannot be approved after a reload`, async () => {
    installSessionStorage({ characters: ROOM });
    const tool = { name: 'pay', needsApproval: true, handler: mock.fn() };
    const before = await open([events]);
    before.agent.addTool(tool);
    await before.say('one');
    assert.equal(before.agent.status, 'waiting');
    const { agent, say, requests } = await open();
    agent.addTool(tool);
    assert.equal(agent.status, 'idle');
    await say('two');
    assert.match(requests[0].messages.find(({ role }) => role === 'tool').content, /too large to store/);
    assert.deepEqual(requests[0].resume, whose === 'page' ? undefined : [{ interruptId: 'i', status: 'cancelled' }]);
    assert.equal(tool.handler.mock.callCount(), 0);
  });
}

test('a write that fails in session storage leaves it as it was', async () => {
  const room = { characters: Infinity };
  const storage = installSessionStorage(room);
  const client = await open();
  await client.say('one');
  const stored = { ...storage };
  room.characters = Object.values(storage).join('').length + 100;
  await client.say('two');
  assert.deepEqual([{ ...storage }, client.codes()], [stored, ['STORAGE_FAILED']]);
});
