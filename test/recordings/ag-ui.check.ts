import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inPieces, sse } from '../../src/agent/agent.harness.js';
import { Fold } from '../../src/agent/fold.js';
import { readStream } from '../../src/agent/read-stream.js';
import { Thread } from '../../src/agent/thread.js';
import { transportFor } from '../../src/transport/select.js';

const STREAMS = join(process.env.FIXTURES_DIR, 'streams');
const PIECE_SIZES = [[1], [2, 3, 5], [61], [1_000_000]];

/** Where the kit differs from the recorded client on purpose: the reason, and how it changes what is expected. */
const DIFFERENCES = {
  'upstream/dotnet-parallel-tools.1': {
    reason: 'The server gives each result the id of the message that calls it. Ids are unique in the kit.',
    change(expected, actual) {
      assert.equal(new Set(actual.map(({ id }) => id)).size, actual.length);
      expected.messages.forEach((message, at) => message.role === 'tool' && (message.id = actual[at].id));
    },
  },
};

const readJson = (path) => JSON.parse(readFileSync(join(STREAMS, path), 'utf8'));

async function fold(body, sizes, { messages = [], state } = {}) {
  const thread = new Thread('t', { state });
  const reading = new Fold(thread);
  const { signal } = new AbortController();
  const transport = await transportFor({ endpoint: '/agent', fetch: async () => inPieces(body, sizes) });
  thread.transcript.set(messages);
  thread.remoteState = thread.state;
  const error = await readStream(reading, transport.run({}, { signal }), { input: {}, signal, onFirst() {} }).catch(
    (thrown) => thrown,
  );
  return { messages: thread.transcript.messages, state: thread.state, error, finished: reading.finished };
}

/** A conversation's requests leave out activities, which the recorded client still held. */
function startOf(name) {
  const { messages, state } = readJson(`${name}.request.json`).body;
  const previous = `${name.replace(/\d+$/, (count) => count - 1)}.expected.json`;
  const held = existsSync(join(STREAMS, previous)) ? readJson(previous).messages : [];
  const activities = held.flatMap((message, at) => (message.role === 'activity' ? [[at, message]] : []));
  const kept = new Set(readJson(`${name}.expected.json`).messages.map(({ id }) => id));
  for (const [at, message] of activities) if (kept.has(message.id)) messages.splice(at, 0, message);
  return { messages, state };
}

for (const folder of ['ag-ui', 'upstream']) {
  for (const file of readdirSync(join(STREAMS, folder)).filter((each) => each.endsWith('.sse'))) {
    const name = `${folder}/${file.slice(0, -4)}`;
    test(name, async () => {
      const expected = readJson(`${name}.expected.json`);
      for (const sizes of PIECE_SIZES) {
        const start = folder === 'ag-ui' ? startOf(name) : {};
        const { messages, state, error, finished } = await fold(
          readFileSync(join(STREAMS, `${name}.sse`)),
          sizes,
          start,
        );
        DIFFERENCES[name]?.change(expected, messages);
        assert.equal(error?.message, expected.runError);
        assert.deepEqual({ messages, state }, { messages: expected.messages, state: expected.state });
        if (expected.outcome) assert.deepEqual(finished.outcome ?? { type: 'success' }, expected.outcome);
        if (expected.result) assert.deepEqual(finished.result, expected.result);
      }
    });
  }
}

/** Objects match as subsets, and arrays by length and order. */
function assertMatches(actual, expected) {
  if (typeof expected !== 'object' || !expected) return assert.equal(actual, expected);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length);
  for (const [key, value] of Object.entries(expected)) assertMatches(actual[key], value);
}

for (const { name, stream, expect } of readJson('upstream/conformance.json')) {
  test(`conformance/${name}`, async () => {
    const { outcome, runError, ...expected } = expect;
    for (const sizes of PIECE_SIZES) {
      const { error, ...actual } = await fold(sse(stream), sizes);
      assert.equal(error?.code === 'MALFORMED_EVENT' ? 'failed' : 'completed', outcome);
      if (outcome === 'completed' && error) assert.ok(runError === true || error.message.includes(runError));
      assertMatches(actual, expected);
    }
  });
}
