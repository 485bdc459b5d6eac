// What the snippets of the docs take for granted: the reader's own modules, and a server behind their page.
import { bridgeMcpServer } from '../../demo/server/mcp-bridge.js';
import { HEADER } from '../../src/replay/recording.js';
import { agentRoute } from '../hosts/agent.harness.js';
import { mcpRoute } from '../mcp/route.harness.js';
import { widget } from '../mcp/widgets.harness.js';
import { call, say } from '../support/scripted-agent.js';
import { serve } from '../support/serve.js';
import { read } from './manual.harness.js';

const RUN = ['RUN_STARTED', 'RUN_FINISHED'].map((type) => ({ type, threadId: 'mine', runId: 'r' }));
const ANSWER = [RUN[0], say('Hi'), RUN[1]];
const RECORDING = [HEADER, { run: { runId: 'r' } }, ...ANSWER.map((event) => ({ event }))];

export const OWN_FILES = {
  'scene.ts': read('demo/server/scene.ts'),
  'snippets/app.js': `
    import { HttpAgent } from '@ag-ui/client';
    import { jsonSchema, simulateReadableStream, tool } from 'ai';
    import { MockLanguageModelV3 } from 'ai/test';

    /** @type {any} */
    const end = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } };
    const stream = simulateReadableStream({ chunks: [end] });
    export const model = new MockLanguageModelV3({ doStream: async () => ({ stream }) });
    export const weather = tool({ inputSchema: jsonSchema({ type: 'object' }), execute: () => 'Sunny' });
    export const userOf = () => ({ id: 'user-42' });
    export const ownsThread = async (user, threadId) => user.id === 'user-42' && threadId === 'mine';
    const answer = ${JSON.stringify(ANSWER.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''))};
    export const langGraphAgent = new HttpAgent({ url: '/', fetch: async () => new Response(answer) });`,
};

/** Serves `bundle`, the built files and every address that a snippet asks for. `inputs` has each tool's arguments. */
export async function serveSite(bundle) {
  const inputs = { addToCart: { sku: 'tea', count: 1 }, weather: { city: 'Hue' } };
  const mcp = await bridgeMcpServer('basic-vanillajs');
  const routes = {
    ...Object.fromEntries(bundle.map(({ fileName, code }) => [`/${fileName}`, code])),
    '/api/agent': agentRoute(({ messages = [], tools = [] }) =>
      tools.length && messages.at(-1)?.role === 'user'
        ? tools.map(({ name }) => call(name, inputs[name] ?? {}))
        : [say('Hi')],
    ),
    '/api/trajectory': '',
    '/cart': '{}',
    '/weather/Hue': 'Sunny',
    '/history/trip-1': '{"messages":[]}',
    '/conversation.jsonl': RECORDING.map((line) => JSON.stringify(line)).join('\n'),
    '/custom-elements.json': read('node_modules/@awesome.me/webawesome/dist/custom-elements.json'),
    '/widgets/weather.html': widget(),
    '/mcp': mcpRoute(mcp.url),
  };
  const server = await serve(routes, { 'cache-control': 'max-age=600' });
  return { url: server.url, routes, inputs, close: () => (server.close(), mcp.close()) };
}
