import type { Message, RunAgentInput } from '@ag-ui/core';
import { newId } from '../json/values.js';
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
  if (tools.length || agent.context.size) await (await extension.load()).describePage(input, tools, agent.context);
  extension.value?.addAnswers(thread, input);
  for (const hook of agent.hooks) await hook(input);
  const slicing = thread.options.stateKeys && (await extension.load());
  // The agent's patches will build on this.
  input.state = thread.remoteState = slicing ? slicing.slice(thread, thread.state) : thread.state;
  return input;
}
