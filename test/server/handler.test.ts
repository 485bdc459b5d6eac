import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { AbstractAgent, HttpAgent } from '@ag-ui/client';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { from, Observable } from 'rxjs';
import { createAgentHandler } from '../../src/server/index.js';
import { listen } from '../support/serve.js';

const input = { threadId: 't', runId: 'r', messages: [{ id: 'u', role: 'user', content: 'Xin chào' }] };
const say = (delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta });
const post = (body = input, headers = {}, path = '/api') =>
  new Request(`http://localhost${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
const eventsOf = async (response) =>
  [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));

async function* echo({ messages }) {
  yield say('You said: ');
  yield say(messages.at(-1).content);
}

class EchoAgent extends AbstractAgent {
  run({ threadId, runId, messages }) {
    return from([
      { type: 'RUN_STARTED', threadId, runId },
      say(`You said: ${messages.at(-1).content}`),
      { type: 'RUN_FINISHED', threadId, runId },
    ]);
  }
}

const mounts = {
  Hono: (handler) => new Hono().all('/api/*', (context) => handler(context.req.raw)).fetch,
  'node:http': (handler) => handler,
};

for (const [name, mount] of Object.entries(mounts)) {
  test(`the official client runs generators and agent objects in ${name}`, async (t) => {
    const object = new EchoAgent();
    const server = await listen(
      getRequestListener(mount(createAgentHandler({ agents: { echo, object }, basePath: '/api' }))),
    );
    t.after(server.close);
    for (const path of ['echo', 'object']) {
      const { newMessages } = await new HttpAgent({
        url: `${server.url}/api/${path}`,
        initialMessages: input.messages,
      }).runAgent();
      assert.deepEqual(
        newMessages.map(({ content }) => content),
        ['You said: Xin chào'],
      );
    }
    assert.deepEqual(object.messages, []);
  });

  test(`a client that leaves aborts the agent in ${name}`, async (t) => {
    const agentEnd = new EventTarget();
    async function* waits(_, { signal }) {
      try {
        yield say('Hi');
        await once(signal, 'abort');
        yield say('Too late');
      } finally {
        agentEnd.dispatchEvent(new CustomEvent('end', { detail: signal.aborted }));
      }
    }
    const server = await listen(getRequestListener(mount(createAgentHandler({ agents: { waits } }))));
    t.after(server.close);
    const ended = once(agentEnd, 'end');
    const response = await fetch(`${server.url}/api/waits`, {
      method: 'POST',
      headers: post().headers,
      body: JSON.stringify(input),
    });
    await response.body.cancel();
    assert.equal((await ended)[0].detail, true);
  });
}

test('a client that leaves unsubscribes from an agent object', async () => {
  let unsubscribed;
  const left = new Promise((resolve) => (unsubscribed = resolve));
  class Endless extends AbstractAgent {
    run({ threadId, runId }) {
      return new Observable((subscriber) => {
        subscriber.next({ type: 'RUN_STARTED', threadId, runId });
        return () => unsubscribed('left');
      });
    }
  }
  const reader = (await createAgentHandler({ agents: { a: new Endless() } })(post())).body.getReader();
  await reader.read();
  await reader.cancel();
  assert.equal(await left, 'left');
});

test('a function can pick an agent object for its user', async () => {
  const handler = createAgentHandler({
    authenticate: ({ headers }) => headers.get('user'),
    agents: {
      own: async ({ threadId }, { user }) =>
        threadId === user ? new EchoAgent() : [{ type: 'RUN_ERROR', message: 'Not yours' }],
    },
  });
  assert.match(await (await handler(post(input, { user: 't' }))).text(), /You said/);
  assert.equal((await eventsOf(await handler(post(input, { user: 'other' })))).at(-1).message, 'Not yours');
});

test('a reader that stalls holds the agent back', async () => {
  let produced = 0;
  async function* flood() {
    while (produced < 10_000) yield say(String(produced++));
  }
  const reader = (await createAgentHandler({ agents: { flood } })(post())).body.getReader();
  for (let count = 0; count < 5; count++) await reader.read();
  await setImmediate();
  assert.ok(produced < 10, `${produced} events were made`);
  await reader.cancel();
});

test('an idle stream gets keep-alives', async () => {
  async function* slow(_, { signal }) {
    await once(signal, 'abort');
    yield say('Too late');
  }
  const reader = (await createAgentHandler({ agents: { slow }, keepAliveMs: 1 })(post())).body.getReader();
  assert.equal(new TextDecoder().decode((await reader.read()).value), ': keep-alive\n\n');
  await reader.cancel();
});

test('internal error text reaches onError and never the client', async () => {
  async function* throws() {
    yield say('Hi');
    throw new Error('secret');
  }
  class Reports extends AbstractAgent {
    run() {
      return from([{ type: 'RUN_ERROR', message: 'secret' }]);
    }
  }
  for (const agent of [throws, new Reports()]) {
    const seen = [];
    const events = await eventsOf(
      await createAgentHandler({ agents: { agent }, onError: (error) => void seen.push(error.message) })(post()),
    );
    assert.equal(events.at(-1).code, 'AGENT_FAILED');
    assert.doesNotMatch(JSON.stringify(events), /secret/);
    assert.deepEqual(seen, ['secret']);
  }
});

test('bad requests are refused with their cause', async () => {
  const handler = createAgentHandler({ agents: { echo }, basePath: '/api/', maxBodyBytes: 300 });
  for (const [request, status, cause] of [
    [post('{'), 400, /not JSON/],
    [post('[]'), 400, /JSON object/],
    [post('null'), 400, /threadId/],
    [post({ ...input, messages: [{ id: 'u', role: 'pirate' }] }), 400, /messages\.0/],
    [post({ ...input, state: 'x'.repeat(300) }), 413, /300 bytes/],
    [post(input, { 'content-type': 'text/plain' }), 415, /application\/json/],
    [post(input, {}, '/api/constructor'), 404, /No agent/],
    [post(input, {}, '/apix'), 404, /No agent/],
    [post(input, { origin: 'https://other.example' }), 403, /cors/],
    [post(input, { origin: 'null' }), 403, /cors/],
    [new Request('http://localhost/api'), 405, /POST/],
  ]) {
    const response = await handler(request);
    assert.equal(response.status, status);
    assert.match((await response.json()).message, cause);
  }
  const tolerated = post(`\uFEFF${JSON.stringify(input)}\r\n`, {
    'content-type': 'Application/JSON; charset=utf-8',
    origin: 'http://localhost',
  });
  assert.equal((await eventsOf(await handler(tolerated))).at(-1).type, 'RUN_FINISHED');
});

test('checking stops at the first fault of a long list', async () => {
  const handler = createAgentHandler({ agents: { echo } });
  const calls = { id: 'a', role: 'assistant', toolCalls: Array(200_000).fill({}) };
  for (const messages of [Array(200_000).fill(0), [calls]]) {
    const { code, message } = await (await handler(post({ ...input, messages }))).json();
    assert.equal(code, 'INVALID_INPUT');
    assert.equal(message.match(/messages\.\d/g).join(), 'messages.0');
  }
});

test('null stands for a field left out, and a name may be escaped or not', async () => {
  const handler = createAgentHandler({ agents: { 'a@b c': echo }, basePath: '/é', cors: false });
  const body = { ...input, tools: null, context: null, forwardedProps: null, parentRunId: null };
  for (const path of ['/é/a@b c', '/%c3%a9/a%40b%20c']) {
    assert.equal((await eventsOf(await handler(post(body, {}, path)))).at(-1).type, 'RUN_FINISHED');
  }
  assert.equal((await handler(post(body, {}, '/é/%'))).status, 404);
});

test('a limit that is no number is refused, since it would limit nothing', () => {
  assert.throws(() => createAgentHandler({ agents: { echo }, maxBodyBytes: '1mb' }), /maxBodyBytes/);
  assert.throws(() => createAgentHandler({ agents: { echo }, keepAliveMs: Infinity }), /keepAliveMs/);
});

test('authenticate decides who runs, and a listed origin can read its refusal', async () => {
  const origin = 'https://app.example';
  const handler = createAgentHandler({
    agents: { who: (_, { user }) => [say(user)] },
    cors: { origin: [`${origin}/`], credentials: true },
    authenticate: ({ headers }) => (headers.has('banned') ? new Response(null, { status: 429 }) : headers.get('user')),
  });
  const preflight = await handler(
    new Request('http://localhost/api', {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-headers': 'user' },
    }),
  );
  assert.equal(preflight.headers.get('access-control-allow-headers'), 'user');
  const refused = await handler(post(input, { origin }));
  assert.deepEqual([refused.status, refused.headers.get('access-control-allow-origin')], [401, origin]);
  assert.equal(refused.headers.get('access-control-expose-headers'), 'retry-after');
  assert.equal((await handler(post(input, { banned: '1' }))).status, 429);
  assert.equal((await eventsOf(await handler(post(input, { user: 'u1' }))))[1].delta, 'u1');
  assert.throws(
    () => createAgentHandler({ agents: { echo }, cors: { origin: '*', credentials: true } }),
    /List the origins/,
  );
});
