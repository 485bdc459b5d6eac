import { KitError } from '../../errors.js';
import { incomplete } from '../../transport/clean.js';
import type { Transport } from '../../transport/transport.js';
import type { Loop } from '../loop.js';
import { bareInput } from '../run-input.js';
import type { Thread } from '../thread.js';
import type { RunOptions } from '../types.js';

type SideRun = RunOptions & { signal?: AbortSignal };

async function readResult(thread: Thread, transport: Transport, run: SideRun): Promise<unknown> {
  run.signal?.throwIfAborted();
  const input = bareInput(thread, run);
  // Where a run outlives its connection, leaving it early would make the next one collide with it.
  const context = { signal: (!transport.oneRunAtATime && run.signal) || new AbortController().signal, transcript: [] };
  thread.notify({ type: 'run-start', input, side: true });
  for await (const batch of transport.run(input, context)) {
    for (const event of [batch].flat()) {
      thread.notify({ type: 'event', event, runId: input.runId, side: true });
      if (event.type === 'RUN_ERROR') throw new KitError(event.code ?? 'RUN_ERROR', event.message);
      if (event.type === 'RUN_FINISHED') return event.result;
    }
  }
  throw incomplete();
}

/** Makes a run that stays out of the transcript, and gives its result. */
export async function sideRequest(loop: Loop, run: SideRun): Promise<unknown> {
  const transport = await loop.transport();
  return loop.inLine(transport, () => readResult(loop.thread, transport, run));
}
