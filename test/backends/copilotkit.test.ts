import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { AgentClient } from '../../src/agent/client.js';
import { copilotKitServer } from './ag-ui-servers.harness.js';
import { Page } from './page.harness.js';

for (const mode of ['multi-route', 'single-route']) {
  describe(mode, { timeout: 30_000 }, () => {
    let server;
    before(async () => (server = await copilotKitServer(mode, 'sales team')));
    after(() => server.close());
    const unstored = (options?) => new Page(server, { store: undefined, ...options });

    async function reopen(page) {
      await page.reload();
      await page.settled();
    }

    test('an unknown agent-id is told the agents there are', async () => {
      const page = unstored({ agentId: 'nobody', threadId: undefined });
      await page.agent.send('hi');
      assert.equal(page.agent.error.code, 'UNKNOWN_AGENT');
      assert.match(page.agent.error.message, /sales team/);
    });

    test('a thread and its state come back from the runtime alone, and no handler runs again', async () => {
      const page = unstored();
      page.agent.setState({ cart: 2 });
      await page.agent.send('page');
      const { lines } = page;
      await reopen(page);
      assert.deepEqual(page.lines, lines);
      assert.deepEqual([page.handled.length, page.agent.status, page.agent.state], [1, 'idle', { cart: 2 }]);
    });

    test('an open approval comes back from the runtime, and an answered one does not', async () => {
      const page = unstored();
      await page.agent.send('delete');
      await reopen(page);
      page.call.approve();
      await page.settled();
      await reopen(page);
      assert.deepEqual([page.agent.status, page.lines.at(-1)], ['idle', 'assistant: Result: deleted']);
    });

    test('a replayed failure can be retried', async () => {
      const page = unstored();
      await page.agent.send('fail');
      await reopen(page);
      await page.agent.retry();
      assert.deepEqual(page.lines, ['user: fail', 'assistant: Echo: fail']);
    });

    for (const leaves of [false, true]) {
      test(`a run that outlives its broken connection does not block the next${leaves ? ', after a visit to another thread' : ''}`, async () => {
        const connection = new AbortController();
        const breakable = (url, init) =>
          fetch(url, connection.signal.aborted ? init : { ...init, signal: connection.signal });
        const page = unstored({ fetch: breakable });
        void page.agent.send('slow');
        await page.until(() => page.lines.at(-1) === 'assistant: Half');
        connection.abort();
        await page.settled();
        assert.equal(page.agent.error.code, 'STREAM_INCOMPLETE');
        if (leaves) {
          page.agent.newThread();
          page.agent.threadId = page.options.threadId;
        }
        await page.agent.send('next');
        assert.equal(page.lines.at(-1), 'assistant: Echo: next');
      });
    }

    test('a run that was cut is still stopped after a retry that found no network', async () => {
      const connection = new AbortController();
      let network = connection.signal;
      const page = unstored({ fetch: (url, init) => fetch(url, { ...init, signal: network ?? init.signal }) });
      void page.agent.send('slow');
      await page.until(() => page.lines.at(-1) === 'assistant: Half');
      connection.abort();
      await page.settled();
      await page.agent.retry();
      assert.equal(page.agent.error.code, 'NETWORK_ERROR');
      network = undefined;
      await page.agent.send('next');
      assert.equal(page.lines.at(-1), 'assistant: Echo: next');
    });

    test('a rejoined run can be stopped', async () => {
      const page = unstored();
      const halfway = () => page.until(() => page.lines.at(-1) === 'assistant: Half');
      void page.agent.send('slow');
      await halfway();
      await page.reload();
      await halfway();
      page.agent.stop();
      await page.agent.send('next');
      assert.deepEqual(page.lines, ['user: slow', 'assistant: Half', 'user: next', 'assistant: Echo: next']);
    });

    test('a run that the agent gives an id of its own is rejoined and stopped', async (t) => {
      server.script.runId = 'own';
      t.after(() => (server.script.runId = undefined));
      const page = new Page(server);
      const halfway = () => page.until(({ thread }) => thread.fold && page.lines.at(-1) === 'assistant: Half');
      void page.agent.send('slow');
      await halfway();
      await page.reload();
      await page.until(({ thread, error }) => error ?? thread.fold?.openMessages.size);
      page.agent.stop();
      await page.agent.send('next');
      assert.equal(page.lines.at(-1), 'assistant: Echo: next');
    });

    test('threads are listed', async () => {
      const { agent } = unstored();
      await agent.send('hi');
      const threads = await (await agent.threads()).list();
      assert.ok(threads.find(({ id }) => id === agent.threadId).updatedAt > 0);
    });

    test('the body of a run alone goes through prepareBody', async () => {
      const bodies = [];
      const page = unstored({ prepareBody: (body) => void bodies.push(body.messages.at(-1).content) });
      await page.agent.send('hi');
      assert.deepEqual([bodies, page.agent.status], [['hi'], 'idle']);
    });
  });
}

test('intelligence mode is reported as not supported', async () => {
  const info = async () => Response.json({ agents: { default: {} }, mode: 'intelligence' });
  const agent = new AgentClient({ endpoint: '/api', protocol: 'copilotkit', fetch: info });
  await agent.send('hi');
  assert.equal(agent.error.code, 'NOT_SUPPORTED');
});
