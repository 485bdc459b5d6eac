// A loopback server for one sample: the subject's files, and an AG-UI endpoint at /agent.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const TYPES = { '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };
const PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<body style="margin:0;font-family:sans-serif"><div id="root" style="height:100vh;overflow:auto"></div>`;

export async function serve({ buildDir, productDir }) {
  const fetched = new Map();
  const run = deferred();

  async function sendFile(path, response) {
    const file = path.startsWith('/product/') ? join(productDir, path.slice('/product/'.length)) : join(buildDir, path);
    const body = await readFile(file);
    const type = TYPES[extname(path)];
    if (type) fetched.set(path, body);
    response.writeHead(200, { 'content-type': type ?? 'application/octet-stream' }).end(body);
  }

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname;
    try {
      if (path === '/') response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
      else if (path === '/copilotkit/info') response.writeHead(200).end('{"agents":{"default":{}}}');
      else if (path === '/ai-sdk') run.resolve(openRun(await json(request), response, AI_SDK));
      else if (path === '/agent' || path === '/copilotkit/agent/default/run')
        run.resolve(openRun(await json(request), response));
      else await sendFile(path, response);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    fetched,
    run: run.promise,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function deferred() {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  return { promise, resolve };
}

const messageId = 'answer';
const AG_UI = {
  start: (run) => [
    { type: 'RUN_STARTED', ...run },
    { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
  ],
  delta: (delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta }),
  end: (run) => [
    { type: 'TEXT_MESSAGE_END', messageId },
    { type: 'RUN_FINISHED', ...run },
  ],
};
const AI_SDK = {
  start: () => [{ type: 'start' }, { type: 'start-step' }, { type: 'text-start', id: '0' }],
  delta: (delta) => ({ type: 'text-delta', id: '0', delta }),
  end: () => [{ type: 'text-end', id: '0' }, { type: 'finish-step' }, { type: 'finish' }],
};

function openRun({ threadId = 'thread', runId = 'run' }, response, dialect = AG_UI) {
  const emit = (event) => response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  dialect.start({ threadId, runId }).forEach(emit);
  return {
    /** Sends `rate` text deltas or whole events a second, whether or not the page keeps up. */
    async write(deltas, rate) {
      const start = performance.now();
      for (const [i, delta] of deltas.entries()) {
        const early = start + (i * 1000) / rate - performance.now();
        if (early >= 1) await sleep(early);
        if (response.destroyed) return;
        emit(typeof delta === 'string' ? dialect.delta(delta) : delta);
      }
    },
    end() {
      dialect.end({ threadId, runId }).forEach(emit);
      response.end();
    },
  };
}
