import { setTimeout } from 'node:timers/promises';
import { Hono } from 'hono';
import { apiRoutes } from './api.js';
import { type Listening, listen } from './listen.js';
import { bridgeMcpServer } from './mcp-bridge.js';
import { chooseModel } from './model.js';
import { pageRoutes } from './pages.js';
import { loadScenes, type Pause } from './scene.js';

export interface DemoOptions {
  port?: number;
  env?: NodeJS.ProcessEnv;
  pause?: Pause;
}

const MCP_SERVERS = ['budget-allocator', 'basic-vanillajs'];

const sleep: Pause = (milliseconds, signal) => setTimeout(milliseconds, undefined, { signal });

export async function startDemo({ port = 0, env = {}, pause = sleep }: DemoOptions = {}): Promise<Listening> {
  const [scenes, bridges] = await Promise.all([loadScenes(), Promise.all(MCP_SERVERS.map(bridgeMcpServer))]);
  const { model, label } = chooseModel(env, scenes, pause);
  const mcpServers = bridges.map(({ url }, at) => ({ type: 'http' as const, url, serverId: MCP_SERVERS[at] }));
  const app = new Hono().route('/api', apiRoutes({ model, scenes, pause }, mcpServers)).route('/', pageRoutes(label));
  const site = await listen(app.fetch, port);
  return { url: site.url, close: () => Promise.all([site, ...bridges].map(({ close }) => close())) };
}
