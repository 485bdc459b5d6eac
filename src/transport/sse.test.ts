import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { listen } from '../../test/support/serve.js';
import { FINISHED, inPieces, live, run, setUp, sse, STARTED, text } from '../agent/agent.harness.js';
import { MAX_EVENT_CHARACTERS } from '../limits.js';

const GREETING = run(text('a', 'Xin chào ', '👨‍👩‍👧 谢谢'));
const HALF = [STARTED, ...text('a', 'Half').slice(0, 2)];
const tidy = sse(GREETING);

const FRAMINGS = {
  CRLF: tidy.replaceAll('\n', '\r\n'),
  CR: tidy.replaceAll('\n', '\r'),
  'a BOM and blank lines': `\uFEFF${tidy.replaceAll('\n\n', '\n\n\n\n')}`,
  'no space after the colon': tidy.replaceAll('data: ', 'data:'),
  'comments and other fields': tidy.replaceAll('data: ', ': ping\n\nevent: message\nid: 1\nretry: 5\ndata: '),
  'several data lines': tidy.replaceAll(',"', ',\r\ndata: "'),
  'no last blank line': tidy.trimEnd(),
  'a closing [DONE]': `${tidy}data: [DONE]\n\n`,
};

for (const [name, body] of Object.entries(FRAMINGS)) {
  test(`reads a stream with ${name}, split anywhere`, async () => {
    for (const size of [1, 2, 3, 7, 10_000]) {
      const { agent, lines, codes } = setUp([inPieces(body, [size])]);
      await agent.send('hi');
      assert.deepEqual([lines(), codes()], [['user: hi', 'assistant: Xin chào 👨‍👩‍👧 谢谢'], []]);
    }
  });
}

const answer = (body, init?) => () => new Response(body, init);
const FAILURES = {
  401: [answer('', { status: 401 }), { code: 'HTTP_ERROR', status: 401 }, /Sign in/],
  403: [answer('', { status: 403 }), { status: 403 }, /Sign in with/],
  429: [answer('', { status: 429, headers: { 'retry-after': '7' } }), { status: 429, retryAfter: 7 }, /in 7 s/],
  500: [answer('{"error":{"message":"No model"}}', { status: 500 }), { status: 500 }, /No model/],
  'an HTML error page': [
    answer('<h1>Bad gateway</h1>', { status: 502 }),
    { status: 502 },
    /answered 502\. Retry in a moment\.$/,
  ],
  'an error page that never ends': [
    answer(new ReadableStream({ pull: (body) => body.enqueue(Buffer.alloc(10_000, 'a')) }), { status: 503 }),
    { status: 503 },
    /\(a{300}\)/,
  ],
  'a login page': [answer('<!doctype html>\n<form>'), { code: 'NOT_A_STREAM', status: 200 }, /sign-in page/],
  'plain JSON': [answer('{"ok":true}'), { code: 'NOT_A_STREAM' }, /ok/],
  'an empty answer': [answer(''), { code: 'STREAM_INCOMPLETE' }, /empty/],
  'no body': [answer(null, { status: 204 }), { code: 'STREAM_INCOMPLETE' }, /empty/],
  'a refused fetch': [() => Promise.reject(new TypeError('Failed to fetch')), { code: 'NETWORK_ERROR' }, /CORS/],
  'an early end': [HALF, { code: 'STREAM_INCOMPLETE' }, /before it was complete/],
  'an end in mid-frame': [answer(`${sse(HALF)}data: {"ty`), { code: 'STREAM_INCOMPLETE' }, /before it was complete/],
  'broken JSON': [answer(`${sse(HALF)}data: {oops\n\n${sse([FINISHED])}`), { code: 'MALFORMED_EVENT' }, /oops/],
  'content before its start': [run(text('a', 'x').slice(1)), { code: 'MALFORMED_EVENT' }, /before the start/],
  'no RUN_STARTED': [text('a', 'x'), { code: 'MALFORMED_EVENT' }, /outside a run/],
  'a nested run': [[STARTED, STARTED], { code: 'MALFORMED_EVENT' }, /inside another/],
  'a delta that is no text': [run(text('a', 5)), { code: 'MALFORMED_EVENT' }, /"delta"/],
  RUN_ERROR: [[...HALF, { type: 'RUN_ERROR', message: 'Overloaded', code: 'BUSY' }], { code: 'BUSY' }, /Overloaded/],
  'a bare RUN_ERROR': [[{ type: 'RUN_ERROR' }], { code: 'RUN_ERROR' }, /failed/],
  'an AI SDK stream': [[{ type: 'start' }], { code: 'WRONG_PROTOCOL' }, /protocol="ai-sdk"/],
  'a line that never ends': [
    () => new Response(new ReadableStream({ pull: (body) => body.enqueue(Buffer.alloc(1_000_000, 'a')) })),
    { code: 'EVENT_TOO_LARGE' },
    new RegExp(String(MAX_EVENT_CHARACTERS)),
  ],
};

