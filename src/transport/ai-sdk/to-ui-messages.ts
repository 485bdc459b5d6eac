import type { Message, ResumeEntry, ToolCall, ToolMessage } from '@ag-ui/core';
import { asText, isObject, type JsonObject, parseOr } from '../../json/values.js';
import { nativeOf, type Part, type UIMessage } from './parts.js';
import { joinedParts, toPrompt } from './prompts.js';

function toolPart(call: ToolCall, result: ToolMessage | undefined, resume: readonly ResumeEntry[]): Part {
  const {
    dynamic,
    unavailable,
    approval: request,
    ...fields
  } = { ...nativeOf(call).fields, ...nativeOf(result).fields };
  const { name, arguments: text } = call.function;
  const part = {
    ...(dynamic
      ? { type: 'dynamic-tool', toolName: name, dynamic: unavailable ? false : undefined }
      : { type: `tool-${name}` }),
    toolCallId: call.id,
    input: parseOr(text, {}),
    ...fields,
    running: undefined,
  };
  const approval = (approved: boolean, reason?: unknown): object | false =>
    isObject(request) && { approval: { reason, ...request, approved } };

  if (!result) {
    const answer = resume.find(({ interruptId }) => isObject(request) && interruptId === request.id);
    if (!answer) return { ...part, state: 'input-available' };
    const { approved, reason } = isObject(answer.payload) ? answer.payload : ({} as JsonObject);
    return { ...part, state: 'approval-responded', ...approval(approved === true, reason) };
  }
  const output = asText(result.content);
  if (result.metadata?.denied && isObject(request)) {
    // A call that was cancelled before anyone decided has its reason only in its result.
    return { ...part, state: 'output-denied', ...approval(false, request.approved === false ? undefined : output) };
  }
  if (result.error !== undefined) return { ...part, state: 'output-error', errorText: result.error, ...approval(true) };
  // A result from elsewhere is text, in which an object or array is JSON.
  const isJson = nativeOf(result).json ?? /^([[{]|(true|false|null)$)/.test(output);
  return { ...part, state: 'output-available', output: isJson ? parseOr(output, output) : output, ...approval(true) };
}

/** Rebuilds the AI SDK's own history from the transcript, with the answers in `resume` on their approvals. */
export function toUIMessages(transcript: readonly Message[], resume: readonly ResumeEntry[] = []): UIMessage[] {
  const history: UIMessage[] = [];
  let step: { number: number | undefined; part?: Part } | undefined;

  function answerFor(message: Message): UIMessage {
    const native = nativeOf(message);
    let answer = history.at(-1);
    if (answer?.role !== 'assistant' || (native.message ?? answer.id) !== answer.id) {
      history.push((answer = { id: native.message ?? message.id, role: 'assistant', parts: [] }));
      step = undefined;
    }
    answer.metadata = native.messageMetadata ?? answer.metadata;
    // History from elsewhere has no step numbers. There, text after a tool call begins another model call.
    const followsCall = !native.message && answer.parts.at(-1)?.toolCallId;
    if (native.step !== 0 && (!step || step.number !== native.step || followsCall)) {
      step = { number: native.step, part: { type: 'step-start' } };
      answer.parts.push(step.part!);
    }
    Object.assign(step?.part ?? {}, native.stepFields);
    return answer;
  }

  transcript.forEach((message, index) => {
    const { fields, message: within } = nativeOf(message);
    if (message.role === 'user' && within && fields) {
      // The user put this into an answer.
      answerFor(message).parts.push({ ...(fields as Part), parts: joinedParts(fields, message.content) });
    } else if (message.role === 'user' || message.role === 'system' || message.role === 'developer') {
      history.push(toPrompt(message));
    } else if (message.role === 'reasoning') {
      answerFor(message).parts.push({ type: 'reasoning', text: message.content, ...fields, state: 'done' });
    } else if (message.role === 'activity') {
      if (within) answerFor(message).parts.push({ ...message.content, type: message.activityType });
    } else if (message.role === 'assistant') {
      const { parts } = answerFor(message);
      // Some providers sign an answer on an empty text.
      if (message.content || fields)
        parts.push({ type: 'text', text: message.content ?? '', ...fields, state: 'done' });
      const results = new Map<string, ToolMessage>();
      for (let next, at = index + 1; /^(tool|activity)$/.test((next = transcript[at])?.role ?? ''); at++) {
        if (next?.role === 'tool') results.set(next.toolCallId, next);
      }
      for (const call of message.toolCalls ?? []) parts.push(toolPart(call, results.get(call.id), resume));
      const running = (message.toolCalls ?? []).flatMap((call) => nativeOf(call).fields?.running ?? []);
      if (running.length && step?.part)
        step.part.runningToolResults = [step.part.runningToolResults ?? [], running].flat();
    }
  });
  // An answer that ended before its first word has no parts, which the SDK's validation may refuse.
  return history.filter(({ parts }) => parts.length);
}
