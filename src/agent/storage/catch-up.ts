import { KitError } from '../../errors.js';
import { extension } from '../chunks.js';
import { Fold } from '../fold.js';
import type { Loop } from '../loop.js';
import { readStream } from '../read-stream.js';
import { bareInput } from '../run-input.js';

/** Asks the server for what a thread lacks after it was opened: the run that was cut, or the whole thread. */
export async function catchUp(loop: Loop, signal: AbortSignal): Promise<void> {
  const { thread } = loop;
  const transport = await loop.transport();
  const { run, transcript, beforeRun } = thread;
  const { messages } = transcript;
  const input = { ...bareInput(thread, { id: run?.id }), resume: thread.answers };
  const context = { signal, transcript: beforeRun };
  // The stored thread alone knows what the page added or took back, so a cut run is asked for alone.
  const resumes = !!transport.resume && (run ? true : messages.length > 0 && !transport.connect);
  const stream = resumes ? transport.resume!(input, context) : transport.connect?.(input, context);
  const fold = new Fold(thread);

  function onFirst(): void {
    thread.replaying = !resumes;
    if (resumes) thread.rollBack();
    else transcript.set([]);
    thread.incomplete.clear();
    thread.run = { ...run, started: true, state: undefined };
    thread.remoteState = extension.value!.slice(thread, thread.state);
  }

  /** Puts back the messages that the replay has not reached. Gives whether there were any. */
  function mend(): boolean {
    if (!thread.replaying) return false;
    thread.replaying = false;
    const reached = messages.findLastIndex(({ id }) => transcript.get(id));
    if (reached + 1 >= beforeRun.length) return false;
    transcript.set([...transcript.messages, ...beforeRun]);
    return true;
  }

  let lacked = false;
  signal.throwIfAborted();
  signal.addEventListener('abort', mend);
  try {
    if (stream) await loop.inLine(transport, () => readStream(fold, stream, { input, signal, onFirst }));
  } catch (error) {
    // The failure to ask says nothing of how far the run had got.
    if (thread.run && !signal.aborted) thread.run = { ...thread.run, cut: true };
    // Where it was only a guess that a run is live, a server that cannot say has done no harm.
    if (run || fold.started || !messages.length) throw error;
  } finally {
    lacked = mend();
  }
  if (fold.started && !lacked) return loop.conclude(fold, signal, !run && !resumes);
  // A message that waits to be sent takes the place of a retry.
  if (thread.run && !thread.queue.length) {
    const { message, status } = thread.run.failure ?? {};
    const cause = message
      ? `The last attempt failed. ${message}`
      : 'The answer was cut off when the conversation was closed.';
    thread.run = { ...thread.run, cut: true };
    throw new KitError('RUN_INTERRUPTED', cause, { status });
  }
}
