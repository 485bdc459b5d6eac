import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, openPage, unless } from '../support/browser.js';
import { serve } from '../support/serve.js';

/** The built code, since a minifier can merge scopes and so keep what the source lets go. */
const PAGE = `<!doctype html><agent-chat></agent-chat><script type="module">
  import '/cdn/agentic-elements.js';
  const chat = document.querySelector('agent-chat');
  const frame = (event) => 'data: ' + JSON.stringify(event) + '\\n\\n';
  window.made = [];
  async function fetch(_, { body, signal }) {
    const { runId: id, messages } = JSON.parse(body);
    const events = messages.at(-1).role === 'user'
      ? [{ type: 'SUBAGENT_STARTED', subagentRunId: id, name: 'Scout' }, { type: 'TOOL_CALL_CHUNK', toolCallId: id, toolCallName: 'find' }]
      : [{ type: 'TEXT_MESSAGE_CHUNK', messageId: id, delta: 'Found' }];
    made.push(new WeakRef(signal));
    return new Response([{ type: 'RUN_STARTED' }, ...events, { type: 'RUN_FINISHED' }].map(frame).join(''));
  }
  chat.options = { endpoint: '/agent', fetch, store: { load: async () => [], save: async () => {} } };
  const { agent } = chat;
  agent.addTool({ name: 'find', handler: () => 'found' });
  window.converse = async (turns, clearing) => {
    for (let turn = 0; turn < turns; turn++) {
      await chat.send('Find it');
      made.push(...[...agent.messages, ...agent.thread.subagents.values()].map((each) => new WeakRef(each)));
      if (clearing === 'messages') chat.messages = [];
      else agent.newThread();
    }
  };
</script>`;

const browser = await launch();
after(() => browser.close());

const needsDebugger = unless({ firefox: "The heap is read through Chromium's debugger" });

test('1,000 runs in cleared or left threads leave no stream, message or subagent behind', needsDebugger, async (t) => {
  const site = await serve({ '/': PAGE });
  t.after(site.close);
  const { page, errors } = await openPage(browser, site.url);
  const session = await page.createCDPSession();
  for (const clearing of ['messages', 'thread']) {
    // Each turn is two runs: a call and its answer.
    await page.evaluate((how) => window.converse(250, how), clearing);
    await session.send('HeapProfiler.collectGarbage');
    const [made, held] = await page.evaluate(() => [
      window.made.length,
      window.made.splice(0).filter((each) => each.deref()).length,
    ]);
    assert.equal(made, 250 * 7);
    // The engine may hold on to the last few.
    assert.ok(held <= 20, `${held} are still held after clearing the ${clearing}`);
  }
  const widest = await page.$eval('agent-chat', ({ shadowRoot }) =>
    Math.max(...Array.from(shadowRoot.querySelectorAll('*'), (each) => each.childNodes.length)),
  );
  assert.ok(widest < 50, `an element of the empty chat has ${widest} children`);
  assert.deepEqual(errors, []);
});
