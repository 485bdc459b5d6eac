import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import { startDemo } from '../../demo/server/demo.js';
import { listen } from '../support/serve.js';

const demo = await startDemo({ pause: async () => {} });
after(demo.close);

async function ask(url, content) {
  const agent = new HttpAgent({
    url,
    initialMessages: [{ id: 'u', role: 'user', content }],
    initialState: { stops: [] },
  });
  await agent.runAgent();
  return agent;
}

test('the official client gets a surface, a widget and state from the planner', async () => {
  const planner = `${demo.url}/api/agents/planner`;
  const activity = ({ messages }) => messages.find(({ role }) => role === 'activity');
  assert.equal(
    activity(await ask(planner, 'Reserve a table')).content.a2ui_operations[0].createSurface.surfaceId,
    'dinner',
  );
  assert.match(activity(await ask(planner, 'Open the budget')).content.resourceUri, /^ui:/);
  assert.equal((await ask(planner, 'Fill the gaps')).state.stops.length, 4);
});

test('an unknown prompt is offered what its route can do', async () => {
  const offered = async (path) => (await ask(demo.url + path, 'Hello?')).messages.at(-1).content;
  assert.match(await offered('/api/agents/planner'), /Find a train/);
  assert.doesNotMatch(await offered('/api/encoder'), /Find a train/);
  assert.match(await offered('/api/encoder'), /What should I see/);
});

test('with a key, the same agent runs on an OpenAI-compatible server', async (t) => {
  const requests = [];
  const provider = await listen(async (request, response) => {
    const body = await json(request);
    requests.push({ path: request.url, key: request.headers.authorization, ...body });
    const call = (fields, extra) => ({ tool_calls: [{ index: 0, function: fields, ...extra }] });
    const [deltas, reason] =
      body.messages.at(-1).role === 'tool'
        ? [[{ content: 'Take the ' }, { content: '08:11.' }], 'stop']
        : [
            [
              call({ name: 'search_trains', arguments: '{"from":"Rossio",' }, { id: 'c1', type: 'function' }),
              call({ arguments: '"to":"Sintra","day":"Sunday"}' }),
            ],
            'tool_calls',
          ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const choice of [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: reason }]) {
      response.write(`data: ${JSON.stringify({ id: 'r', choices: [{ index: 0, ...choice }] })}\n\n`);
    }
    response.end('data: [DONE]\n\n');
  });
  t.after(provider.close);
  const env = { OPENAI_API_KEY: 'test-key', OPENAI_BASE_URL: `${provider.url}/v1`, OPENAI_MODEL: 'local-model' };
  const live = await startDemo({ env, pause: async () => {} });
  t.after(live.close);

  assert.equal((await ask(`${live.url}/api/agents/planner`, 'Anything')).messages.at(-1).content, 'Take the 08:11.');
  const [first, second] = requests;
  assert.deepEqual([first.path, first.key, first.model], ['/v1/chat/completions', 'Bearer test-key', 'local-model']);
  const tools = first.tools.map((tool) => tool.function.name);
  for (const name of ['search_trains', 'render_a2ui', 'get-time']) assert.ok(tools.includes(name), name);
  assert.match(second.messages.at(-1).content, /08:11/);
  assert.match(await (await fetch(live.url)).text(), /Live model: local-model/);
});

test('the program moves on from a taken port, prints its address and ends with its children', async (t) => {
  const env = { PATH: process.env.PATH, PORT: new URL(demo.url).port };
  const child = spawn(process.execPath, ['--import', 'tsx', 'demo/server/main.ts'], { env });
  t.after(() => child.kill());
  const [url] = /http:\S+/.exec(await once(child.stdout, 'data'));
  assert.notEqual(new URL(url).port, env.PORT);
  assert.match(await (await fetch(url)).text(), /Scripted model/);
  child.kill('SIGKILL');
  // The MCP servers share its stderr, so `close` comes only when they have ended too.
  child.stderr.resume();
  assert.deepEqual(await once(child, 'close'), [null, 'SIGKILL']);
});
