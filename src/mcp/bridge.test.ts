import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settled } from 'node:timers/promises';
import { JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import fc from 'fast-check';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { Bridge, handlerIn } from './bridge.js';
import { blockText, toUserContent } from './content.js';
import { fileName } from './files.js';
import { checkParams } from './params.js';
import { RpcError, UNKNOWN_METHOD } from './peer.js';
import { REQUEST_SCHEMAS } from './request-params.js';

function connect(handlers = {}) {
  const page = { context: { theme: 'light' }, progress: {} };
  const sent = [];
  const bridge = new Bridge({
    send: (text) => sent.push(JSON.parse(text)),
    handle(method, params) {
      const handler = handlerIn(handlers, method);
      if (!handler) throw new RpcError(UNKNOWN_METHOD, method);
      checkParams(REQUEST_SCHEMAS, method, params);
      return handler(params);
    },
    capabilities: () => ({}),
    context: () => page.context,
    viewState: () => undefined,
    progress: () => page.progress,
    onReady: () => bridge.sync(),
  });
  const post = (message) => (bridge.receive(JSON.stringify({ jsonrpc: '2.0', ...message })), settled());
  const shakeHands = async () => {
    await post({ id: 0, method: 'ui/initialize' });
    await post({ method: 'ui/notifications/initialized' });
  };
  const show = (progress) => ((page.progress = progress), bridge.sync());
  const steps = () => sent.splice(0).flatMap(({ method }) => method?.replace('ui/notifications/', '') ?? []);
  return { bridge, page, sent, post, shakeHands, show, steps };
}

test('a tool call goes out in order, each step once, and again after a second handshake', async () => {
  const { show, shakeHands, steps } = connect();
  show({ partialInput: { a: 'H' } });
  assert.deepEqual(steps(), []);
  await shakeHands();
  show({ partialInput: { a: 'Hu' } });
  show({ partialInput: { a: 'Hue' }, toolInput: { a: 'Hue' } });
  show({ toolInput: { a: 'Hue' }, toolResult: { content: [] } });
  show({ toolInput: { a: 'Hue' }, toolResult: { content: [] } });
  assert.deepEqual(steps(), ['tool-input-partial', 'tool-input-partial', 'tool-input', 'tool-result']);
  await shakeHands();
  assert.deepEqual(steps(), ['tool-input', 'tool-result']);
});

test('a result with no input gets an empty one first, and a cancellation has its reason', async () => {
  const { show, shakeHands, steps, sent } = connect();
  await shakeHands();
  show({ toolCancelled: 'Stopped' });
  assert.deepEqual(sent.at(-1).params, { reason: 'Stopped' });
  show({ toolResult: { content: [] } });
  assert.deepEqual(steps(), ['tool-cancelled', 'tool-input', 'tool-result']);
});

test('an input that comes after the result is followed by the result again', async () => {
  const { show, shakeHands, steps } = connect();
  const toolResult = { content: [] };
  show({ toolResult });
  await shakeHands();
  steps();
  show({ toolInput: { city: 'Hue' }, toolResult });
  assert.deepEqual(steps(), ['tool-input', 'tool-result']);
  show({ toolInput: { city: 'Hue' }, toolResult });
  assert.deepEqual(steps(), []);
});

test('a context change during the handshake waits for its end', async () => {
  const { page, bridge, post, sent } = connect();
  await post({ id: 0, method: 'ui/initialize' });
  page.context = { theme: 'dark' };
  bridge.sync();
  assert.equal(sent.length, 1);
  await post({ method: 'ui/notifications/initialized' });
  assert.deepEqual(sent[1].params, { theme: 'dark' });
});

test('errors have the codes of JSON-RPC', async () => {
  const { post, sent } = connect({ 'tools/call': () => Promise.reject(new Error('Down')) });
  for (const method of ['sampling/createMessage', 'constructor', '__proto__']) await post({ id: 0, method });
  await post({ id: 0, method: 'tools/call', params: { name: 7 } });
  await post({ id: 0, method: 'tools/call', params: { name: 'a' } });
  await post({ method: 'notifications/unknown' });
  assert.deepEqual(
    sent.map(({ error }) => error.code),
    [-32_601, -32_601, -32_601, -32_602, -32_603],
  );
});

test('open requests are bounded, cancelled or not, and a cancelled one gets no answer', async () => {
  const finishers = [];
  const { post, sent } = connect({ 'tools/call': () => new Promise((finish) => finishers.push(finish)) });
  for (let id = 0; id < 70; id++) {
    await post({ id, method: 'tools/call', params: { name: 'a' } });
    await post({ method: 'notifications/cancelled', params: { requestId: id } });
  }
  for (const finish of finishers) finish({});
  await settled();
  assert.deepEqual([finishers.length, sent.length, sent[0].error.code], [64, 6, -32_000]);
});

test('a widget that starts again gets no answer that was meant for its earlier self', async () => {
  const finishers = [];
  const { post, sent, shakeHands } = connect({
    'tools/call': ({ name }) => new Promise((finish) => finishers.push(() => finish({ name }))),
  });
  for (const name of ['old', 'new']) {
    await shakeHands();
    await post({ id: 1, method: 'tools/call', params: { name } });
  }
  for (const finish of finishers) finish();
  await settled();
  assert.deepEqual(
    sent.map(({ id, result }) => result.name ?? id),
    [0, 0, 'new'],
  );
});

test('teardown ends without an answer, and the leaving widget hears nothing of the next', async (t) => {
  const { bridge, shakeHands, show, steps } = connect();
  await shakeHands();
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const teardown = bridge.teardown();
  show({ toolInput: { forThe: 'next' } });
  t.mock.timers.tick(1500);
  await teardown;
  assert.deepEqual(steps(), ['ui/resource-teardown', 'notifications/cancelled']);
});

test('whatever a widget sends, each request gets one answer and handlers see only what they can read', async () => {
  const handlers = {
    'tools/call': ({ name }) => ({ name: name.trim() }),
    'ui/message': ({ content }) => ({ content: toUserContent([content].flat()) }),
    'ui/update-model-context': ({ content = [] }) => ({ text: content.map((block) => blockText(block).trim()) }),
    'ui/download-file': ({ contents }) => ({ names: contents.map(fileName) }),
  };
  const any = fc.jsonValue({ maxDepth: 2 });
  const often = (arbitrary) => fc.oneof({ arbitrary, weight: 5 }, { arbitrary: any, weight: 1 });
  const some = (fields) => often(fc.record(fields, { requiredKeys: [] }));
  const text = often(fc.string());
  const type = fc.constantFrom('text', 'image', 'resource', 'resource_link');
  const resource = some({ uri: text, text, blob: text });
  const block = some({ type, text, uri: text, name: text, data: text, mimeType: text, resource });
  const blocks = often(fc.array(block, { maxLength: 2 }));
  const message = fc.record(
    {
      id: often(fc.nat(3)),
      method: often(
        fc.constantFrom(...Object.keys(handlers), 'ui/initialize', 'ui/notifications/initialized', 'toString'),
      ),
      params: some({ name: text, role: fc.constant('user'), content: blocks, contents: blocks, appInfo: any }),
      error: any,
    },
    { requiredKeys: ['method', 'params'] },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(message), fc.string(), async (messages, garbage) => {
      const { bridge, post, sent } = connect(handlers);
      bridge.receive(garbage);
      for (const each of messages) await post(each);
      const requests = messages.filter(
        ({ id, method }) => typeof method === 'string' && /string|number/.test(typeof id),
      );
      assert.equal(JSON.stringify(sent.map(({ id }) => id)), JSON.stringify(requests.map(({ id }) => id)));
      assert.deepEqual(
        sent.filter(({ error }) => error?.code === -32_603),
        [],
      );
    }),
    fuzzOptions(500),
  );
});

