import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';

export interface Listening {
  url: string;
  close(): Promise<unknown>;
}

const LOOPBACK_NAMES = new Set(['127.0.0.1', 'localhost']);

/** Serves a Fetch handler on loopback, at `port` or the next free one. Port 0 takes any. */
export async function listen(
  handler: (request: Request) => Response | Promise<Response>,
  port = 0,
): Promise<Listening> {
  const server = createServer(
    getRequestListener((request) =>
      // A site could point its own name at loopback, and spend the key that the demo was given.
      LOOPBACK_NAMES.has(new URL(request.url).hostname)
        ? handler(request)
        : new Response('The demo answers only at 127.0.0.1 and localhost.', { status: 403 }),
    ),
  );
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    return listen(handler, (port + 1) % 65_536);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
