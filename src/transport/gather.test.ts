import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
import { gather } from './gather.js';

/** A stream past its first pieces, and the sizes of the batches that it has handed on since. */
async function dense(context) {
  context.mock.timers.enable({ apis: ['setTimeout'] });
  let source;
  const next = gather(new ReadableStream({ start: (controller) => void (source = controller) }).getReader());
  const batches = [];
  const read = (async () => {
    for (let pieces; (pieces = await next()).length;) batches.push(pieces.length);
  })();
  read.catch(() => {});
  async function write(count, bytes = 10) {
    for (let at = 0; at < count; at++) {
      source.enqueue(new Uint8Array(bytes));
      await turn();
    }
  }
  await write(31);
  return { source, read, write, batches, first: batches.splice(0) };
}

test('hands on the first pieces one by one, and later ones together within 50 ms', async (context) => {
  const { first, write, batches } = await dense(context);
  assert.deepEqual(first, Array(31).fill(1));
  await write(20);
  assert.deepEqual(batches, []);
  context.mock.timers.tick(50);
  await turn();
  assert.deepEqual(batches, [20]);
});

test('does not hold a piece that follows a pause, or much data', async (context) => {
  const { write, batches } = await dense(context);
  context.mock.timers.tick(50);
  await write(1);
  await write(2, 10_000);
  assert.deepEqual(batches, [1, 2]);
});

test('hands on what it holds as soon as the stream ends', async (context) => {
  const { source, read, write, batches } = await dense(context);
  await write(5);
  source.close();
  await read;
  assert.deepEqual(batches, [5]);
});

test('loses nothing to a reset', async (context) => {
  const { source, read, write, batches } = await dense(context);
  await write(5);
  source.error(new Error('reset'));
  await assert.rejects(read, /reset/);
  assert.deepEqual(batches, [5]);
});