for (const [name, [failure, fields, wording]] of Object.entries(FAILURES)) {
  test(`reports ${name} once, and a retry repeats nothing`, async () => {
    const { agent, errors, requests, lines } = setUp([failure]);
    await agent.send('hi');
    assert.deepEqual([agent.status, errors], ['error', [agent.error]]);
    for (const [field, value] of Object.entries(fields)) assert.equal(agent.error[field], value);
    assert.match(agent.error.message, wording);
    await agent.retry();
    assert.deepEqual(requests[1].messages, requests[0].messages);
    assert.deepEqual([agent.status, agent.error, lines()], ['idle', undefined, ['user: hi', 'assistant: ok']]);
  });
}

test('keeps the text of a cut answer, and marks it', async () => {
  const { agent, lines } = setUp([HALF]);
  await agent.send('hi');
  assert.deepEqual([lines().at(-1), [...agent.thread.incomplete]], ['assistant: Half', ['a']]);
});

test('says so when the browser is offline', async (t) => {
  const before = Object.getOwnPropertyDescriptor(globalThis, 'navigator');
  Object.defineProperty(globalThis, 'navigator', { value: { onLine: false }, configurable: true });
  t.after(() => (before ? Object.defineProperty(globalThis, 'navigator', before) : delete globalThis.navigator));
  const { agent } = setUp([() => Promise.reject(new TypeError('Failed to fetch'))]);
  await agent.send('hi');
  assert.match(agent.error.message, /offline/);
});

test('gives up on a silent stream, unless its run has ended', async () => {
  const { agent, codes } = setUp([live(text('a', 'Half')), live(text('b', 'Whole'), FINISHED)], { idleTimeoutMs: 20 });
  await agent.send('one');
  await agent.send('two');
  assert.deepEqual([agent.status, codes()], ['idle', ['STREAM_SILENT']]);
});

test('drops events of an unknown kind', async () => {
  const { agent, lines } = setUp([[{ type: 'HELLO' }, ...run({ type: 'constructor' }, text('a', 'x'))]]);
  await agent.send('hi');
  assert.deepEqual([agent.status, lines().at(-1)], ['idle', 'assistant: x']);
});

async function onSocket() {
  const responses = [];
  const server = await listen((_, response) => responses.push(response) && response.write(`${sse(HALF)}data: {"ty`));
  after(server.close);
  const client = setUp([], { endpoint: server.url, fetch: undefined });
  const sent = client.agent.send('hi');
  await client.until(() => client.lines().includes('assistant: Half'));
  return { ...client, sent, response: responses[0] };
}

test('survives a reset in mid-frame', async () => {
  const { response, sent, codes, lines } = await onSocket();
  response.socket.resetAndDestroy();
  await sent;
  assert.deepEqual([codes(), lines().at(-1)], [['STREAM_INCOMPLETE'], 'assistant: Half']);
});

test('a long request arrives whole, as JSON', async () => {
  let received;
  const server = await listen(async (request, response) => {
    received = [request.headers['content-type'], (await json(request)).messages[0].content];
    response.end(tidy);
  });
  after(server.close);
  const content = '谢谢 🙂'.repeat(200_000);
  await setUp([], { endpoint: server.url, fetch: undefined }).agent.send(content);
  assert.deepEqual(received, ['application/json', content]);
});

test('a stop closes the connection and is no error', async () => {
  const { agent, response, sent, codes, notices, lines } = await onSocket();
  agent.stop();
  await Promise.all([sent, new Promise((resolve) => response.on('close', resolve))]);
  assert.deepEqual([agent.status, codes(), lines().at(-1)], ['idle', [], 'assistant: Half']);
  assert.deepEqual(
    notices.filter(({ type }) => type === 'run-end').map(({ outcome }) => outcome),
    ['cancelled'],
  );
});

test('a header without a value is left out, in every form that headers take', async () => {
  const pairs = [
    ['authorization', undefined],
    ['x-team', null],
    ['x-empty', ''],
  ];
  const forms = [Object.fromEntries(pairs), pairs, async () => Object.fromEntries(pairs), new Headers([pairs[2]])];
  for (const headers of forms) {
    const { agent, inits } = setUp([], { headers });
    await agent.send('hi');
    assert.deepEqual([...inits[0].headers.keys()], ['accept', 'content-type', 'x-empty']);
  }
});
