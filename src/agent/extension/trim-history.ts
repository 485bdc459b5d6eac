import type { Message } from '@ag-ui/core';
import { asText } from '../../json/values.js';
import type { Thread } from '../thread.js';
import { paired } from './pairing.js';

const LEFT_OUT = '[left out: too large]';

function withoutBulk(message: Message, all: boolean): Message {
  const { content } = message;
  if (Array.isArray(content)) {
    const parts = content.map((part) =>
      part.type === 'text' ? part : { type: 'text', text: '[attachment left out]' },
    );
    if (content.some(({ type }) => type !== 'text')) return { ...message, content: parts } as Message;
  }
  return all && message.role !== 'activity' ? ({ ...message, content: LEFT_OUT } as Message) : message;
}

/** The history that the options allow. It starts at a user message, so that no result is parted from its call. */
function trimmed({ transcript: { messages }, oversized, options }: Thread): Message[] {
  const { maxHistory = Infinity, keepAttachments = Infinity } = options;
  const questions = messages.flatMap(({ role }, at) => (role === 'user' ? at : []));
  const start =
    messages.length > maxHistory
      ? (questions.find((at) => at >= messages.length - maxHistory) ?? questions.at(-1) ?? 0)
      : 0;
  const attachmentsFrom = keepAttachments ? (questions.at(-keepAttachments) ?? 0) : Infinity;
  return messages.flatMap((message, at) => {
    if (at < start && message.role !== 'system' && message.role !== 'developer') return [];
    return at < attachmentsFrom || oversized.has(message.id)
      ? withoutBulk(message, oversized.has(message.id))
      : message;
  });
}

const withheld = new WeakMap<Thread, { runId?: string; ids: Set<string> }>();

/** The history for the run that is about to start. */
export function historyToSend(thread: Thread): Message[] {
  const history = trimmed(thread);
  const whole = new Set(history);
  const ids = new Set(thread.transcript.messages.flatMap((message) => (whole.has(message) ? [] : message.id)));
  withheld.set(thread, { runId: thread.run?.id, ids });
  return paired(thread, history);
}

/** Whether the current run was sent without this message, or without part of it. */
export function wasWithheld(thread: Thread, messageId: string): boolean {
  const known = withheld.get(thread);
  return !!known && known.runId === thread.run?.id && known.ids.has(messageId);
}

/** Marks the largest message that is still sent whole, so that later requests go without its bulk. */
export function leaveOutLargest({ transcript, oversized }: Thread): void {
  const sizes = transcript.messages
    .filter(({ id, role }) => !oversized.has(id) && role !== 'activity')
    .map(({ id, content }) => ({ id, size: asText(content).length }));
  const [largest] = sizes.sort((a, b) => b.size - a.size);
  if (largest) oversized.add(largest.id);
}
