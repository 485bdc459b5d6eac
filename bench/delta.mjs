// What one streamed delta and one state patch cost in the core. Run: node --import tsx bench/delta.mjs
import { AgentClient } from '../src/core.js';

const DELTAS = 100_000;
const PATCHES = 1000;
const ROUNDS = 5;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Node has none, and `persist="tab"` does all its work on this one as it would in a browser. */
function installSessionStorage() {
  const items = new Map();
  globalThis.sessionStorage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** Streams `events` as SSE, a hundred to a piece, and gives the median time from the first to the last in ms. */
async function measure(events, { options, prepare, duringRun }) {
  const frame = (event) => `data: ${JSON.stringify(event)}\n\n`;
  const opening = [{ type: 'RUN_STARTED' }, { type: 'TEXT_MESSAGE_START', messageId: 'answer' }];
  const pieces = [
    opening,
    ...times(events.length / 100, (at) => events.slice(at * 100, at * 100 + 100)),
    [{ type: 'RUN_FINISHED' }],
  ].map((piece) => Buffer.from(piece.map(frame).join('')));
  const results = [];
  for (let round = 0; round < ROUNDS; round++) {
    installSessionStorage();
    let next = 0;
    let start;
    async function pull(body) {
      // Lets timers, and so paced saves, have their turn.
      await new Promise(setImmediate);
      if (next === 1) {
        duringRun?.(agent);
        start = performance.now();
      }
      if (next === pieces.length - 1) results.push(performance.now() - start);
      body.enqueue(pieces[next++]);
      if (next === pieces.length) body.close();
    }
    const fetch = async () => new Response(new ReadableStream({ pull }, { highWaterMark: 0 }));
    const agent = new AgentClient({ endpoint: '/agent', fetch, ...options });
    agent.observe((notice) => notice.error && console.error(notice.error));
    await agent.ready;
    prepare?.(agent);
    await agent.send('Go');
  }
  return median(results);
}

const deltas = times(DELTAS, () => ({ type: 'TEXT_MESSAGE_CONTENT', messageId: 'answer', delta: 'word ' }));
const reading = (throttleMs) => (agent) => agent.subscribe(({ messages }) => messages.at(-1), { throttleMs });
const SETUPS = {
  plain: {},
  persist: { options: { persist: 'tab', storageKey: 'bench' } },
  'a subscriber reads messages every 50 ms': { duringRun: reading(50) },
  'a subscriber reads messages at every delta': { duringRun: reading(0) },
};
const perDelta = {};
for (const [name, setup] of Object.entries(SETUPS)) {
  perDelta[name] = {};
  for (const length of [10, 10_000]) {
    const history = times(length, (at) => ({
      id: `m${at}`,
      role: at % 2 ? 'assistant' : 'user',
      content: 'An earlier message.',
    }));
    const ms = await measure(deltas, { ...setup, prepare: (agent) => (agent.messages = history) });
    perDelta[name][`${length} messages`] = Number(((ms * 1000) / DELTAS).toFixed(2));
  }
}
console.log('Microseconds for one text delta');
console.table(perDelta);

const rows = times(10_000, (id) => ({ id, count: 0, note: 'x'.repeat(470) }));
const patches = times(PATCHES, (at) => ({
  type: 'STATE_DELTA',
  delta: [{ op: 'replace', path: `/rows/${at}/count`, value: 1 }],
}));
const editLastRow = (agent) => agent.setState({ rows: agent.state.rows.with(-1, { id: 9999, count: 5 }) });
const STATES = {
  '10,000 rows in an array': { options: { state: { rows } } },
  'the same, while the user edits a row': { options: { state: { rows } }, duringRun: editLastRow },
  '10,000 rows under keys of one object': {
    options: {
      state: { rows: Object.fromEntries(rows.map((row) => [row.id < PATCHES ? row.id : `row-${row.id}`, row])) },
    },
  },
};
const forPatches = {};
for (const [name, setup] of Object.entries(STATES))
  forPatches[name] = { ms: Math.round(await measure(patches, setup)) };
console.log(`${PATCHES} small patches on 5 MB of state`);
console.table(forPatches);
