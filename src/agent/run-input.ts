import type { Message, RunAgentInput } from '@ag-ui/core';
import { asText, newId } from '../json/values.js';
import { lazy } from '../lazy.js';
import type { Thread } from './thread.js';
import type { AgentOptions, ContextEntry, RunOptions, Tool } from './types.js';

const schemas = lazy(() => import('../schema.js'));

/** May add to a request before it is sent. */
export type RequestHook = (
  input: RunAgentInput & { context: object[]; forwardedProps: Record<string, unknown> },
) => unknown;

export interface Offer {
  options: AgentOptions;
  tools: Tool[];
  context: ContextEntry[];
  hooks: RequestHook[];
}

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

/** The history to send. It starts at a user message, so that no result is parted from its call. */
export function historyOf({ transcript: { messages }, oversized }: Thread, options: AgentOptions): Message[] {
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

/** A request that carries nothing of the thread but its id. */
export const bareInput = (thread: Thread, options: AgentOptions, run?: RunOptions): Parameters<RequestHook>[0] => ({
  threadId: thread.id,
  runId: newId(),
  protocolVersion: '1.0',
  messages: [],
  tools: [],
  context: [],
  state: {},
  forwardedProps: { ...options.forwardedProps, ...run?.forwardedProps },
});

/** Reads tools, context and state as they are now. */
export async function fullInput(thread: Thread, history: Message[], offer: Offer): Promise<RunAgentInput> {
  const input = bareInput(thread, offer.options, thread.run);
  input.runId = thread.run?.id ?? input.runId;
  input.messages = history.filter(({ role }) => role !== 'activity');
  input.tools = await Promise.all(
    offer.tools.map(async ({ name, description = '', parameters }) => ({
      name,
      description,
      parameters: parameters
        ? await (await schemas.load()).toJsonSchema(parameters)
        : { type: 'object', properties: {} },
    })),
  );
  for (const { description, value } of offer.context) {
    const read: unknown = await (typeof value === 'function' ? value() : value);
    if (read !== undefined) input.context.push({ description, value: asText(read) });
  }
  const older = thread.interrupts.find(({ reason }) => reason === 'on_interrupt');
  const [answer] = thread.answers;
  if (!older && answer) input.resume = thread.answers;
  if (older && answer?.status === 'resolved') {
    input.forwardedProps.command = {
      resume: answer.payload as unknown,
      interruptEvent: older.metadata?.interruptEvent as unknown,
    };
  }
  for (const hook of offer.hooks) await hook(input);
  input.state = thread.state.share();
  return input;
}
