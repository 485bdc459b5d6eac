// Forms that go round the real middleware and the real CopilotKit runtime. Only the model is a script.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { A2UIMiddleware } from '@ag-ui/a2ui-middleware';
import { AbstractAgent } from '@ag-ui/client';
import { EventEncoder } from '@ag-ui/encoder';
import { getRequestListener } from '@hono/node-server';
import { json } from 'node:stream/consumers';
import { from } from 'rxjs';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true';

const form = (bind) => [
  { id: 'root', component: 'Column', children: ['name', 'book'] },
  { id: 'name', component: 'TextField', label: 'Name', value: bind('/name') },
  {
    id: 'book',
    component: 'Button',
    child: 'words',
    action: { event: { name: 'book', context: { who: bind('/name') } } },
  },
  { id: 'words', component: 'Text', text: 'Book' },
];

/** Calls `tool` in its first run, and afterwards repeats the last message that it was sent. */
function model(tool, args) {
  const inputs = [];
  async function* run(input) {
    const { threadId, runId, messages } = input;
    yield { type: 'RUN_STARTED', threadId, runId };
    if (inputs.push(input) === 1) {
      yield { type: 'TOOL_CALL_START', toolCallId: 'call', toolCallName: tool };
      for (const delta of JSON.stringify(args).match(/.{1,40}/g))
        yield { type: 'TOOL_CALL_ARGS', toolCallId: 'call', delta };
      yield { type: 'TOOL_CALL_END', toolCallId: 'call' };
    } else {
      yield {
        type: 'TEXT_MESSAGE_CHUNK',
        messageId: runId,
        role: 'assistant',
        delta: `Heard ${messages.at(-1).content}`,
      };
    }
    yield { type: 'RUN_FINISHED', threadId, runId };
  }
  class Model extends AbstractAgent {
    run = (input) => from(run(input));
    clone = () => new Model();
  }
  return { agent: new Model(), inputs };
}

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function bookIn(t, markup, routes, surface) {
  const policy = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
  const home = `<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script>${markup}`;
  const server = await serve({ '/': home, ...routes }, policy);
  t.after(server.close);
  const { page, errors } = await openPage(browser, server.url);
  await page.evaluate(() => {
    window.faults = [];
    for (const type of ['a2ui-error', 'agent-error', 'securitypolicyviolation']) {
      addEventListener(type, (event) => window.faults.push(event.detail?.message ?? type));
    }
    return document.querySelector('agent-chat').send('A table, please');
  });
  await (await page.waitForSelector(`${surface} >>> input`, { visible: true })).type('Ann');
  await page.click(`${surface} >>> button`);
  const heard = await page.waitForFunction(() => {
    const { messages, status } = document.querySelector('agent-chat').agent;
    return status === 'idle' && /^Heard.*Ann/s.test(messages.at(-1).content) && messages;
  });
  assert.deepEqual([errors, await page.evaluate(() => window.faults)], [[], []]);
  assert.equal(await page.$eval(`${surface} >>> input`, (input) => input.value), 'Ann');
  assert.equal((await page.$$('>>> a2ui-surface >>> input')).length, 1);
  return (await heard.jsonValue()).filter(({ role }) => role === 'user').map(({ content }) => content);
}

test('a form goes round the A2UI middleware', async (t) => {
  const { agent, inputs } = model('render_a2ui', {
    surfaceId: 'table',
    components: form((path) => ({ path })),
    data: { name: '' },
  });
  async function endpoint(request, response) {
    const encoder = new EventEncoder();
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    new A2UIMiddleware({ injectA2UITool: true })
      .run(await json(request), agent)
      .subscribe({ next: (event) => response.write(encoder.encode(event)), complete: () => response.end() });
  }
  const said = await bookIn(
    t,
    '<agent-chat endpoint="/agent"></agent-chat>',
    { '/agent': endpoint },
    'agent-chat a2ui-surface',
  );
  assert.deepEqual(said, ['A table, please']);
  const entry = inputs[1].context.find(({ description }) => description.startsWith('A2UI Component Schema'));
  assert.deepEqual(JSON.parse(entry.value).components.TextField.required, ['label']);
});

for (const [target, inPage, surface] of [
  ['chat', '', 'agent-chat a2ui-surface'],
  ['side', '<a2ui-surface id="side"></a2ui-surface>', '#side'],
]) {
  test(`a form goes round CopilotKit's render_ui, with the target ${target}`, async (t) => {
    const { CopilotRuntime, createCopilotRuntimeHandler } = await import('@copilotkit/runtime/v2');
    const operations = [
      { version: '1.0', createSurface: { surfaceId: 'table' } },
      { version: '1.0', updateComponents: { surfaceId: 'table', components: form((path) => ({ '@path': path })) } },
    ];
    const { agent, inputs } = model('render_ui', { target, operations });
    const runtime = new CopilotRuntime({ agents: { default: agent }, generativeUI: true, threads: { access: 'open' } });
    const handler = createCopilotRuntimeHandler({ runtime, basePath: '/api' });
    const listener = getRequestListener((request) => handler(request), { overrideGlobalObjects: false });
    const routes = { '/api/info': listener, '/api/agent/default/run': listener };
    const markup = `<agent-provider endpoint="/api" protocol="copilotkit" ${inPage ? '' : 'generative-ui'}>
      ${inPage}<agent-chat></agent-chat></agent-provider>`;
    assert.deepEqual(await bookIn(t, markup, routes, surface), ['A table, please', 'Book\nwho: Ann']);
    assert.equal(inputs[0].tools.filter(({ name }) => name === 'render_ui').length, 1);
    const { extensions } = inputs.at(-1).forwardedProps.copilotkit.ui.metadata;
    assert.deepEqual(extensions.copilotkit_action.action.context, { who: 'Ann' });
    assert.equal(extensions.copilotkit_surfaces.table.target, target);
  });
}
