import { isObject, type JsonObject, plain } from '../../json/values.js';
import { cleanMessages } from '../../transport/clean.js';
import { extension } from '../chunks.js';
import type { Thread } from '../thread.js';
import type { Pending } from '../types.js';
import { LEFT_OUT_ARGUMENTS } from './stand-in.js';

/** Once a run has been opened again, an error tells of that, and no longer of why the run ended. */
const failureOf = ({ run, error }: Thread): Pending['run'] =>
  error && !run?.cut ? { failure: { message: error.message, status: error.status } } : undefined;

/** What a thread is waiting for, as it is stored. */
export function pendingOf(thread: Thread): Pending {
  const { calls, interrupts, answers, queue, followUp, run, incomplete, fold, subagents } = thread;
  const copy: Pending = plain({
    // Another tab may still be running a call that looks interrupted from here.
    calls: Array.from(calls, ([id, phase]) => [id, phase === 'interrupted' ? 'running' : phase]),
    interrupts,
    answers,
    queue,
    followUp,
    run: run && { ...run, ...failureOf(thread), state: undefined },
    incomplete: [...new Set([...incomplete, ...(fold?.openMessages ?? []), ...(fold?.calls ?? [])])],
    subagents: [...subagents],
  });
  // A state is never changed in place, and may be too large to copy at every save.
  if (run?.state) copy.run!.state = run.state;
  return copy;
}

const PHASES: unknown[] = ['approval', 'respond', 'running'];

const isListOf = (list: unknown, fits: (item: unknown) => boolean): boolean => Array.isArray(list) && list.every(fits);
const hasId = (item: unknown, key = 'id'): item is JsonObject => isObject(item) && typeof item[key] === 'string';
const isQueued = (item: unknown): boolean =>
  hasId(item) &&
  isObject(item.metadata ?? {}) &&
  (typeof (item.content ?? '') === 'string' || isListOf(item.content, isObject));

export function isPending(value: unknown): value is Pending {
  if (!isObject(value)) return false;
  const { calls, interrupts, answers, queue, run = {}, incomplete = [], subagents = [] } = value;
  return (
    isListOf(calls, (call) => Array.isArray(call) && PHASES.includes(call[1])) &&
    isListOf(subagents, (entry) => Array.isArray(entry) && isObject(entry[1])) &&
    isListOf(interrupts, (each) => hasId(each)) &&
    isListOf(
      answers,
      (each) => hasId(each, 'interruptId') && (each.status === 'resolved' || each.status === 'cancelled'),
    ) &&
    isListOf(queue, isQueued) &&
    isObject(run ?? {}) &&
    Array.isArray(incomplete)
  );
}

/** Nobody may approve or run a call whose arguments were not stored. */
export function cancelIfArgumentsLost(thread: Thread): void {
  const open = [...thread.calls.keys(), ...thread.interrupts.flatMap(({ toolCallId }) => toolCallId ?? [])];
  if (open.some((id) => thread.transcript.call(id)?.function.arguments === LEFT_OUT_ARGUMENTS))
    thread.settle('Cancelled: the arguments of a call were too large to store, and the page was reloaded.');
}

/** Call it once the thread's messages are in place. */
export function restorePending(thread: Thread, pending: Pending): void {
  thread.interrupts = pending.interrupts;
  thread.answers = pending.answers;
  thread.queue = [...pending.queue.filter(({ id }) => !thread.transcript.get(id)), ...thread.queue];
  thread.followUp = pending.followUp;
  thread.run = pending.run ? { ...pending.run, originals: cleanMessages([pending.run.originals].flat()) } : undefined;
  thread.calls = new Map(
    pending.calls.filter(([id]) => thread.transcript.call(id) && !extension.value!.isAnswered(thread, id)),
  );
  for (const id of pending.incomplete ?? []) thread.incomplete.add(id);
  for (const [id, subagent] of pending.subagents ?? []) thread.subagents.set(id, subagent);
}
