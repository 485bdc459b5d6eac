import type { Message, ToolCall, ToolMessage } from '@ag-ui/core';
import type { Thread } from '../thread.js';
import { callsOf, type Transcript } from '../transcript.js';

const isPaired = (transcript: Transcript, result: ToolMessage): boolean =>
  !!transcript.call(result.toolCallId, transcript.callerOf(result) ?? result);

/** Moves each result that came before its call to the call's side. */
export function pairEarlyResults(transcript: Transcript): void {
  const { messages } = transcript;
  const early = messages.filter(
    (message) =>
      message.role === 'tool' &&
      !isPaired(transcript, message) &&
      transcript.ownerOf(message.toolCallId) &&
      !transcript.resultOf(message.toolCallId),
  );
  const moved = new Set(early);
  if (early.length) transcript.set([...messages.filter((message) => !moved.has(message)), ...early]);
}

const withArguments = (call: ToolCall): ToolCall =>
  call.function.arguments.trim() ? call : { ...call, function: { ...call.function, arguments: '{}' } };

/**
 * A history that model providers take: one result for each call and one call for each result. A damaged record, a page
 * of history or a confused server can leave either alone, and every later request would then be refused.
 */
export function paired({ transcript, interrupts }: Thread, history: Message[]): Message[] {
  const lastQuestion = history.findLastIndex(({ role }) => role === 'user');
  let waiting = new Set<string>();
  return history.flatMap((message, at) => {
    if (message.role === 'tool') return waiting.delete(message.toolCallId) ? message : [];
    if (message.role === 'activity') return message;
    const calls = callsOf(message);
    // A call of this turn, or one that it has asked about, may still be the server's to finish.
    const isOpen = (id: string): boolean =>
      transcript.ownerOf(id)?.id === message.id &&
      (at > lastQuestion || interrupts.some(({ toolCallId }) => toolCallId === id));
    const kept = calls.filter(({ id }) => transcript.resultOf(id, message) ?? isOpen(id));
    waiting = new Set(kept.map(({ id }) => id));
    if (!calls.length) return message;
    if (!kept.length && !message.content) return [];
    return { ...message, toolCalls: kept.length ? kept.map(withArguments) : undefined } as Message;
  });
}
