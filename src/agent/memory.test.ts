import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { run, sse, text } from './agent.harness.js';
import { AgentClient } from './client.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

test('a run in a cleared or closed thread leaves neither its stream nor its messages behind', async () => {
  const made = [];
  async function fetch(_, { signal }) {
    const response = new Response(sse(run(text('a', 'x'))));
    made.push(new WeakRef(signal), new WeakRef(response.body));
    return response;
  }
  const agent = new AgentClient({ endpoint: '/agent', fetch });
  for (let count = 0; count < 100; count++) {
    await agent.send('hi');
    made.push(new WeakRef(agent.messages[1]));
    if (count % 2) agent.messages = [];
    else agent.configure({ storageKey: `user ${count}` });
  }
  const alive = () => made.filter((each) => each.deref()).length;
  // The engine may hold on to the last few.
  for (let round = 0; round < 10 && alive() > 10; round++) {
    await new Promise(setImmediate);
    collect();
  }
  assert.ok(alive() <= 10, `${alive()} of ${made.length} are still held`);
});
