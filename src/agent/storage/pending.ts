import { isObject, plain } from '../../json/values.js';
import type { Thread } from '../thread.js';
import type { Pending } from '../types.js';

/** What a thread is waiting for, as it is stored. */
export function pendingOf(thread: Thread): Pending {
  const { calls, interrupts, answers, queue, followUp, run, incomplete, fold, subagents } = thread;
  return plain({
    // Another tab may still be running a call that looks interrupted from here.
    calls: Array.from(calls, ([id, phase]) => [id, phase === 'interrupted' ? 'running' : phase]),
    interrupts,
    answers,
    queue,
    followUp,
    run,
    incomplete: [...new Set([...incomplete, ...(fold?.openMessages ?? []), ...(fold?.calls ?? [])])],
    subagents: [...subagents],
  });
}

export function isPending(value: unknown): value is Pending {
  if (!isObject(value)) return false;
  const { calls, interrupts, answers, queue, run = {}, incomplete = [], subagents = [] } = value;
  const isListOf = (list: unknown, fits: (item: unknown) => boolean): boolean =>
    Array.isArray(list) && list.every(fits);
  return (
    [calls, subagents].every((list) => isListOf(list, Array.isArray)) &&
    [interrupts, answers, queue, [run ?? {}]].every((list) => isListOf(list, isObject)) &&
    Array.isArray(incomplete)
  );
}

/** Call it once the thread's messages are in place. */
export function restorePending(thread: Thread, pending: Pending): void {
  thread.interrupts = pending.interrupts;
  thread.answers = pending.answers;
  thread.queue = [...pending.queue.filter(({ id }) => !thread.transcript.get(id)), ...thread.queue];
  thread.followUp = pending.followUp;
  thread.run = pending.run ?? undefined;
  thread.calls = new Map(pending.calls.filter(([id]) => thread.transcript.call(id) && !thread.isAnswered(id)));
  for (const id of pending.incomplete ?? []) thread.incomplete.add(id);
  for (const [id, subagent] of pending.subagents ?? []) thread.subagents.set(id, subagent);
}
