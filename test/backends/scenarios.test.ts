import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { BACKENDS } from './backends.harness.js';
import { Page } from './page.harness.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

for (const [name, start] of Object.entries(BACKENDS)) {
  describe(name, { timeout: 30_000 }, () => {
    let server;
    before(async () => (server = await start()));
    after(() => server.close());

    async function asked(content, options?) {
      const page = new Page(server, options);
      await page.agent.send(content);
      return page;
    }

    async function halfAnswered(page = new Page(server)) {
      void page.agent.send('slow');
      await page.until(() => page.lines.at(-1) === 'assistant: Half');
      return page;
    }

    test('a server tool', async () => {
      const page = await asked('weather');
      assert.deepEqual(page.lines, ['user: weather', 'assistant: weather', 'tool: sunny', 'assistant: Result: sunny']);
      assert.deepEqual([page.call.state, page.call.input], ['output-available', { target: 'Hue' }]);
      assert.equal(page.agent.status, 'idle');
    });

    test('a page tool', async () => {
      const page = await asked('page');
      assert.deepEqual(page.lines.slice(2), ['tool: marked Hue', 'assistant: Result: marked Hue']);
      assert.equal(page.handled.length, 1);
    });

    for (const [decision, state, result, deletions] of [
      ['approve', 'output-available', 'deleted', 1],
      ['deny', 'output-denied', 'denied', 0],
    ]) {
      test(`${decision} after a reload takes effect once`, async () => {
        server.script.deletions = 0;
        const page = await asked('delete');
        await page.reload();
        await page.settled();
        assert.deepEqual([page.agent.status, page.call.state], ['waiting', 'approval-requested']);
        page.call[decision]();
        page.call[decision]();
        await page.settled();
        assert.deepEqual([page.call.state, page.lines.at(-1)], [state, `assistant: Result: ${result}`]);
        await page.agent.send('thanks');
        assert.equal(page.lines.at(-1), 'assistant: Echo: thanks');
        assert.equal(server.script.deletions, deletions);
      });
    }

    test('a new message withdraws an open approval', async () => {
      server.script.deletions = 0;
      const page = await asked('delete');
      await page.agent.send('never mind');
      assert.deepEqual([page.call.state, page.lines.at(-1)], ['output-denied', 'assistant: Echo: never mind']);
      assert.equal(server.script.deletions, 0);
    });

    test('stop keeps the text so far and frees the thread', async () => {
      const page = await halfAnswered();
      page.agent.stop();
      assert.equal(page.agent.status, 'idle');
      await page.agent.send('next');
      assert.deepEqual(page.lines, ['user: slow', 'assistant: Half', 'user: next', 'assistant: Echo: next']);
    });

    test('an error, then retry', async () => {
      const page = await asked('fail');
      assert.equal(page.agent.error.message, 'The model is down');
      await page.agent.retry();
      assert.deepEqual(page.lines, ['user: fail', 'assistant: Echo: fail']);
    });

    test('a reload rejoins a live run where the backend can, and else offers a retry', async () => {
      const page = await asked('first');
      await page.agent.regenerate();
      await halfAnswered(page);
      await page.agent.thread.save();
      const runs = server.script.requests.length;
      await page.reload();
      if (server.protocol === 'ag-ui') {
        await page.settled();
        assert.equal(page.agent.error.code, 'RUN_INTERRUPTED');
        void page.agent.retry();
      }
      await page.until(({ thread }) => thread.fold?.openMessages.size);
      server.script.release();
      await page.settled();
      const rest = ['user: slow', 'assistant: Half and the rest'];
      assert.deepEqual(page.lines, ['user: first', 'assistant: Echo: first', ...rest]);
      assert.equal(server.script.requests.length - runs, server.protocol === 'ag-ui' ? 1 : 0);
    });

    test('regenerate and edit replace the answer', async () => {
      const page = await asked('one');
      const answerId = page.agent.messages[1].id;
      await page.agent.regenerate();
      assert.deepEqual(page.lines, ['user: one', 'assistant: Echo: one']);
      assert.notEqual(page.agent.messages[1].id, answerId);
      const { messages, trigger } = server.script.requests.at(-1);
      assert.equal(messages.length, 1);
      assert.equal(trigger, server.protocol === 'ai-sdk' ? 'regenerate-message' : undefined);
      await page.agent.edit(page.agent.messages[0].id, 'two');
      assert.deepEqual(page.lines, ['user: two', 'assistant: Echo: two']);
    });

    test('an attachment reaches the agent', async () => {
      const source = { type: 'data', value: PIXEL, mimeType: 'image/png' };
      const page = await asked([
        { type: 'text', text: 'look' },
        { type: 'image', source, metadata: { filename: 'dot.png' } },
      ]);
      assert.equal(page.lines.at(-1), 'assistant: Echo: look');
      const seen = JSON.stringify(server.script.turns.at(-1));
      for (const expected of [PIXEL, 'image/png', 'dot.png']) assert.ok(seen.includes(expected), expected);
    });

    test('a wrong protocol is told the right one', async (t) => {
      t.mock.method(console, 'error', () => {});
      for (const protocol of ['ag-ui', 'copilotkit', 'ai-sdk'].filter((each) => each !== server.protocol)) {
        const page = await asked('hello', { protocol, threadId: undefined, store: undefined });
        assert.match(page.agent.error.message, new RegExp(`protocol="${server.protocol}"`));
      }
    });
  });
}
