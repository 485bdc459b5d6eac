import type { Message, RunAgentInput } from '@ag-ui/core';
import { toKitError } from '../errors.js';
import { asText, newId } from '../json/values.js';
import type { AgentClient } from './client.js';
import { extension } from './chunks.js';
import type { Thread } from './thread.js';
import type { DraftRequest, RunOptions } from './types.js';

/** May add to a request before it is sent. */
export type RequestHook = (input: DraftRequest) => unknown;

/** The history to send. */
export async function historyOf(thread: Thread): Promise<Message[]> {
  const { maxHistory, keepAttachments } = thread.options;
  const isPlain = !extension.value && maxHistory === undefined && keepAttachments === undefined;
  return isPlain ? thread.transcript.messages : (await extension.load()).historyToSend(thread);
}

/** A request that carries nothing of the thread but its id. */
export const bareInput = (thread: Thread, run?: RunOptions & { id?: string }): DraftRequest => ({
  threadId: thread.id,
  runId: run?.id ?? newId(),
  protocolVersion: '1.0',
  messages: [],
  tools: [],
  context: [],
  state: {},
  forwardedProps: { ...thread.options.forwardedProps, ...run?.forwardedProps },
});

/** Reads tools, context and state as they are now. */
export async function fullInput(thread: Thread, history: Message[], agent: AgentClient): Promise<RunAgentInput> {
  const input = bareInput(thread, thread.run);
  input.messages = history.filter(({ role }) => role !== 'activity');
  const tools = agent.tools.values();
  if (tools.length) input.tools = await (await extension.load()).describeTools(tools);
  for (const { description, value } of agent.context) {
    try {
      const read: unknown = await (typeof value === 'function' ? value() : value);
      let text = asText(read);
      // What JSON cannot hold comes out as nothing or as `{}`. Only then is a closer look worth its code.
      if (read && /^$|{}/.test(text)) text = (await extension.load()).faithfulText(read);
      if (read !== undefined) input.context.push({ description, value: text });
    } catch (error) {
      throw toKitError(error, 'REQUEST_FAILED', `The context "${description}" could not be read: `);
    }
  }
  extension.value?.addAnswers(thread, input);
  for (const hook of agent.hooks) await hook(input);
  input.state = thread.shareState();
  return input;
}
