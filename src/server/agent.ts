import type { Message, RunAgentInput } from '@ag-ui/core';
import type { AgentEvent as PlainEvent } from '../transport/transport.js';

type RunIds = 'threadId' | 'runId';
type WithOptionalIds<E> = E extends Record<RunIds, string> ? Omit<E, RunIds> & Partial<Pick<E, RunIds>> : E;

/** An AG-UI event, whose `type` is a plain string so that it needs no import. The handler fills in a run's ids. */
export type AgentEvent = WithOptionalIds<PlainEvent>;

export interface RunContext<User = unknown> {
  request: Request;
  /** Aborts when the client leaves. */
  signal: AbortSignal;
  /** What `authenticate` returned. */
  user: User;
}

type AgentRun = AsyncIterable<AgentEvent> | Iterable<AgentEvent> | AgentObject;

/** A generator of events, or a function that picks an agent object for this request. */
export type AgentFunction<User = unknown> = (
  input: RunAgentInput,
  context: RunContext<User>,
) => AgentRun | Promise<AgentRun>;

/** What the handler uses of an `AbstractAgent` from `@ag-ui/client`. */
export interface AgentObject {
  threadId: string;
  clone(): AgentObject;
  setMessages(messages: Message[]): void;
  setState(state: unknown): void;
  runAgent(
    parameters: Pick<RunAgentInput, 'runId' | 'tools' | 'context' | 'forwardedProps' | 'resume'>,
    subscriber: { onEvent(update: { event: { type: string } }): Promise<void> },
  ): Promise<unknown>;
  abortRun(): void;
  detachActiveRun?(): Promise<void>;
}

export type Agent<User = unknown> = AgentFunction<User> | AgentObject;

/** Runs a copy of the agent, so that requests share nothing. `runAgent` is the only way through its middleware. */
async function* runObject(
  original: AgentObject,
  input: RunAgentInput,
  signal: AbortSignal,
): AsyncGenerator<AgentEvent> {
  const agent = original.clone();
  agent.threadId = input.threadId;
  agent.setMessages(input.messages);
  agent.setState(input.state);

  const { readable, writable } = new TransformStream<AgentEvent, AgentEvent>();
  const writer = writable.getWriter();
  const reader = readable.getReader();
  const stop = (): void => {
    agent.abortRun();
    void agent.detachActiveRun?.();
    reader.cancel().catch(ignore);
  };
  signal.addEventListener('abort', stop);
  agent
    .runAgent(input, { onEvent: ({ event }) => writer.write(event as AgentEvent).catch(ignore) })
    .then(
      () => writer.close(),
      (error: unknown) => writer.abort(error),
    )
    .catch(ignore);

  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      // Framework adapters put the text of whatever was thrown here, so it counts as an internal error.
      if (next.value.type === 'RUN_ERROR') throw new Error(next.value.message, { cause: next.value });
      yield next.value;
    }
    signal.removeEventListener('abort', stop);
  } catch (error) {
    signal.removeEventListener('abort', stop);
    stop();
    throw error;
  }
}

/** Writing fails only after the reader has gone, when nobody is left to tell. */
function ignore(): void {}

/** The events of one run, with `RUN_STARTED` and `RUN_FINISHED` added where the agent leaves them out. */
export async function* runEvents<User>(
  agent: Agent<User>,
  input: RunAgentInput,
  context: RunContext<User>,
): AsyncGenerator<AgentEvent> {
  const ids = { threadId: input.threadId, runId: input.runId };
  const started: AgentEvent = { type: 'RUN_STARTED', ...ids, protocolVersion: '1.0' };
  let last: string | undefined;
  const run = typeof agent === 'function' ? await agent(input, context) : agent;
  context.signal.throwIfAborted();
  for await (const event of 'runAgent' in run ? runObject(run, input, context.signal) : run) {
    if (typeof event?.type !== 'string')
      throw new TypeError('An agent must yield AG-UI events: objects with a "type".');
    if (!last && event.type !== 'RUN_STARTED') yield started;
    last = event.type;
    yield event.type === 'RUN_STARTED' || event.type === 'RUN_FINISHED' ? { ...ids, ...event } : event;
  }
  if (!last) yield started;
  if (last !== 'RUN_FINISHED' && last !== 'RUN_ERROR') yield { type: 'RUN_FINISHED', ...ids };
}
