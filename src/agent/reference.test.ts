import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import fc from 'fast-check';
import library from 'fast-json-patch';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { smallObject } from '../json/json.harness.js';
import { call, FINISHED, inPieces, result, setUp, sse, STARTED, text } from './agent.harness.js';

const words = fc.array(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 });

/** Each makes the events of one valid item from random fields. */
const ITEMS = {
  text: ({ id, deltas, data }) =>
    text(id, ...deltas).map((event, at) => (at === 1 ? { ...event, metadata: data } : event)),
  reasoning: ({ id, deltas }) => [
    { type: 'REASONING_START', messageId: `span-${id}` },
    ...text(id, ...deltas).map((event) => ({
      ...event,
      type: event.type.replace('TEXT', 'REASONING'),
      role: event.role && 'reasoning',
    })),
    { type: 'REASONING_ENCRYPTED_VALUE', subtype: 'message', entityId: id, encryptedValue: deltas[0] },
    { type: 'REASONING_END', messageId: `span-${id}` },
  ],
  call: ({ id, data, flag }) => [
    ...call(id, 'tool', JSON.stringify(data), flag ? 'shared-parent' : undefined),
    result(id, 'done'),
  ],
  textThenCall: ({ id, deltas }) => [
    ...text(id, ...deltas),
    ...call(`call-${id}`, 'tool', '{}', id),
    result(`call-${id}`, deltas[0]),
  ],
  // Any other event would close these, so they come as one block.
  textChunks: ({ id, deltas }) => [
    deltas.map((delta, at) => ({ type: 'TEXT_MESSAGE_CHUNK', delta, messageId: at ? undefined : id })),
  ],
  callChunks: ({ id }) => [
    [
      { type: 'TOOL_CALL_CHUNK', toolCallId: id, toolCallName: 'tool', delta: '{' },
      { type: 'TOOL_CALL_CHUNK', delta: '}' },
    ],
    result(id, 'done'),
  ],
  subagent: ({ id, deltas }) =>
    [{ type: 'SUBAGENT_STARTED', name: 'helper' }, ...text(id, ...deltas), { type: 'SUBAGENT_FINISHED' }].map(
      (event) => ({ ...event, subagentRunId: `sub-${id}` }),
    ),
  state: ({ data, next }) => [
    [
      { type: 'STATE_SNAPSHOT', snapshot: data },
      { type: 'STATE_DELTA', delta: library.compare(data, next) },
    ],
  ],
  stateDelta: ({ id, data }) => [{ type: 'STATE_DELTA', delta: [{ op: 'add', path: `/${id}`, value: data }] }],
  activity: ({ id, data, next, flag }) =>
    [
      { type: 'ACTIVITY_SNAPSHOT', content: data },
      { type: 'ACTIVITY_DELTA', patch: library.compare(data, next) },
      { type: 'ACTIVITY_SNAPSHOT', content: data, replace: flag },
    ].map((event) => ({ ...event, messageId: id, activityType: 'plan' })),
  aside: ({ id, data }) => [
    { type: 'STEP_STARTED', stepName: id },
    { type: 'CUSTOM', name: 'note', value: data },
    { type: 'RAW', event: data },
    { type: 'STEP_FINISHED', stepName: id },
  ],
};

const item = fc.record({
  kind: fc.constantFrom(...Object.keys(ITEMS)),
  deltas: words,
  data: smallObject,
  next: smallObject,
  flag: fc.boolean(),
});
const runs = fc.array(
  fc.record({
    items: fc.array(item, { maxLength: 6 }),
    turns: fc.array(fc.nat(5), { maxLength: 40, size: 'max' }),
    snapshot: fc.option(words, { freq: 2 }),
  }),
  { minLength: 1, maxLength: 3 },
);

/** Interleaves the items as `turns` says, and may end with a snapshot that keeps, changes and adds messages. */
function eventsOf({ items, turns, snapshot }, runNumber) {
  const queues = items.map(({ kind, ...fields }, at) => ITEMS[kind]({ ...fields, id: `${kind}-${runNumber}-${at}` }));
  const mixed = turns.flatMap((turn) => queues[turn]?.shift() ?? []);
  const messages = snapshot?.map((content, at) => ({ id: `text-${runNumber}-${at}`, role: 'assistant', content }));
  return [
    STARTED,
    ...mixed,
    ...queues.flat(2),
    ...(messages ? [{ type: 'MESSAGES_SNAPSHOT', messages }] : []),
    FINISHED,
  ];
}

test('agrees with @ag-ui/client on random valid streams, split at random bytes', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 });
  const agrees = async (given, pieces) => {
    const body = sse(given.flatMap(eventsOf));
    const reference = new HttpAgent({ url: '/agent', fetch: async () => inPieces(body, pieces) });
    const { agent, codes } = setUp([inPieces(body, pieces)]);
    await Promise.all([agent.run(), reference.runAgent()]);
    const { messages, state } = JSON.parse(JSON.stringify({ messages: reference.messages, state: reference.state }));
    assert.deepEqual([codes(), agent.messages, agent.state], [[], messages, state]);
  };
  await fc.assert(fc.asyncProperty(runs, sizes, agrees), fuzzOptions(100));
});
