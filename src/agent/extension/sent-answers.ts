import type { Interrupt, ResumeEntry } from '@ag-ui/core';
import { isObject } from '../../json/values.js';
import { anchorOf, type Thread } from '../thread.js';

/** Whether the unfinished run may have reached the agent. A lost connection or a gateway's 5xx says nothing of that. */
export function mayHaveArrived({ run, error }: Thread): boolean {
  const { code, status = 0 } = error ?? {};
  const wasRefused = code === 'REQUEST_FAILED' || (status >= 400 && status < 500 && status !== 408);
  return !!run && (!!run.started || !!run.cut || !wasRefused);
}

export const isDenial = ({ status, payload }: ResumeEntry): boolean =>
  status === 'cancelled' || (isObject(payload) && payload.approved === false);

/** The answer to an interrupt, if the agent may have acted on it. A denial does no harm when it comes twice. */
export function doubtfulAnswer(thread: Thread, { id }: Interrupt): ResumeEntry | undefined {
  const answer = thread.answers.find(({ interruptId }) => interruptId === id);
  return answer && !isDenial(answer) && mayHaveArrived(thread) ? answer : undefined;
}

/** Closes interrupts for good, so that no request answers them again. */
export function forgetInterrupts(thread: Thread, closed: Interrupt[]): void {
  thread.answers = thread.answers.filter(({ interruptId }) => !closed.some(({ id }) => id === interruptId));
  thread.interrupts = thread.interrupts.filter((each) => !closed.includes(each));
}

/**
 * An agent that has begun to reply has taken the answers to its questions, so a retry goes without them. Nothing would
 * repeat what they led to, and so the run's results, state and activities stay. An approval is spent by its result.
 */
export function spendAnswers(thread: Thread): void {
  const { run, transcript } = thread;
  const questions = thread.interrupts.filter(({ toolCallId }) => !transcript.call(toolCallId ?? ''));
  const reply = transcript.messages.slice(thread.beforeRun.length);
  if (!run?.started || !questions.length || !reply.length) return;
  forgetInterrupts(thread, questions);
  const lastResult = reply.findLast(({ role, metadata }) => role === 'tool' && !metadata?.preliminary);
  const originals = run.originals?.filter(({ role }) => role !== 'activity');
  thread.run = { ...run, after: anchorOf(lastResult) ?? run.after, originals, state: undefined };
}

/** Asks again where a failed run leaves it open whether the agent acted on an answer. Gives whether it did. */
export function reopenInterrupts(thread: Thread): boolean {
  const doubtful = new Map(thread.interrupts.map((each) => [each.id, doubtfulAnswer(thread, each)]));
  const certain = thread.answers.filter(({ interruptId }) => !doubtful.get(interruptId));
  if (certain.length === thread.answers.length) return false;
  thread.answers = certain;
  thread.interrupts = thread.interrupts.map((each) => {
    const answer = doubtful.get(each.id);
    if (!answer) return each;
    return { ...each, metadata: { ...each.metadata, mayHaveRun: true, earlierAnswer: answer.payload as unknown } };
  });
  thread.run = undefined;
  for (const { toolCallId } of thread.openInterrupts) thread.touchCall(toolCallId);
  thread.setStatus('waiting');
  return true;
}
