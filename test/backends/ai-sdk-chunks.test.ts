import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readUIMessageStream } from 'ai7';
import fc from 'fast-check';
import { AgentClient } from '../../src/agent/client.js';
import { toUIMessages } from '../../src/transport/ai-sdk/to-ui-messages.js';
import { fuzzOptions } from '../support/fuzz.js';

const asJson = (value) => JSON.parse(JSON.stringify(value));
const frames = (chunks) => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');

/** A client whose requests get these lists of chunks in turn. */
function answering(responses, options = {}) {
  const bodies = [];
  const fetch = async (_, { body }) => {
    bodies.push(JSON.parse(body));
    return new Response(frames(responses.shift()));
  };
  return { bodies, agent: new AgentClient({ endpoint: '/api', protocol: 'ai-sdk', fetch, ...options }) };
}

const text = (delta, kind = 'text', end = {}) => [
  { type: `${kind}-start`, id: '0' },
  { type: `${kind}-delta`, id: '0', delta },
  { type: `${kind}-end`, id: '0', ...end },
];
const step = (...chunks) => [{ type: 'start-step' }, ...chunks.flat(), { type: 'finish-step' }];
const answer = (...chunks) => [{ type: 'start', messageId: 'answer' }, ...chunks.flat(), { type: 'finish' }];
const call = (fields = {}) => ({
  type: 'tool-input-available',
  toolCallId: 'c',
  toolName: 'find',
  input: {},
  ...fields,
});

/** The answer that we would send back is the one that the SDK's own client builds, also after storing that one. */
async function assertAgreesWithSdk(chunks) {
  let expected;
  const stream = ReadableStream.from(structuredClone(chunks));
  for await (expected of readUIMessageStream({ stream, terminateOnError: true }));
  expected = asJson(expected);
  const { agent } = answering([chunks]);
  await agent.send('hi');
  assert.equal(agent.error, undefined);
  assert.deepEqual(asJson(toUIMessages(agent.messages).slice(1)), [expected]);
  const restored = new AgentClient({ threadId: 't', store: { load: async () => [expected] } });
  await restored.ready;
  assert.deepEqual(asJson(toUIMessages(restored.messages)), [expected]);
}

const words = fc.string({ minLength: 1, unit: 'grapheme' });
const value = fc.oneof(words, fc.nat(), fc.constantFrom(null, true, '[1]', ''), fc.record({ a: words }));
const provider = fc.option(fc.constant({ mock: { signature: 's' } }), { nil: undefined });
const toolPart = fc
  .record({
    output: value,
    dynamic: fc.constantFrom(true, undefined),
    streams: fc.boolean(),
    providerMetadata: provider,
    ending: fc.constantFrom('output', 'preliminary', 'error', 'approved', 'denied'),
  })
  .map(({ output, dynamic, streams, providerMetadata, ending }) => (toolCallId) => {
    const decided = (approved) => [
      { type: 'tool-approval-request', toolCallId, approvalId: toolCallId, isAutomatic: true, signature: 's' },
      { type: 'tool-approval-response', approvalId: toolCallId, approved, reason: 'policy' },
    ];
    const result = { type: 'tool-output-available', toolCallId, output, dynamic };
    const endings = {
      output: [result],
      preliminary: [{ ...result, output: 'loading', preliminary: true }, result],
      error: [{ type: 'tool-output-error', toolCallId, errorText: 'broken', dynamic }],
      approved: [...decided(true), result],
      denied: [...decided(false), { type: 'tool-output-denied', toolCallId }],
    };
    const streamed = [
      { type: 'tool-input-start', toolCallId, toolName: 'find', dynamic },
      { type: 'tool-input-delta', toolCallId, inputTextDelta: '{"q":' },
    ];
    const input = call({ toolCallId, dynamic, providerMetadata, input: { q: 1 } });
    return [...(streams ? streamed : []), input, ...endings[ending]];
  });
const otherPart = fc.oneof(
  fc
    .tuple(words, fc.constantFrom('text', 'reasoning'), provider)
    .map(([delta, kind, providerMetadata]) => text(delta, kind, { providerMetadata })),
  fc.record({ type: fc.constantFrom('data-a', 'data-b'), id: fc.constantFrom('1', '2', undefined), data: value }),
  fc.constantFrom(
    { type: 'data-a', data: 1, transient: true },
    { type: 'source-url', sourceId: 's', url: 'https://example.com', title: 'Example' },
    { type: 'source-document', sourceId: 's', mediaType: 'text/plain', title: 'Notes' },
    { type: 'file', url: 'data:text/plain,a', mediaType: 'text/plain' },
    { type: 'reasoning-file', url: 'data:text/plain,a', mediaType: 'text/plain' },
    { type: 'custom', kind: 'mock.mark' },
    { type: 'message-metadata', messageMetadata: { usage: { in: 1 } } },
    { type: 'message-metadata', messageMetadata: { usage: { out: 2 } } },
  ),
);

