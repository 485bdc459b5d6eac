import type { Interrupt, Message } from '@ag-ui/core';
import { isObject } from '../../json/values.js';
import { lazy } from '../../lazy.js';
import type { UIMessage } from '../../transport/ai-sdk/parts.js';
import { cleanMessages } from '../../transport/clean.js';
import { extension } from '../chunks.js';
import { Fold } from '../fold.js';
import { Thread } from '../thread.js';

const translation = lazy(() =>
  Promise.all([
    import('../../transport/ai-sdk/to-chunks.js'),
    import('../../transport/ai-sdk/to-events.js'),
    import('../../transport/ai-sdk/prompts.js'),
  ]),
);

const isUIMessage = (message: unknown): message is UIMessage => isObject(message) && Array.isArray(message.parts);

export interface ReadMessages {
  messages: Message[];
  interrupts: Interrupt[];
  /** Whether something that is no message was left out. */
  damaged: boolean;
}

/** What a store gave, as AG-UI messages. The last of the AI SDK's messages may hold open approvals. */
export async function readMessages(stored: unknown): Promise<ReadMessages> {
  if (!Array.isArray(stored))
    throw new Error('load must give an array of messages, or an object with one in "messages".');
  if (!stored.some(isUIMessage)) {
    const messages = cleanMessages(stored);
    return { messages, interrupts: [], damaged: messages.length < stored.length };
  }
  const [{ toChunks }, { ChunkTranslator }, { fromPrompt }] = await translation.load();
  await extension.load();
  const scratch = new Thread('', {});

  /** Gives the approvals that the answer leaves open. */
  function addAnswer(answer: UIMessage): Interrupt[] {
    const fold = new Fold(scratch);
    let count = 0;
    const translator = new ChunkTranslator({ threadId: '', runId: '' }, [], () => `${answer.id}:${count++}`);
    [...translator.translate(toChunks(answer)), ...translator.end()].forEach(fold.apply);
    return fold.interrupts;
  }

  let interrupts: Interrupt[] = [];
  let damaged = false;
  for (const message of stored) {
    interrupts = [];
    try {
      if (isUIMessage(message) && message.role === 'assistant') interrupts = addAnswer(message);
      else {
        const [clean] = cleanMessages([isUIMessage(message) ? fromPrompt(message) : message]);
        if (clean) scratch.transcript.put(clean);
        else damaged = true;
      }
    } catch {
      damaged = true;
    }
  }
  return { messages: scratch.transcript.messages, interrupts, damaged };
}
