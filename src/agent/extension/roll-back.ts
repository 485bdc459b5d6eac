import type { Message } from '@ag-ui/core';
import type { Thread } from '../thread.js';
import { callsOf } from '../transcript.js';
import { isAnswered } from './answers.js';
import { forgetInterrupts } from './sent-answers.js';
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

/** The run may have added calls to a message that stays. One that held nothing else goes with them. */
function withoutOpenCalls(thread: Thread, message: Message): Message | [] {
  const toolCalls = callsOf(message).filter(({ id }) => !thread.incomplete.has(id) || isAnswered(thread, id, message));
  if (toolCalls.length === callsOf(message).length) return message;
  return toolCalls.length || message.content ? ({ ...message, toolCalls } as Message) : [];
}

/** Takes back a failed run in a thread that may have calls or state. */
export function rollBackWithCalls(thread: Thread): void {
  const { transcript } = thread;
  const kept = thread.beforeRun;
  // An approved call that has its result is done. Sending its approval again would run it twice.
  const done = thread.interrupts.filter(
    ({ toolCallId }) => thread.run?.started && isAnswered(thread, toolCallId ?? ''),
  );
  const keepsResult = done.length > 0;
  kept.push(...done.map(({ toolCallId }) => transcript.resultOf(toolCallId!)!));
  forgetInterrupts(thread, done);
  // Nothing would make such a call's changes to the state and to activities a second time.
  const originals = thread.run?.originals?.splice(0).filter(({ role }) => !keepsResult || role !== 'activity') ?? [];
  const originalOf = new Map(originals.map((message) => [message.id, message]));
  transcript.set(kept.flatMap((message) => withoutOpenCalls(thread, originalOf.get(message.id) ?? message)));
  if (!keepsResult) undoRunState(thread);
}