test('random answers agree with the SDK', async () => {
  const parts = fc.array(
    fc.oneof(
      toolPart,
      otherPart.map((part) => () => part),
    ),
    { maxLength: 5 },
  );
  const property = fc.asyncProperty(fc.array(parts, { minLength: 1, maxLength: 3 }), (steps) => {
    const chunks = steps.map((makers, at) => step(text('a'), ...makers.map((make, index) => make(`c${at}${index}`))));
    return assertAgreesWithSdk(asJson(answer(...chunks)));
  });
  await fc.assert(property, fuzzOptions(100));
});

test('what a route writes after finish is kept', () =>
  assertAgreesWithSdk([...answer(step(text('One'))), ...answer(step(text('Two'))), { type: 'data-tip', data: 1 }]));

test('reset-step takes back the step', () =>
  assertAgreesWithSdk(answer(step(text('Kept')), step(text('Gone'), call(), { type: 'reset-step' }, text('New')))));

test('a steering message is shown as the user’s, and stays inside the answer', () => {
  const steering = { type: 'steering-message', id: 's', parts: [{ type: 'text', text: 'Shorter' }] };
  return assertAgreesWithSdk(answer(step(text('Long')), steering, step(text('Short'))));
});

test('an edited steering message is sent as edited', async () => {
  const steering = { type: 'steering-message', id: 's', parts: [{ type: 'text', text: 'Shorter' }] };
  const { agent, bodies } = answering([answer(step(text('Long')), steering), answer(step(text('Ok')))]);
  await agent.send('hi');
  await agent.edit(agent.messages.at(-1).id, 'Longer');
  assert.deepEqual(bodies[1].messages[1].parts.at(-1).parts, [{ type: 'text', text: 'Longer' }]);
});

test('a tool that runs across steps keeps what the model was told meanwhile', () => {
  const output = { type: 'text', value: 'running' };
  const runningToolResults = [{ type: 'tool-result', toolCallId: 'c', toolName: 'find', output }];
  return assertAgreesWithSdk(
    answer(
      step(call()),
      [{ type: 'start-step' }, ...text('Waiting'), { type: 'finish-step', runningToolResults }],
      [{ type: 'start-step' }, { type: 'tool-output-available', toolCallId: 'c', output: 1 }],
      [...text('Done'), { type: 'finish-step', lateToolCallIds: ['c'] }],
    ),
  );
});

test('a call id that recurs in a later step is another call', () => {
  const used = (output) => step(call(), { type: 'tool-output-available', toolCallId: 'c', output });
  return assertAgreesWithSdk(answer(used(1), used(2)));
});

test('a call that the provider runs is never the page’s', async () => {
  const { agent, bodies } = answering([answer(step(call({ providerExecuted: true })))]);
  agent.addTool({ name: 'find', handler: () => 'ran' });
  await agent.send('hi');
  assert.deepEqual([agent.status, bodies.length, agent.messages.length], ['idle', 1, 2]);
});

test('a call with refused input is an error, and is not run', async () => {
  const { agent } = answering([answer(step(call({ type: 'tool-input-error', errorText: 'No such city' })))]);
  agent.addTool({ name: 'find', handler: () => 'ran' });
  await agent.send('hi');
  assert.equal(agent.messages.at(-1).error, 'No such city');
});

test('an approval goes back with its signature, and the reason stays in the history', async () => {
  const { agent, bodies } = answering([
    answer(step(call(), { type: 'tool-approval-request', toolCallId: 'c', approvalId: 'a', signature: 's' })),
    answer({ type: 'tool-output-denied', toolCallId: 'c' }),
  ]);
  await agent.send('hi');
  await agent.resume('a', { approved: false, reason: 'Too dear' });
  const approval = { id: 'a', signature: 's', approved: false, reason: 'Too dear' };
  assert.deepEqual(bodies[1].messages[1].parts[1].approval, approval);
  assert.deepEqual(toUIMessages(agent.messages)[1].parts[1].approval, approval);
});

test('abort ends the run quietly, and closes its calls', async () => {
  const { agent } = answering([[call(), { type: 'abort' }]]);
  await agent.send('hi');
  assert.equal(agent.status, 'idle');
  assert.match(agent.messages.at(-1).error, /Cancelled/);
});

test('a second merged stream that is cut makes the answer incomplete', async () => {
  const { agent } = answering([[...answer(text('One')), ...text('Tw').slice(0, 2)]]);
  await agent.send('hi');
  assert.equal(agent.error.code, 'STREAM_INCOMPLETE');
});

