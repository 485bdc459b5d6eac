import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { convertToModelMessages, validateUIMessages } from 'ai7';
import fc from 'fast-check';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { assertValidHistory, inPieces, run, setUp, sse, STARTED, text } from './agent.harness.js';
import { toolPropsReader } from './tool-props.js';
import { callsOf } from './transcript.js';

// Few ids, so that events meet. `u` is the user's message.
const id = fc.constantFrom('a', 'b', 'c', 'u');
const word = fc.constantFrom('x', '', '{}', '{"q":', '1}');
const junk = fc.constantFrom(null, undefined, 7, true, '', '__proto__', [], [null], {}, { toString: 1 });
const object = fc.constantFrom({}, { items: [] }, { n: 1 });
const patch = fc.constantFrom([{ op: 'add', path: '/items/-', value: 1 }], [{ op: 'remove', path: '/n' }], [{}]);
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });

/** An object of this shape, in which now and then one field is junk. */
const shape = (fields) =>
  fc
    .tuple(
      fc.record(fields),
      fc.option(fc.tuple(fc.constantFrom(...Object.keys(fields)), junk), { freq: 2 }),
      fc.nat(2),
    )
    .map(([value, spoilt, luck]) => (spoilt && !luck ? { ...value, [spoilt[0]]: spoilt[1] } : value));
const kinds = (shapes, common = {}) =>
  fc.oneof(
    ...Object.entries(shapes).map(([types, fields]) =>
      shape({ type: fc.constantFrom(...types.split(' ')), ...common, ...fields }),
    ),
  );

const toolCall = shape({
  id,
  type: fc.constant('function'),
  function: shape({ name: fc.constant('tool'), arguments: word }),
});
const message = shape({
  id: fc.constantFrom('a', 'b', 'c'),
  role: fc.constantFrom('assistant', 'assistant', 'tool', 'reasoning', 'activity', 'system'),
  content: word,
  name: maybe(word),
  toolCallId: id,
  toolCalls: maybe(fc.array(toolCall, { maxLength: 2 })),
  metadata: maybe(object),
});
const messages = fc.array(message, { maxLength: 3 });
const question = { id: 'u', role: 'user', content: 'Question' };
const interrupt = shape({ id, reason: word, toolCallId: maybe(id), message: maybe(word) });
const toolCallName = fc.constant('tool');

const AG_UI = {
  event: kinds(
    {
      'TEXT_MESSAGE_START REASONING_MESSAGE_START': {
        messageId: id,
        role: fc.constantFrom('assistant', 'user'),
        name: maybe(word),
      },
      'TEXT_MESSAGE_CHUNK REASONING_MESSAGE_CHUNK': { messageId: id, delta: word },
      'TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END THINKING_TEXT_MESSAGE_START THINKING_TEXT_MESSAGE_END': {
        messageId: id,
        delta: word,
      },
      'TOOL_CALL_START TOOL_CALL_CHUNK': { toolCallId: id, toolCallName, parentMessageId: maybe(id), delta: word },
      TOOL_CALL_CHUNK: { toolCallId: id, toolCallName, delta: word },
      'TOOL_CALL_ARGS TOOL_CALL_END': { toolCallId: id, delta: word },
      TOOL_CALL_RESULT: { messageId: id, toolCallId: id, content: word },
      'STATE_SNAPSHOT STATE_DELTA': { snapshot: object, delta: patch },
      'ACTIVITY_SNAPSHOT ACTIVITY_DELTA': { messageId: id, activityType: word, content: object, patch },
      MESSAGES_SNAPSHOT: { messages: messages.map((list) => [question, ...list]) },
      REASONING_ENCRYPTED_VALUE: {
        entityId: id,
        subtype: fc.constantFrom('message', 'tool-call'),
        encryptedValue: word,
      },
      'STEP_STARTED STEP_FINISHED SUBAGENT_STARTED SUBAGENT_ERROR RAW': { stepName: word, name: word },
      CUSTOM: {
        name: fc.constantFrom('on_interrupt', 'agentic-elements.discard', 'agentic-elements.annotate'),
        value: fc.constantFrom('a', ['a'], ['b', 'c']),
      },
    },
    { metadata: maybe(object), subagentRunId: maybe(id) },
  ),
  start: fc.oneof(fc.constant(STARTED), shape({ type: fc.constant('RUN_STARTED'), input: shape({ messages }) })),
  end: kinds({
    RUN_FINISHED: {
      outcome: maybe(
        shape({
          type: fc.constantFrom('success', 'interrupt', 'cancelled'),
          interrupts: fc.array(interrupt, { maxLength: 2 }),
          pendingToolCallIds: maybe(fc.array(id)),
        }),
      ),
    },
    'RUN_FINISHED RUN_ERROR': { message: word },
  }),
  fine: run(text('fine', 'Fine')),
  async check(body) {
    RunAgentInputSchema.parse(body);
    // Within a turn, a call that the server did not list as pending is its own to finish.
    if (body.messages.at(-1)?.role !== 'user') return;
    // A server may answer a call of its own whose arguments are no JSON.
    assertValidHistory(body.messages, (given) => assert.ok(given));
  },
};

