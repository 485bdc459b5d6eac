import type { RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import type { EventStream } from '../transport/transport.js';
import { Fold, patcher } from './fold.js';
import type { Thread } from './thread.js';

export interface Reading {
  input: RunAgentInput;
  signal: AbortSignal;
  /** Called before the first event is applied. */
  onFirst?(): void;
}

/** Folds a stream into a thread. Throws if its last run failed or never ended. An empty stream is the caller's to judge. */
export async function readStream(
  thread: Thread,
  stream: EventStream,
  { input, signal, onFirst }: Reading,
): Promise<Fold> {
  const fold = (thread.fold = new Fold(thread));
  try {
    for await (const batch of stream) {
      for (const event of Array.isArray(batch) ? batch : [batch]) {
        if (!patcher.value && event.type.endsWith('_DELTA')) await patcher.load();
        signal.throwIfAborted();
        if (!fold.started && event.type === 'RUN_STARTED') onFirst?.();
        thread.notify({ type: 'event', event, runId: input.runId });
        fold.apply(event);
      }
    }
  } catch (error) {
    // A connection that breaks after the run has ended has cost nothing.
    if (fold.live || !fold.started || (error as KitError).code !== 'STREAM_INCOMPLETE') throw error;
  } finally {
    if (thread.fold === fold) thread.fold = undefined;
    if (!signal.aborted) for (const id of fold.openMessages) thread.incomplete.add(id);
    for (const id of fold.openMessages) thread.progress(id);
    for (const id of fold.openCalls) thread.touchCall(id);
  }
  signal.throwIfAborted();
  if (fold.error) throw fold.error;
  if (fold.live) throw new KitError('STREAM_INCOMPLETE', 'The answer ended before it was complete.');
  return fold;
}

/** Reads a run that stays out of the transcript, and gives its result. */
export async function readResult(thread: Thread, stream: EventStream, { runId }: RunAgentInput): Promise<unknown> {
  for await (const batch of stream) {
    for (const event of [batch].flat()) {
      thread.notify({ type: 'event', event, runId, side: true });
      if (event.type === 'RUN_ERROR') throw new KitError(event.code ?? 'RUN_ERROR', event.message);
      if (event.type === 'RUN_FINISHED') return event.result;
    }
  }
  throw new KitError('STREAM_INCOMPLETE', 'The answer ended before it was complete.');
}