test('page tools, context and forwarded props go in the body', async () => {
  const { agent, bodies } = answering([answer(text('Hello'))], { forwardedProps: { model: 'small' } });
  agent.addTool({ name: 'find', handler() {} });
  agent.addContext({ description: 'Cart', value: 'empty' });
  await agent.send('hi');
  const [{ model, pageTools, pageContext }] = bodies;
  assert.deepEqual([model, pageTools[0].name], ['small', 'find']);
  assert.deepEqual(pageContext, [{ description: 'Cart', value: 'empty' }]);
});

test('an approval that the server gives brings its own fields', () =>
  assertAgreesWithSdk(
    answer(
      step(
        call(),
        { type: 'tool-approval-request', toolCallId: 'c', approvalId: 'a' },
        {
          type: 'tool-approval-response',
          approvalId: 'a',
          approved: true,
          providerExecuted: true,
          providerMetadata: { mock: { n: 1 } },
        },
        { type: 'tool-output-available', toolCallId: 'c', output: 1 },
      ),
    ),
  ));

test('an answer that the server interrupted runs no page tool and starts no further run', async () => {
  const { agent, bodies } = answering([[call(), { type: 'finish', finishReason: 'interrupted' }]]);
  agent.addTool({ name: 'find', handler: () => 'ran' });
  await agent.send('hi');
  assert.deepEqual([agent.status, bodies.length], ['idle', 1]);
  assert.match(agent.messages.at(-1).error, /Cancelled/);
});

test('a chunk for a call that never began fails the run, and the text before it stays', async () => {
  for (const type of ['tool-output-available', 'tool-approval-request']) {
    const { agent } = answering([answer(text('Half'), { type, toolCallId: 'c', approvalId: 'a' })]);
    await agent.send('hi');
    assert.deepEqual([agent.error.code, agent.messages.at(-1).content], ['MALFORMED_EVENT', 'Half']);
  }
});

test('a thread id that would be read as a step along the path is refused', async () => {
  const store = { load: async () => ({ messages: [{ id: 'u', role: 'user', content: 'hi' }], pending }) };
  const pending = { calls: [], interrupts: [], answers: [], queue: [], run: { id: 'r' } };
  const { agent } = answering([], { threadId: '..', store });
  await new Promise((resolve) => agent.observe(({ error }) => error && resolve()));
  assert.equal(agent.error.code, 'INVALID_SETTING');
});

test("a missing resume route, which another origin hides behind CORS, is not given as the run's failure", async () => {
  const pending = { calls: [], interrupts: [], answers: [], queue: [], run: { id: 'r' } };
  const store = { load: async () => ({ messages: [{ id: 'u', role: 'user', content: 'hi' }], pending }) };
  const fetch = () => Promise.reject(new TypeError('Failed to fetch'));
  const { agent } = answering([], { threadId: 't', store, fetch });
  await new Promise((resolve) => agent.observe(({ error }) => error && resolve()));
  assert.equal(agent.error.code, 'RUN_INTERRUPTED');
});

test('messageId names the question that an edit or an earlier regenerate goes back to', async () => {
  const { agent, bodies } = answering(Array.from({ length: 5 }, () => [...text('Ok'), { type: 'finish' }]));
  await agent.send('one');
  await agent.send('two');
  const [first, firstAnswer] = agent.messages;
  await agent.regenerate();
  await agent.regenerate(firstAnswer.id);
  await agent.edit(first.id, 'three');
  assert.deepEqual(
    bodies.slice(2).map(({ trigger, messageId }) => [trigger, messageId]),
    [
      ['regenerate-message', undefined],
      ['regenerate-message', first.id],
      ['submit-message', first.id],
    ],
  );
});

test('a retry of an edit goes back to the question that the route has by then', async () => {
  const whole = [...text('Ok'), { type: 'finish' }];
  const { agent, bodies } = answering([whole, [], text('Cut'), whole]);
  await agent.send('one');
  const [first] = agent.messages;
  await agent.edit(first.id, 'two');
  await agent.retry();
  await agent.retry();
  assert.deepEqual(
    bodies.slice(1).map(({ messageId }) => messageId),
    [first.id, first.id, agent.messages[0].id],
  );
});

test('a retry of a regenerate is a regenerate', async () => {
  const whole = [...text('Ok'), { type: 'finish' }];
  const { agent, bodies } = answering([whole, text('Cut'), whole]);
  await agent.send('one');
  await agent.regenerate();
  await agent.retry();
  assert.equal(bodies[2].trigger, 'regenerate-message');
});

test("a user message's metadata reaches the route", async () => {
  const { agent, bodies } = answering([answer(text('Hello'))]);
  await agent.send('hi', { metadata: { page: '/cart' } });
  assert.deepEqual(bodies[0].messages[0].metadata, { page: '/cart' });
});
