import type { RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { incomplete } from '../transport/clean.js';
import type { EventStream } from '../transport/transport.js';
import { extension } from './chunks.js';
import type { Fold } from './fold.js';

export interface Reading {
  input: RunAgentInput;
  signal: AbortSignal;
  /** Called before the first event is applied. */
  onFirst(): void;
}

/** Shows what a stream that has ended left half done. */
function markLeftovers({ thread, openMessages, calls }: Fold, failed: boolean): void {
  extension.value?.endSubagents(thread, failed);
  if (failed) for (const id of [...openMessages, ...calls]) thread.incomplete.add(id);
  for (const id of openMessages) thread.progress(id);
  if (failed) for (const id of calls) thread.touchCall(id);
}

/** Folds a stream into a thread. Throws if its last run failed or never ended. An empty stream is the caller's to judge. */
export async function readStream(fold: Fold, stream: EventStream, { input, signal, onFirst }: Reading): Promise<void> {
  const { thread } = fold;
  let failure: unknown;
  thread.fold = fold;
  try {
    for await (const batch of stream) {
      for (const event of Array.isArray(batch) ? batch : [batch]) {
        const loading = fold.prepare(event);
        if (loading) await loading;
        signal.throwIfAborted();
        if (!fold.started && event.type === 'RUN_STARTED') onFirst();
        thread.notify({ type: 'event', event, runId: input.runId });
        // A listener may have stopped the run.
        signal.throwIfAborted();
        fold.apply(event);
      }
      fold.afterBatch?.();
    }
  } catch (error) {
    if (!signal.aborted) fold.afterBatch?.();
    // A connection that fails after the run has ended has cost nothing.
    if (!fold.finished || !(error instanceof KitError && error.code.startsWith('STREAM_'))) failure = error;
  }
  // The server's own reason comes before any fault in what it sent afterwards.
  failure = fold.error ?? failure;
  if (fold.live) failure ??= incomplete();
  if (thread.fold === fold) thread.fold = undefined;
  if (failure && !signal.aborted) fold.afterFailure?.();
  markLeftovers(fold, !!failure && !signal.aborted);
  signal.throwIfAborted();
  if (failure) throw failure;
}