test('in any order of events, the SDK can read all that is sent, and the widget ends up with what the page has', async () => {
  const value = fc.nat(2).map((n) => ({ n }));
  const progress = fc.record({ partialInput: value, toolInput: value, toolResult: value }, { requiredKeys: [] });
  const step = fc.record({
    act: fc.constantFrom('initialize', 'begin', 'show', 'theme', 'call', 'cancel', 'finish', 'fail'),
    id: fc.integer({ min: 1, max: 3 }),
    progress,
    thrown: fc.oneof(fc.anything(), fc.record({ code: fc.integer(), message: fc.anything(), data: fc.bigInt() })),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 25, size: 'max' }), async (steps) => {
      const calls = [];
      const { bridge, page, sent, post, show } = connect({
        'tools/call': () => new Promise((finish, fail) => calls.push({ finish, fail })),
      });
      let app = { open: [] };
      const initialize = () => ((app = { open: [0], wasIntroduced: true }), post({ id: 0, method: 'ui/initialize' }));
      const begin = () => ((app.isReady = app.wasIntroduced), post({ method: 'ui/notifications/initialized' }));
      const acts = {
        initialize,
        begin,
        show: ({ progress }) => show(progress),
        theme: ({ id }) => ((page.context = { theme: `theme ${id}` }), bridge.sync()),
        call: ({ id }) =>
          app.wasIntroduced && (app.open.push(id), post({ id, method: 'tools/call', params: { name: 'a' } })),
        cancel({ id }) {
          app.open = app.open.filter((each) => each !== id);
          return post({ method: 'notifications/cancelled', params: { requestId: id } });
        },
        finish: () => calls.shift()?.finish({ content: [] }),
        fail: ({ thrown }) => calls.pop()?.fail(thrown),
      };
      async function play(act) {
        await act();
        await settled();
        for (const message of sent.splice(0)) {
          JSONRPCMessageSchema.parse(message);
          const { id, method, params, result } = message;
          assert.ok(method ? app.isReady : app.open.includes(id), JSON.stringify(message));
          if (!method) app.open.splice(app.open.indexOf(id), 1);
          app.theme = (result?.hostContext ?? params)?.theme ?? app.theme;
          if (method?.endsWith('tool-input')) app.input = params.arguments;
          if (method?.endsWith('tool-result')) app.result = app.input ? params : assert.fail('A result came first');
        }
      }
      for (const each of steps) await play(() => acts[each.act](each));
      if (!app.wasIntroduced) await play(initialize);
      await play(begin);
      while (calls.length) await play(acts.finish);
      const { toolInput = app.input, toolResult = app.result } = page.progress;
      assert.equal(
        JSON.stringify([app.open, app.theme, app.input, app.result]),
        JSON.stringify([[], page.context.theme, toolInput, toolResult]),
      );
    }),
    fuzzOptions(200),
  );
});
