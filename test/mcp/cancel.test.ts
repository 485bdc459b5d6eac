// A widget's cancellation, through each real way to its server.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { Client as Client2 } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ServerRequests } from '../../components/mcp-app-frame/server-requests.js';
import { AgentClient } from '../../src/agent/client.js';
import { Peer } from '../../src/mcp/peer.js';
import { proxiedServer } from '../../src/mcp/proxied-server.js';
import { serve } from '../support/serve.js';

/** Calls the tool `slow` as a widget, and gives the function that cancels it. */
function callSlow(server) {
  const handlers = new ServerRequests({}, { allows: async () => true }).handlers(server);
  const peer = new Peer({ send() {}, handle: (method, params, signal) => handlers[method](params, signal) });
  const post = (message) => peer.receive(JSON.stringify({ jsonrpc: '2.0', ...message }));
  post({ id: 1, method: 'tools/call', params: { name: 'slow' } });
  return () => post({ method: 'notifications/cancelled', params: { requestId: 1 } });
}

for (const [version, Client] of Object.entries({ 1: Client1, 2: Client2 })) {
  test(`version ${version} of the official client stops the tool`, { timeout: 20_000 }, async (t) => {
    const started = new EventEmitter();
    const server = new McpServer({ name: 'server', version: '1' });
    server.registerTool('slow', {}, ({ signal }) => new Promise(() => started.emit('call', signal)));
    const client = new Client({ name: 'page', version: '1' });
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    t.after(() => client.close());
    const cancel = callSlow(client);
    const [signal] = await once(started, 'call');
    cancel();
    await once(signal, 'abort');
    assert.match(signal.reason, /cancelled its request/);
  });
}

test('in a chat, the request to the agent is closed', { timeout: 20_000 }, async (t) => {
  const started = new EventEmitter();
  const site = await serve({ '/agent': (_request, response) => started.emit('call', response) });
  t.after(site.close);
  const agent = new AgentClient({ endpoint: `${site.url}/agent` });
  const cancel = callSlow(proxiedServer((options) => agent.request(options), { serverId: 's' }));
  const [response] = await once(started, 'call');
  cancel();
  await once(response, 'close');
  assert.equal(agent.status, 'idle');
});
