import type { ContentPart, Interrupt, Message, ResumeEntry, RunAgentInput, RunFinishedEvent } from '@ag-ui/core';
import type { KitError } from '../errors.js';
import type { Infer, Schema } from '../schema.js';
import type { AgentEvent, HttpOptions, Redo, SentRequest, ThreadSummary, Transport } from '../transport/transport.js';
import type { View } from '../view.js';

export type Status = 'idle' | 'running' | 'waiting' | 'error';
export type Content = string | ContentPart[];
export type RunEnding = 'success' | 'interrupt' | 'cancelled' | 'error';
export type Topic = 'messages' | 'state' | 'status';

export interface AgentOptions extends HttpOptions {
  transport?: Transport;
  threadId?: string;
  /** The state that a new thread starts with. */
  state?: unknown;
  /** The top-level keys of the state that the agent sees. The default is all. */
  stateKeys?: readonly string[];
  forwardedProps?: Record<string, unknown>;
  maxFollowUps?: number;
  /** Sends only about this many of the latest messages. */
  maxHistory?: number;
  /** Sends attachments only with this many of the latest user messages. */
  keepAttachments?: number;
  persist?: 'tab' | 'local';
  storageKey?: string;
  store?: ThreadStore;
}

export interface RunOptions {
  /** Added to the client's own, for this run alone. */
  forwardedProps?: Record<string, unknown>;
}

export interface SendOptions extends RunOptions {
  /** Goes on the user message. */
  metadata?: Record<string, unknown>;
}

export type DraftRequest = RunAgentInput & { context: object[]; forwardedProps: Record<string, unknown> };

export type ToolState =
  | 'input-streaming'
  | 'input-available'
  | 'approval-requested'
  | 'approval-responded'
  | 'output-available'
  | 'output-error'
  | 'output-denied';

export interface ToolViewProps<Input = Infer<unknown>> {
  name: string;
  toolCallId: string;
  /** The message that holds the call. It tells apart calls that reuse an id. */
  messageId: string;
  state: ToolState;
  /** Partial while it streams, and not yet checked. */
  input: Partial<Input>;
  output?: Infer<unknown>;
  error?: string;
  preliminary: boolean;
  /** The call was cut short and may have taken effect. `approve` runs it again and `deny` cancels it. */
  interrupted: boolean;
  /** What the server asks, if it wants approval and says why. */
  question?: string;
  respond(result: unknown): void;
  approve(): void;
  deny(reason?: string): void;
  send(content: Content): Promise<void>;
}

export interface Tool<S extends Schema = Schema> {
  name: string;
  /** What the default card calls the tool, in place of its name. The agent never gets it. */
  label?: string;
  description?: string;
  parameters?: S;
  /** May be async, or an async generator whose values are preliminary output. The last one is the result. */
  handler?(input: Infer<S>, context: { signal: AbortSignal; toolCallId: string }): unknown;
  view?: View<ToolViewProps<Infer<S>>>;
  needsApproval?: boolean | ((input: Infer<S>) => boolean | Promise<boolean>);
  /** `false` records the result and starts no run. */
  followUp?: boolean | (() => boolean);
}

export interface ContextEntry {
  description: string;
  /** A value, or a function that is read at each run. */
  value: unknown;
}

export interface ActivityViewProps<Client = unknown> {
  id: string;
  activityType: string;
  content: Record<string, Infer<unknown>>;
  agent: Client;
}

export interface Subagent {
  name?: string;
  description?: string;
  status: 'running' | 'done' | 'error';
  error?: string;
}

export interface QueuedMessage extends SendOptions {
  id: string;
  /** Absent for a run that carries only `forwardedProps`. */
  content?: Content;
}

export type Outcome = { output: unknown; preliminary?: boolean } | { error: string; denied?: boolean };

export type CallPhase = 'approval' | 'respond' | 'running' | 'interrupted';

/** What a thread is waiting for. It is stored with the messages, so that a reload can go on from it. */
export interface Pending {
  calls: [toolCallId: string, phase: CallPhase][];
  interrupts: Interrupt[];
  answers: ResumeEntry[];
  queue: QueuedMessage[];
  followUp: boolean;
  /** A run that has not ended well: its options, its id, and the last message that it started from. */
  run?: RunOptions & {
    id?: string;
    after?: string;
    started?: boolean;
    /** Set once the thread has been closed on it, and opened again. */
    cut?: boolean;
    /** Why it failed, if it did so before the thread was closed. */
    failure?: { message: string; status?: number };
    redo?: Redo;
    /** The earlier messages that the run has added to, as they were. */
    originals?: Message[];
    /** Set once the run has changed the state. */
    state?: { sent: unknown; reached: unknown };
  };
  /** Messages and calls that a run left unfinished. */
  incomplete?: string[];
  subagents?: [subagentRunId: string, subagent: Subagent][];
  /** New whenever the rest changes. */
  revision?: string;
}

export interface StoredThread {
  /** AG-UI messages, or the AI SDK's `UIMessage`s. */
  messages: readonly unknown[];
  state?: unknown;
  pending?: Pending;
  /** If set, there are older messages, and `load` gives them for `{ before: cursor }`. */
  cursor?: string;
}

export interface ThreadChange {
  messages: readonly Message[];
  /** The messages that are new or different since the last save or load, and the ids of those that went. */
  changed: Message[];
  removed: string[];
  state: unknown;
  pending: Pending;
  /** What else is different: which messages there are and their order, the state, or `pending`. */
  touched: { order: boolean; state: boolean; pending: boolean };
  /** Set when the change answers a question: the `pending.revision` that it was asked in. */
  answers?: string;
}

/** Where threads are kept. Only `load` is required. */
export interface ThreadStore {
  load(threadId: string, page?: { before: string }): Promise<StoredThread | readonly unknown[] | undefined>;
  /** May give `'stale'`, and write nothing, if `change.answers` is not the stored `pending.revision`. */
  save?(threadId: string, change: ThreadChange): Promise<unknown>;
  /** The thread to open when the page names none. */
  current?(): Promise<string | undefined>;
  setCurrent?(threadId: string | undefined): Promise<void>;
  list?(): Promise<ThreadSummary[]>;
  rename?(threadId: string, title: string): Promise<void>;
  delete?(threadId: string): Promise<void>;
  clear?(): Promise<void>;
}

/** All that happens in a client, as `observe` reports it. */
export type Notice =
  /** With `id`, that message changed, is a new tool result, or was `appended`. Without, any came, went or moved. */
  | { type: 'messages'; id?: string; appended?: boolean }
  | { type: 'state' | 'status' | 'thread' | 'views' | 'stored' }
  | { type: 'run-start'; input: RunAgentInput; side?: boolean }
  | ({ type: 'request' } & SentRequest)
  | { type: 'event'; event: AgentEvent; runId: string; side?: boolean }
  | ({ type: 'run-end'; runId: string; outcome: RunEnding } & Pick<RunFinishedEvent, 'result' | 'usage'>)
  /** After one that is not `fatal`, the run goes on. */
  | { type: 'error'; error: KitError; fatal: boolean }
  /** What a surface or widget tells the inspector. */
  | { type: 'debug'; source: 'a2ui' | 'mcp'; detail: object };
