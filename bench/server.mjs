// Load figures for createAgentHandler in Node's http, on loopback. Run: node --import tsx bench/server.mjs
// The server is a child process, so that its memory is measured apart from the clients'.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { createAgentHandler } from '../src/server/index.js';

const EVENTS = 100_000;
const STREAMS = 1000;
const TIME_LIMIT_MS = 60_000;
const token = { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'token ' };

function serve() {
  const agents = {
    async *flood() {
      for (let count = 0; count < EVENTS; count++) yield token;
    },
    async *hold(_, { signal }) {
      yield token;
      await once(signal, 'abort');
    },
  };
  const server = createServer(getRequestListener(createAgentHandler({ agents })));
  server.listen(0, '127.0.0.1', () => process.send(server.address().port));
  process.on('disconnect', () => process.exit());
  process.on('message', () => {
    globalThis.gc();
    process.send(process.memoryUsage());
  });
}

async function measure() {
  setTimeout(() => {
    throw new Error(`Not finished after ${TIME_LIMIT_MS} ms.`);
  }, TIME_LIMIT_MS);
  const child = fork(import.meta.filename, ['serve'], { execArgv: [...process.execArgv, '--expose-gc'] });
  const [port] = await once(child, 'message');
  const memory = async () => (child.send('memory'), (await once(child, 'message'))[0]);
  async function run(path) {
    const call = request({
      host: '127.0.0.1',
      port,
      path,
      method: 'POST',
      headers: { 'content-type': 'application/json' },
    });
    const [response] = await once(call.end(JSON.stringify({ threadId: 't', runId: 'r', messages: [] })), 'response');
    if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}.`);
    return response.setEncoding('utf8');
  }

  const before = await memory();
  for (let count = 0; count < STREAMS; count++) (await run('/hold')).resume();
  const after = await memory();
  const megabytes = (key) => `${(before[key] / 1e6).toFixed(1)} to ${(after[key] / 1e6).toFixed(1)} MB`;
  console.log(`${STREAMS} open streams: heap ${megabytes('heapUsed')}, resident ${megabytes('rss')}`);

  const start = performance.now();
  let lines = 0;
  for await (const text of await run('/flood')) lines += text.split('\n').length - 1;
  const events = lines / 2;
  console.log(
    `One stream of ${events} events: ${Math.round((events / (performance.now() - start)) * 1000)} per second`,
  );
  process.exit();
}

if (process.argv[2] === 'serve') serve();
else await measure();
