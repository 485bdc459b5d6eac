import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { EventEncoder } from '@ag-ui/encoder';
import { listen } from '../support/serve.js';

const CATALOG = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

export const surface = (components, value = {}, messageId = crypto.randomUUID()) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId,
  activityType: 'a2ui-surface',
  content: {
    a2ui_operations: [
      { version: 'v0.9', createSurface: { surfaceId: messageId, catalogId: CATALOG } },
      { version: 'v0.9', updateComponents: { surfaceId: messageId, components } },
      { version: 'v0.9', updateDataModel: { surfaceId: messageId, path: '/', value } },
    ],
  },
});

/** An AG-UI route that answers each request with the events that `answer` gives for it. */
export const agentRoute = (answer) => async (request, response) => {
  const input = await json(request);
  const { threadId, runId } = input;
  const encoder = new EventEncoder();
  response.writeHead(200, { 'content-type': encoder.getContentType() });
  response.write(encoder.encode({ type: 'RUN_STARTED', threadId, runId }));
  for await (const event of answer(input)) response.write(encoder.encode(event));
  response.end(encoder.encode({ type: 'RUN_FINISHED', threadId, runId }));
};

/** Serves a built app, with an agent at `/api/agent`. */
export const serveApp = (app, answer) =>
  listen(async (request, response) => {
    if (request.url === '/api/agent') return agentRoute(answer)(request, response);
    const file = join(app, 'dist', request.url === '/' ? 'index.html' : request.url);
    const type = { '.js': 'text/javascript', '.html': 'text/html' }[extname(file)];
    const body = await readFile(file).catch(() => undefined);
    response.writeHead(body ? 200 : 404, type && { 'content-type': type }).end(body);
  });