const providerMetadata = maybe(fc.constant({ mock: { n: 1 } }));
const AI_SDK = {
  event: kinds({
    'text-start text-delta text-end reasoning-start reasoning-delta reasoning-end': {
      id,
      delta: word,
      providerMetadata,
    },
    'tool-input-start tool-input-available tool-input-error': {
      toolCallId: id,
      toolName: toolCallName,
      input: object,
      errorText: word,
      dynamic: maybe(fc.boolean()),
    },
    'tool-input-available': { toolCallId: fc.constant('a'), toolName: toolCallName, input: object, providerMetadata },
    'tool-input-delta tool-output-available tool-output-error tool-output-denied': {
      toolCallId: fc.constant('a'),
      inputTextDelta: word,
      output: object,
      errorText: word,
      preliminary: maybe(fc.boolean()),
    },
    'tool-approval-request tool-approval-response': {
      toolCallId: fc.constant('a'),
      approvalId: id,
      approved: fc.boolean(),
      reason: maybe(word),
    },
    'start start-step finish-step reset-step message-metadata': {
      messageId: maybe(id),
      messageMetadata: maybe(object),
    },
    'data-note source-url file': {
      id: maybe(id),
      data: object,
      sourceId: id,
      url: fc.constant('data:,a'),
      mediaType: fc.constant('text/plain'),
    },
    'steering-message': { id, parts: fc.constant([{ type: 'text', text: 'Shorter' }]) },
    // The SDK's own client also takes a file whose address its server cannot read.
  }).filter(({ type, url }) => type !== 'file' || typeof url !== 'string' || URL.canParse(url)),
  start: fc.constant({ type: 'start' }),
  end: kinds({ 'finish finish finish abort error': { errorText: word } }),
  fine: [{ type: 'text-delta', id: '0', delta: 'Fine' }, { type: 'finish' }],
  check: async (body) => convertToModelMessages(await validateUIMessages({ messages: body.messages })),
};

/** A server may do that. */
const clearsThread = (event) => event.type === 'MESSAGES_SNAPSHOT' && !event.messages?.[0];
const speaksForUser = ({ messages }) => messages.some((each) => each.role === 'user' && each.id !== 'u');

/** Codes that stand for an exception in the kit's own code. */
const UNEXPLAINED = /^(RUN|LISTENER|REQUEST)_FAILED$/;

for (const [protocol, { event, start, end, fine, check }] of Object.entries({ 'ag-ui': AG_UI, 'ai-sdk': AI_SDK })) {
  test(`${protocol}: no stream loses the question, fails unexplained or spoils the next request`, async () => {
    const stream = fc
      .tuple(start, fc.array(event, { maxLength: 8 }), maybe(end))
      .map((parts) => parts.flat().filter(Boolean));
    const survives = async (events, size, retries) => {
      const answers = [inPieces(sse(events), [size]), fine, fine, fine];
      const { agent, requests, errors } = setUp(answers, { protocol });
      const handled = [];
      agent.addTool({ name: 'tool', handler: (_, { toolCallId }) => handled.push(toolCallId) });
      agent.messages = [question];
      await agent.run();
      for (const call of agent.messages.flatMap(callsOf)) toolPropsReader(agent, call.id)();
      if (
        retries &&
        agent.status === 'error' &&
        requests.length === 1 &&
        !speaksForUser(agent) &&
        !events.some(clearsThread)
      ) {
        await agent.retry();
        assert.deepEqual(
          requests[1].messages.map((each) => each.id),
          ['u'],
          'a retry sends the question alone',
        );
      }
      await agent.send('Next');
      assert.deepEqual([agent.status, errors.filter(({ code }) => UNEXPLAINED.test(code))], ['idle', []]);
      if (!events.some(clearsThread))
        assert.deepEqual(
          agent.messages.filter((each) => each.id === 'u').map(({ role, content }) => [role, content]),
          [['user', 'Question']],
        );
      assert.equal(new Set(handled).size, handled.length, 'no handler runs twice');
      for (const body of requests) await check(body);
    };
    await fc.assert(
      fc.asyncProperty(stream, fc.integer({ min: 20, max: 2000 }), fc.boolean(), survives),
      fuzzOptions(200),
    );
  });
}
