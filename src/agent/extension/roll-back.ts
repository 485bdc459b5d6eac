import type { Message } from '@ag-ui/core';
import { isObject } from '../../json/values.js';
import type { Thread } from '../thread.js';
import { callsOf } from '../transcript.js';
import { isAnswered } from './answers.js';
import { undoRunState } from './state-events.js';

/** Makes a function that notes a message as it was before the run first changed it. It lasts for one stream. */
export function originalsKeeper(thread: Thread): (messageId: string) => void {
  const seen = new Set<string>();
  return (id) => {
    if (seen.has(id)) return;
    seen.add(id);
    const { run, replaying, transcript } = thread;
    const original = transcript.get(id);
    if (original && run && !replaying) (run.originals ??= []).push(original);
  };
}

/** Takes back a failed run in a thread that may have calls or state. */
export function rollBackWithCalls(thread: Thread): void {
  const { transcript } = thread;
  const kept = thread.beforeRun;
  let keepsResult = false;
  // An approved call that has its result is done. Sending its approval again would run it twice.
  for (const { id, toolCallId } of thread.interrupts) {
    if (!toolCallId || !isAnswered(thread, toolCallId) || !thread.run?.started) continue;
    kept.push(transcript.resultOf(toolCallId)!);
    keepsResult = true;
    thread.answers = thread.answers.filter(({ interruptId }) => interruptId !== id);
    thread.interrupts = thread.interrupts.filter((each) => each.id !== id);
  }
  // Nothing would make such a call's changes to the state and to activities a second time.
  const originals = thread.run?.originals?.splice(0).filter(({ role }) => !keepsResult || role !== 'activity') ?? [];
  const originalOf = new Map(originals.map((message) => [message.id, message]));
  transcript.set(kept.map((message) => originalOf.get(message.id) ?? message));
  // The run may also have added calls to the message before it.
  const last = kept.findLast(({ role }) => role === 'assistant');
  const toolCalls = callsOf(last).filter(({ id }) => !thread.incomplete.has(id) || isAnswered(thread, id));
  if (toolCalls.length < callsOf(last).length) transcript.put({ ...last, toolCalls } as Message);
  if (!keepsResult) undoRunState(thread);
}

/** Whether the failed run certainly did nothing. A lost connection or a gateway's 5xx says nothing of the server. */
function wasRefused({ run, error }: Thread): boolean {
  const { code, status = 0 } = error ?? {};
  return !run?.started && !run?.cut && (code === 'REQUEST_FAILED' || (status >= 400 && status < 500 && status !== 408));
}

/** Asks again about approved calls whose run failed before their result, since they may have run. Gives whether it did. */
export function reopenApprovals(thread: Thread): boolean {
  if (wasRefused(thread)) return false;
  const approvals = thread.answers.filter(({ payload }) => isObject(payload) && payload.approved === true);
  const doubtful = thread.interrupts.filter(
    ({ id, toolCallId }) => toolCallId && approvals.some(({ interruptId }) => interruptId === id),
  );
  if (!doubtful.length) return false;
  thread.answers = thread.answers.filter(({ interruptId }) => !doubtful.some(({ id }) => id === interruptId));
  thread.interrupts = thread.interrupts.map((each) =>
    doubtful.includes(each) ? { ...each, metadata: { ...each.metadata, mayHaveRun: true } } : each,
  );
  thread.run = undefined;
  for (const { toolCallId } of doubtful) thread.touchCall(toolCallId);
  thread.setStatus('waiting');
  return true;
}
