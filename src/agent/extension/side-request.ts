import type { RunAgentInput } from '@ag-ui/core';
import { KitError } from '../../errors.js';
import { incomplete } from '../../transport/clean.js';
import type { Transport } from '../../transport/transport.js';
import type { Thread } from '../thread.js';

/** Makes a run that stays out of the transcript, and gives its result. */
export async function readResult(thread: Thread, transport: Transport, input: RunAgentInput): Promise<unknown> {
  const context = { signal: new AbortController().signal, transcript: [] };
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
