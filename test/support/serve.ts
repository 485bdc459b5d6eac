import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const CDN = join(import.meta.dirname, '../../dist/cdn');
const TYPES = { '.js': 'text/javascript', '.html': 'text/html; charset=utf-8', '.css': 'text/css' };

/** Starts a Node request listener on a free loopback port. */
export async function listen(listener) {
  const server = createServer(listener);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * Serves the built files under `/cdn/`, and `routes`: a path's value is a Node request listener, or the text of
 * a file, which is HTML unless the path has another extension. `headers` go on those texts.
 */
export function serve(routes, headers = {}) {
  return listen(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const route = routes[pathname];
    const type = { 'content-type': TYPES[extname(pathname) || '.html'] ?? 'application/octet-stream' };
    if (typeof route === 'function') return route(request, response);
    if (route !== undefined) return response.writeHead(200, { ...type, ...headers }).end(route);
    const file = pathname.startsWith('/cdn/') && (await readFile(join(CDN, pathname.slice(5))).catch(() => false));
    if (file) response.writeHead(200, { ...type, 'access-control-allow-origin': '*' }).end(file);
    else response.writeHead(pathname === '/favicon.ico' ? 204 : 404).end();
  });
}
