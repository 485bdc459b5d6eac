import type { Message, ResumeEntry, ToolMessage } from '@ag-ui/core';
import { messageOf } from '../../errors.js';
import { faithfulText } from '../../json/faithful.js';
import { newId, parseOr } from '../../json/values.js';
import { withoutNulls } from '../../transport/clean.js';
import type { Thread } from '../thread.js';
import { callsOf } from '../transcript.js';
import type { DraftRequest, Outcome, Tool } from '../types.js';
import { doubtfulAnswer } from './sent-answers.js';
import { updateCall } from './update-call.js';

function outputFields({ options }: Thread, output: unknown, preliminary?: boolean): object {
  const metadata = {
    ...(preliminary && { preliminary }),
    // The AI SDK takes a value, and the text alone cannot tell 42 from "42".
    ...(options.protocol === 'ai-sdk' && { aiSdk: { json: typeof output !== 'string' } }),
  };
  return { content: faithfulText(output), ...(Object.keys(metadata).length && { metadata }) };
}

export function isAnswered({ transcript }: Thread, toolCallId: string, owner?: Message): boolean {
  const result = transcript.resultOf(toolCallId, owner);
  return !!result && !result.metadata?.preliminary;
}

/** A server that waits at an interrupt takes no run until that is closed. LangGraph's older form has no id to close. */
export function cancellations({ run, interrupts }: Thread): ResumeEntry[] {
  const open = run?.started ? [] : interrupts.filter(({ reason }) => reason !== 'on_interrupt');
  return open.map(({ id }) => ({ interruptId: id, status: 'cancelled' }));
}

/** Records a call's result. Throws if the output cannot be JSON. */
export function answerCall(thread: Thread, toolCallId: string, outcome: Outcome): void {
  const { transcript } = thread;
  const preliminary = 'output' in outcome && outcome.preliminary;
  const fields =
    'error' in outcome
      ? { content: outcome.error, error: outcome.error, ...(outcome.denied && { metadata: { denied: true } }) }
      : outputFields(thread, outcome.output, preliminary);
  if (!preliminary) {
    thread.calls.delete(toolCallId);
    thread.approved.delete(toolCallId);
  }
  // Model providers refuse a history with broken or empty arguments.
  if (parseOr(transcript.call(toolCallId)?.function.arguments ?? '', undefined) === undefined) {
    updateCall(transcript, toolCallId, (call) => ({ ...call, function: { ...call.function, arguments: '{}' } }));
  }
  transcript.putResult({ id: newId(), role: 'tool', toolCallId, ...fields } as ToolMessage);
}

/** Records a page tool's result, and whether a run should carry it to the agent. */
export function finishCall(thread: Thread, toolCallId: string, outcome: Outcome, tool: Tool | undefined): void {
  try {
    answerCall(thread, toolCallId, outcome);
  } catch (error) {
    // A model that took this for the tool's own failure would repeat its side effect.
    const reason = `The tool ran, but its result cannot be sent as JSON: ${messageOf(error)}`;
    return finishCall(thread, toolCallId, { error: reason }, tool);
  }
  // A failure is worth a run even for a silent tool, since the model may correct it.
  const failed = 'error' in outcome && !outcome.denied;
  thread.followUp ||= typeof tool?.followUp === 'function' ? tool.followUp() : failed || tool?.followUp !== false;
}

/** Records a person's answer to an interrupt. Gives whether it was still open. */
export function answerInterrupt(thread: Thread, interruptId: string, payload: unknown): boolean {
  const interrupt = thread.openInterrupts.find(({ id }) => id === interruptId);
  if (!interrupt) return false;
  const cancels = payload === undefined || Date.parse(interrupt.expiresAt ?? '') < Date.now();
  thread.answers = [
    ...thread.answers,
    cancels ? { interruptId, status: 'cancelled' } : { interruptId, status: 'resolved', payload },
  ];
  thread.followUp = thread.answering = true;
  thread.touchCall(interrupt.toolCallId);
  return true;
}

/** Puts the answers to interrupts into a request, in the form that the server asked in. */
export function addAnswers(thread: Thread, input: DraftRequest): void {
  const older = thread.interrupts.find(({ reason }) => reason === 'on_interrupt');
  const [answer] = thread.answers;
  // AG-UI's schema refuses a `null` payload.
  if (!older && answer) input.resume = thread.answers.map(withoutNulls);
  if (older && answer?.status === 'resolved') {
    input.forwardedProps.command = {
      resume: answer.payload as unknown,
      interruptEvent: older.metadata?.interruptEvent as unknown,
    };
  }
}

/** Cancels every open interrupt, and gives every call without a result one that states `reason`. */
export function settleQuestions(thread: Thread, reason: string): void {
  const { transcript } = thread;
  thread.answering ||= thread.waitsForPerson;
  const doubtful = thread.interrupts.filter((each) => each.metadata?.mayHaveRun || doubtfulAnswer(thread, each));
  // Answers that a run has carried are spent. Those that it may have carried are withdrawn, and so are approvals.
  if (thread.run?.started) thread.interrupts = [];
  const isKept = (id: string): boolean =>
    thread.interrupts.some(
      (each) => each.id === id && !transcript.call(each.toolCallId ?? '') && !doubtfulAnswer(thread, each),
    );
  thread.answers = thread.answers.filter(({ interruptId }) => isKept(interruptId));
  const asked = new Set(thread.openInterrupts.map(({ toolCallId }) => toolCallId));
  thread.answers.push(...thread.openInterrupts.map(({ id }) => ({ interruptId: id, status: 'cancelled' as const })));
  for (const message of transcript.messages) {
    for (const { id } of callsOf(message)) {
      if (isAnswered(thread, id, message) || transcript.ownerOf(id)?.id !== message.id) continue;
      const phase = thread.calls.get(id);
      // A model that took such a call for undone would repeat its side effect.
      const hasBegun =
        phase === 'running' || phase === 'interrupted' || doubtful.some((each) => each.toolCallId === id);
      const error = hasBegun ? `${reason} The call had begun, so it may or may not have taken effect.` : reason;
      answerCall(thread, id, { error, denied: asked.has(id) || phase === 'approval' });
    }
  }
  thread.calls.clear();
}
