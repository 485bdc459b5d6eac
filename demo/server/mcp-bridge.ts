import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { type Listening, listen } from './listen.js';

/**
 * Starts one of the `@modelcontextprotocol/server-*` examples and serves it over HTTP on loopback. It runs over stdio,
 * because its own HTTP mode listens on every interface; that way it also ends when this process does.
 */
export async function bridgeMcpServer(name: string): Promise<Listening> {
  const program = new URL(`../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`, import.meta.url);
  const client = new Client({ name: 'demo-bridge', version: '1.0.0' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [fileURLToPath(program), '--stdio'] }),
  );

  const { url, close } = await listen(async (request) => {
    // Only the agent's middleware calls here, never a page.
    if (request.headers.has('origin')) return new Response(null, { status: 403 });
    if (request.method !== 'POST') return new Response(null, { status: 405 });
    const server = new Server({ name, version: '1.0.0' }, { capabilities: { tools: {}, resources: {} } });
    server.fallbackRequestHandler = ({ method, params }) => client.request({ method, params }, ResultSchema);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    return transport.handleRequest(request);
  });
  return { url, close: () => Promise.all([close(), client.close()]) };
}
