import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { Log } from '../../components/agent-inspector/log.js';
import { recordingOf } from '../../components/agent-inspector/save.js';
import { AgentClient } from '../../src/agent/client.js';
import { replayTransport } from '../../src/replay/index.js';
import { BACKENDS } from '../backends/backends.harness.js';
import { Page } from '../backends/page.harness.js';

const outcome = ({ messages, state, status, error }) =>
  JSON.parse(JSON.stringify({ messages, state, status, error: error?.code }));

for (const [name, start] of Object.entries(BACKENDS)) {
  describe(name, { timeout: 30_000 }, () => {
    let server;
    before(async () => (server = await start()));
    after(() => server.close());

    test('a saved conversation replays as it stood after each kind of run', async () => {
      let refuses = false;
      const page = new Page(server, {
        threadId: undefined,
        headers: { authorization: 'Bearer open-sesame' },
        fetch: (url, init) => (refuses ? new Response('Not open-sesame', { status: 503 }) : fetch(url, init)),
      });
      const { agent } = page;
      await agent.ready;
      const log = new Log(agent, () => {});
      agent.observe((notice) => log.take(notice));
      const steps = {
        'a server tool': () => agent.send('weather'),
        'a page tool': () => agent.send('page'),
        'a failure': () => agent.send('fail'),
        'its retry': () => agent.retry(),
        async 'a stop'() {
          void agent.send('slow');
          await page.until(() => page.lines.at(-1) === 'assistant: Half');
          agent.stop();
          server.script.release();
        },
        'a question': () => agent.send('delete'),
        'its answer': () => (
          page.call.approve(),
          page.until(() => page.lines.at(-1) === 'assistant: Result: deleted' && agent.status === 'idle')
        ),
        'a refusal': () => ((refuses = true), agent.send('hello')),
        'a message after it': () => ((refuses = false), agent.send('again')),
        'a new answer': () => agent.regenerate(),
        'an edit': () => agent.edit(agent.messages[0].id, 'changed'),
      };
      for (const [step, take] of Object.entries(steps)) {
        await take();
        const text = recordingOf(log);
        assert.doesNotMatch(text, /open-sesame/);
        const replay = new AgentClient({ transport: await replayTransport(text), threadId: 'replay' });
        await replay.ready;
        if (replay.status === 'running')
          await new Promise((resolve) => replay.observe(() => replay.status !== 'running' && resolve()));
        assert.deepEqual({ step, ...outcome(replay) }, { step, ...outcome(agent) });
      }
    });
  });
}
