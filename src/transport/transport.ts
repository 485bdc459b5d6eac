import type { AGUIEvent, Message, RunAgentInput } from '@ag-ui/core';
import type { Infer } from '../schema.js';

/** An AG-UI event, with `type` as a plain string so that no enum need be imported. */
export type AgentEvent = AGUIEvent extends infer E
  ? E extends { type: infer T extends string }
    ? Omit<E, 'type'> & { type: `${T}` }
    : never
  : never;

export type EventOf<Type> = Extract<AgentEvent, { type: Type }>;

/** Events one by one, or in arrays where several arrive together. */
export type EventStream = AsyncIterable<AgentEvent | AgentEvent[]>;

/** What a server that keeps the thread needs to know when the user asks again. */
export interface Redo {
  /** Whether the user asked for an answer again. */
  regenerate?: boolean;
  /** The id of the user message that was edited, or of an earlier one that is asked again. All after it has gone. */
  rewindsTo?: string;
}

export interface RunContext extends Redo {
  /** Aborts when the user stops or leaves the thread. */
  signal: AbortSignal;
  /** The history with its activities, which `input.messages` leaves out. */
  transcript: readonly Message[];
}

export interface ThreadSummary {
  id: string;
  title?: string;
  /** Milliseconds since 1970. */
  updatedAt?: number;
}

/** Carries runs to a backend. Only `run` is required. */
export interface Transport {
  run(input: RunAgentInput, context: RunContext): EventStream;
  /** Replays a whole thread that the server keeps, then follows its live run. Yields nothing for a new thread. */
  connect?(input: RunAgentInput, context: RunContext): EventStream;
  /** Replays the run `input.runId`, which a reload cut, from its start. Yields nothing if the server cannot. */
  resume?(input: RunAgentInput, context: RunContext): EventStream;
  /** Tells the server to stop, where closing the stream does not. */
  stop?(threadId: string): Promise<void>;
  listThreads?(): Promise<ThreadSummary[]>;
  /** Whether the server refuses a second run in a thread while one is live. */
  oneRunAtATime?: boolean;
}

export const PROTOCOLS = ['ag-ui', 'copilotkit', 'ai-sdk'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export interface SentRequest {
  url: string;
  method: string;
  headers: Headers;
  body: string | undefined;
}

/** A header whose value is `undefined` or `null` is left out. */
type PageHeaders = HeadersInit | Record<string, string | null | undefined> | undefined;

export interface HttpOptions {
  endpoint?: string;
  protocol?: Protocol;
  /** The agent's name on a CopilotKit runtime. */
  agentId?: string;
  /** A function is awaited for every request. */
  headers?: PageHeaders | (() => PageHeaders | Promise<PageHeaders>);
  credentials?: RequestCredentials;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Rewrites the body of each run, in the protocol's own form. */
  prepareBody?: (body: Record<string, Infer<unknown>>) => unknown;
  /** How long a stream may stay silent. 0 is for ever. */
  idleTimeoutMs?: number;
  /** @internal */
  onRequest?: (request: SentRequest) => void;
}
