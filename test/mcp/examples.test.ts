// The MCP Apps example servers, through the official client and through the AG-UI middleware.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { AbstractAgent } from '@ag-ui/client';
import { EventEncoder } from '@ag-ui/encoder';
import { MCPAppsMiddleware } from '@ag-ui/mcp-apps-middleware';
import { of } from 'rxjs';
import { build } from 'vite';
import { bridgeMcpServer } from '../../demo/server/mcp-bridge.js';
import { launch, openPage } from '../support/browser.js';
import { call, say } from '../support/scripted-agent.js';
import { mcpRoute } from './route.harness.js';
import {
  answerPrompt,
  clickUntil,
  eventsOf,
  nextEvent,
  pageWith,
  serveHost,
  STRICT_POLICY,
  textOf,
  until,
  widgetIn,
} from './widgets.harness.js';

const shown = (app, selector = 'body') => app.$eval(selector, (element) => element.innerText).catch(() => '');
const toolCalls = async (page) => (await eventsOf(page, 'request')).filter(({ method }) => method === 'tools/call');

async function askTheTime(app) {
  const time = async () => /\d{4}-[\d-]+T[\d:.]+Z/.exec(await shown(app))?.[0];
  const first = await until(time);
  await clickUntil(app, 'button', async () => (await time()) > first);
}

const EXAMPLES = {
  'basic-vanillajs': { tool: 'get-time', use: askTheTime },
  'basic-react': { tool: 'get-time', use: askTheTime },
  'budget-allocator': {
    tool: 'get-budget-data',
    async use(app, page) {
      await until(async () => /100,000/.test(await shown(app, '#status-bar')));
      await app.focus('input[type=range]');
      await page.keyboard.press('ArrowRight');
      await until(async () => /101,000/.test(await shown(app, '#status-bar')));
      const { tools } = await page.$eval('mcp-app-frame', (frame) => frame.request('tools/list'));
      assert.ok(tools.length > 0);
    },
  },
  'system-monitor': {
    tool: 'get-system-info',
    async use(app, page) {
      await until(async () => /\d+%/.test(await shown(app, '#memory-percent')));
      assert.equal((await toolCalls(page))[0].params.name, 'poll-system-stats');
      await clickUntil(app, '#poll-toggle-btn', async () => /Start/.test(await shown(app, '#poll-toggle-btn')));
    },
  },
  'cohort-heatmap': {
    tool: 'get-cohort-data',
    async use(app, page) {
      await until(async () => /M1/.test(await shown(app)));
      const earlier = (await toolCalls(page)).length;
      await app.focus('select');
      await page.keyboard.press('ArrowDown');
      await until(async () => (await toolCalls(page)).length > earlier);
    },
  },
};

/** Calls the tool that the user names. */
class ToolCaller extends AbstractAgent {
  run({ threadId, runId, messages, tools }) {
    const { role, content } = messages.at(-1);
    const answer = role === 'user' && tools.some(({ name }) => name === content) ? call(content, {}) : say('Done.');
    return of({ type: 'RUN_STARTED', threadId, runId }, answer, { type: 'RUN_FINISHED', threadId, runId });
  }
}

const agentRoute = (url) => async (request, response) => {
  const middleware = new MCPAppsMiddleware({ mcpServers: [{ type: 'http', url, serverId: 'example' }] });
  const input = JSON.parse(await text(request));
  const encoder = new EventEncoder();
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  middleware.run(input, new ToolCaller({ initialMessages: input.messages })).subscribe({
    next: (event) => response.write(encoder.encode(event)),
    error: (error) => response.destroy(error),
    complete: () => response.end(),
  });
};

async function bundleOfficialClient() {
  const entry = fileURLToPath(import.meta.resolve('@modelcontextprotocol/client'));
  const lib = { entry, formats: ['iife'], name: 'Mcp' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, minify: false, lib },
  });
  return output[0].code;
}

let browser, client, page;
before(async () => {
  [browser, client] = await Promise.all([launch(), bundleOfficialClient()]);
  ({ page } = await openPage(browser, 'about:blank'));
});
after(() => browser.close());

for (const [name, { tool, use }] of Object.entries(EXAMPLES)) {
  describe(name, () => {
    let server, plain, strict;
    before(async () => {
      server = await bridgeMcpServer(name);
      const chat = pageWith(
        'agentic-elements',
        '<agent-chat endpoint="/agent" sandbox-url="/cdn/sandbox.html"></agent-chat>',
      );
      plain = await serveHost({ '/mcp': mcpRoute(server.url), '/client.js': client });
      strict = await serveHost({ '/': chat, '/agent': agentRoute(server.url) }, STRICT_POLICY);
    });
    after(async () => {
      // A widget that polls must go before its server does.
      await page.goto('about:blank');
      await Promise.all([plain, strict, server].map((each) => each.close()));
    });

    test('works on a plain page, through the official client', async () => {
      await page.goto(plain.url);
      await page.addScriptTag({ url: '/client.js' });
      await page.evaluate(async (name) => {
        const server = new Mcp.Client({ name: 'test', version: '1' });
        await server.connect(new Mcp.StreamableHTTPClientTransport(new URL('/mcp', location)));
        const { resourceUri } = (await server.listTools()).tools.find((tool) => tool.name === name)._meta.ui;
        add({ server, resourceUri, toolInput: {}, toolResult: await server.callTool({ name, arguments: {} }) });
      }, tool);
      await nextEvent(page, 'ready');
      await use(await widgetIn(page), page);
      await page.evaluate(() => frame.close());
      assert.deepEqual(await eventsOf(page, 'error'), []);
    });

    test('works in a chat under a strict policy, through the middleware', async () => {
      await page.goto(strict.url);
      await page.$eval('agent-chat', (chat, tool) => ((chat.style.height = '760px'), chat.send(tool)), tool);
      const transcript = () => page.$eval('agent-chat', ({ messages }) => messages.map(({ id }) => id));
      const before = await transcript();
      await nextEvent(page, 'ready');
      const app = await widgetIn(page);
      await use(app, page);
      assert.deepEqual(await transcript(), before);

      if (name === 'basic-vanillajs') {
        await clickUntil(app, '#send-log-btn', async () => (await eventsOf(page, 'log')).length);
        await clickUntil(app, '#open-link-btn', () => textOf(page, '.prompt'));
        await answerPrompt(page, 'Deny');
        await clickUntil(app, '#send-message-btn', () => textOf(page, '.prompt'));
        await answerPrompt(page, 'Approve');
        const sent = await until(() =>
          page.$eval('agent-chat', ({ messages }) => messages.find(({ metadata }) => metadata?.mcpApp)),
        );
        assert.deepEqual([sent.role, sent.content], ['user', 'This is message text.']);
      }
      assert.deepEqual([await eventsOf(page, 'error'), await page.evaluate(() => violations)], [[], []]);
    });
  });
}
