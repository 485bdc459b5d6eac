import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as ai6 from 'ai';
import * as ai7 from 'ai7';
import { setUp } from '../../src/agent/agent.harness.js';

const providerMetadata = { mock: { cache: true } };
const words = (text, fields?) => ({ type: 'text', text, ...fields });
const said = (text, fields?) => words(text, { state: 'done', ...fields });
const cart = { type: 'data-cart', id: 'c', data: { items: [1, null] } };
const photo = { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AA', filename: 'a.png' };
const found = { type: 'tool-find', toolCallId: 'f', state: 'output-available', input: { q: 1 }, output: [2] };
const step = { type: 'step-start' };
const message = (id, role, parts, metadata?) => ({ id, role, parts, ...(metadata && { metadata }) });

const COMMON = [
  message('s', 'system', [words('Be '), words('brief.', { providerMetadata })], { version: 2 }),
  message('u1', 'user', [cart, said('Look', { providerMetadata }), { type: 'data-page', data: '/' }, photo], { at: 1 }),
  message('a1', 'assistant', [
    step,
    { type: 'reasoning', text: 'Hm', state: 'done', providerMetadata },
    found,
    { ...found, toolCallId: 'd', state: 'output-denied', output: undefined, approval: { id: 'p', approved: false } },
    step,
    said('Here'),
    said('', { providerMetadata }),
    cart,
  ]),
  message('u2', 'user', [cart]),
  message('a2', 'assistant', [step, { ...found, input: 'select 1' }], { tokens: 3 }),
  message('a3', 'assistant', [said('More')]),
  message('u3', 'user', [{ ...photo, url: 'https://example.com/a.png', providerMetadata }, words('A'), words('B')]),
  message('a4', 'assistant', [step, said('Done')]),
];
const NEWER = [
  message('u4', 'user', [{ ...photo, providerReference: { mock: 'file-1' } }]),
  // The SDK marks a tool that has gone in this way, and then keeps its raw output from the model.
  message('a5', 'assistant', [step, { ...found, type: 'dynamic-tool', toolName: 'gone', dynamic: false }]),
];

const asJson = (value) => JSON.parse(JSON.stringify(value));

async function opened(stored, options = {}) {
  const store = { load: async () => asJson(stored) };
  const client = setUp([[{ type: 'finish' }]], { protocol: 'ai-sdk', threadId: 't', store, ...options });
  await client.agent.ready;
  return client;
}

for (const [name, ai, history] of [
  ['AI SDK 6', ai6, COMMON],
  ['AI SDK 7', ai7, [...COMMON, ...NEWER]],
]) {
  test(`a history of ${name} goes back whole, also after it was stored in our form`, async () => {
    const stored = asJson(await ai.validateUIMessages({ messages: asJson(history) }));
    const first = await opened(stored);
    for (const { agent, requests, errors } of [first, await opened(first.agent.messages)]) {
      await agent.send('Next');
      assert.deepEqual([requests[0].messages.slice(0, -1), errors], [stored, []]);
      await ai.convertToModelMessages(await ai.validateUIMessages(requests[0]));
    }
  });
}

test('an edited message keeps its data parts', async () => {
  const { agent, requests } = await opened(COMMON);
  await agent.edit('u2', 'Buy these');
  assert.deepEqual(requests[0].messages.at(-1).parts, [cart, words('Buy these')]);
});

test("an attachment that is left out takes the provider's fields with it", async () => {
  const { agent, requests } = await opened(NEWER, { keepAttachments: 1 });
  await agent.send('Next');
  assert.deepEqual(requests[0].messages[0].parts, [words('[attachment left out]')]);
});

test('a view is shown an input that is no object', async () => {
  const { view } = await opened(COMMON);
  assert.deepEqual(view('f').input, { value: 'select 1' });
});
