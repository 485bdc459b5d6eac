import type { Interrupt, Message } from '@ag-ui/core';
import { isObject } from '../../json/values.js';
import { lazy } from '../../lazy.js';
import type { Part, UIMessage } from '../../transport/ai-sdk/parts.js';
import { cleanMessages } from '../../transport/clean.js';
import { extension } from '../chunks.js';
import { Fold } from '../fold.js';
import { Thread } from '../thread.js';

const translation = lazy(() =>
  Promise.all([import('../../transport/ai-sdk/to-chunks.js'), import('../../transport/ai-sdk/to-events.js')]),
);

const isUIMessage = (message: unknown): message is UIMessage => isObject(message) && Array.isArray(message.parts);

const toContentPart = (part: Part): object =>
  part.type === 'file' ? { type: 'binary', mimeType: part.mediaType, url: part.url, filename: part.filename } : part;

export interface ReadMessages {
  messages: Message[];
  interrupts: Interrupt[];
  /** Whether something that is no message was left out. */
  damaged: boolean;
}

/** What a store gave, as AG-UI messages. The last of the AI SDK's messages may hold open approvals. */
export async function readMessages(stored: readonly unknown[]): Promise<ReadMessages> {
  if (!stored.some(isUIMessage)) {
    const messages = cleanMessages(stored);
    return { messages, interrupts: [], damaged: messages.length < stored.length };
  }
  const [{ toChunks }, { ChunkTranslator }] = await translation.load();
  await extension.load();
  const scratch = new Thread('', {}, () => {});
  let interrupts: Interrupt[] = [];
  for (const message of stored) {
    interrupts = [];
    if (isUIMessage(message) && message.role === 'assistant') {
      const fold = new Fold(scratch);
      let count = 0;
      const translator = new ChunkTranslator({ threadId: '', runId: '' }, [], () => `${message.id}:${count++}`);
      [...translator.translate(toChunks(message)), ...translator.end()].forEach(fold.apply);
      interrupts = fold.interrupts;
      continue;
    }
    const { id, role, parts, metadata } = (message ?? {}) as UIMessage;
    const own = isUIMessage(message) && {
      id,
      role,
      content: parts.map(toContentPart),
      metadata: metadata ? { aiSdk: { messageMetadata: metadata } } : null,
    };
    for (const each of cleanMessages([own || message])) scratch.transcript.put(each);
  }
  return { messages: scratch.transcript.messages, interrupts, damaged: !stored.every(isObject) };
}
