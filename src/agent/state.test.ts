import assert from 'node:assert/strict';
import { test } from 'node:test';
import { live, run, setUp, STARTED, text } from './agent.harness.js';

const snapshot = (value) => ({ type: 'STATE_SNAPSHOT', snapshot: value });
const delta = (...operations) => ({
  type: 'STATE_DELTA',
  delta: operations.map(([op, path, value]) => ({ op, path, value })),
});

/** The user makes `change` while the run is live, and then `events` arrive. */
async function race(state, change, ...events) {
  const answer = live();
  const client = setUp([answer], { state });
  const sent = client.agent.send('go');
  await client.until(() => client.agent.thread.fold);
  client.agent.setState(change);
  answer.finish(events);
  await sent;
  return client;
}

test("sends the page's state, and patches build on it", async () => {
  const { agent, requests } = setUp([run(delta(['add', '/days/-', 'Huế']))]);
  agent.setState(new Proxy({ days: ['Hà Nội'] }, {}));
  await agent.send('go');
  assert.deepEqual([requests[0].state, agent.state], [{ days: ['Hà Nội'] }, { days: ['Hà Nội', 'Huế'] }]);
});

test('a patch that cannot apply leaves no trace, is reported, and the run ends well', async () => {
  const { agent, errors, lines } = setUp([
    run(delta(['add', '/a', 1], ['replace', '/cart/total', 5]), text('a', 'Done')),
  ]);
  await agent.send('go');
  assert.deepEqual(
    [agent.state, agent.status, lines().at(-1), errors[0].code],
    [{}, 'idle', 'assistant: Done', 'PATCH_FAILED'],
  );
  assert.match(errors[0].message, /replace \/cart\/total/);
});

test('shares only stateKeys, and a snapshot replaces only those', async () => {
  const state = { cart: [1], coupon: 'x', token: 'secret' };
  const { agent, requests } = setUp([run(snapshot({ cart: [2], token: 'forged' }))], {
    state,
    stateKeys: ['cart', 'coupon'],
  });
  await agent.send('go');
  assert.deepEqual(
    [requests[0].state, agent.state],
    [
      { cart: [1], coupon: 'x' },
      { cart: [2], token: 'secret' },
    ],
  );
});

test("the user's change during a run outlasts snapshots", async () => {
  const { agent, codes } = await race(
    { title: 'a', days: 1 },
    { title: 'mine', days: 1 },
    snapshot({ title: 'a', days: 2 }),
    snapshot({ title: 'a', days: 3 }),
  );
  assert.deepEqual([agent.state, codes()], [{ title: 'mine', days: 3 }, []]);
});

test('a patch by index finds its item after the user has removed another', async () => {
  const items = [{ id: 1 }, { id: 2 }];
  const { agent } = await race({ items }, { items: items.slice(1) }, delta(['add', '/items/1/done', true]));
  assert.deepEqual(agent.state, { items: [{ id: 2, done: true }] });
});

test('where both change a value, the user wins and the page is told', async () => {
  const { agent, codes } = await race(
    { title: 'a' },
    (state) => Object.assign(state, { title: 'mine' }),
    snapshot({ title: 'theirs' }),
  );
  assert.deepEqual([agent.state, codes()], [{ title: 'mine' }, ['STATE_CONFLICT']]);
});

test('an equal state notifies nobody', () => {
  const { agent, notices } = setUp([], { state: { a: [1] } });
  agent.setState({ a: [1] });
  assert.deepEqual(notices, []);
});

test('patches that arrive together on a large state make one change, and each is still atomic', async () => {
  const add = (n) => delta(['add', '/list/-', n]);
  const bad = delta(['add', '/list/-', 'lost'], ['remove', '/missing']);
  const state = { bulk: 'x'.repeat(200_000), list: [] };
  const { agent, notices, codes } = setUp([run(add(1), bad, add(2), add(3))], { state });
  await agent.send('go');
  assert.deepEqual([agent.state.list, codes()], [[1, 2, 3], ['PATCH_FAILED']]);
  assert.equal(notices.filter(({ type }) => type === 'state').length, 1);
});

test("a retry takes back the failed run's changes to the state, and keeps the user's", async () => {
  const add = { type: 'STATE_DELTA', delta: [{ op: 'add', path: '/stops/-', value: 'Huế' }] };
  const failed = [STARTED, add, { type: 'RUN_ERROR', message: 'down' }];
  const { agent, requests } = setUp([failed, failed, run(add)], { state: { stops: [], note: '' } });
  await agent.send('Go');
  agent.setState((state) => ({ ...state, note: 'mine' }));
  await agent.retry();
  await agent.retry();
  assert.deepEqual(requests[2].state, { stops: [], note: 'mine' });
  assert.deepEqual(agent.state, { stops: ['Huế'], note: 'mine' });
});
