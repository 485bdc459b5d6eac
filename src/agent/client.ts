import type { Interrupt, Message } from '@ag-ui/core';
import { type KitError, toKitError } from '../errors.js';
import { equal, newId, plain } from '../json/values.js';
import { lazy } from '../lazy.js';
import type { Infer, Schema } from '../schema.js';
import { cleanMessages } from '../transport/clean.js';
import type { View } from '../view.js';
import { extension, storage } from './chunks.js';
import type { Loop } from './loop.js';
import { openThread } from './open-thread.js';
import { rerun, retry } from './redo.js';
import { Registry } from './registry.js';
import type { RequestHook } from './run-input.js';
import { isSameScope } from './scope.js';
import type { ThreadShelf } from './storage/shelf.js';
import { type SubscribeOptions, subscribe } from './subscribe.js';
import type { Thread } from './thread.js';
import type * as Types from './types.js';
import type { AgentOptions, Content, Notice, RunOptions, SendOptions, Tool, ToolViewProps } from './types.js';

const toolProps = lazy(() => import('./tool-props.js'));

export type ActivityViewProps = Types.ActivityViewProps<AgentClient>;

/** Cleaning copies a message's own fields, so only one with more than strings needs a deep copy. */
const detached = (message: Message): Message =>
  Object.values(message ?? {}).every((value) => typeof value === 'string') ? message : plain(message);

function joined<T>(set: Set<T>, item: T): () => void {
  set.add(item);
  return () => void set.delete(item);
}

/** A conversation with an agent: its transcript, state, tools and open questions. It has no DOM. */
export class AgentClient<State = Infer<unknown>> {
  /** Read afresh for each request. Change it with `configure`. */
  readonly options: AgentOptions = { onRequest: (request) => this.notify({ type: 'request', ...request }) };
  /** Settles when the current thread's stored messages are in place. */
  ready: Promise<void> = Promise.resolve();
  /** The open thread. For the kit's elements. @internal */
  thread!: Thread;
  /** @internal */
  loop!: Loop;
  /** @internal */
  readonly tools = new Registry<Tool>();
  /** @internal */
  readonly toolViews = new Registry<View<ToolViewProps> | null>(() => this.notify({ type: 'views' }));
  /** @internal */
  readonly activityViews = new Registry<View<ActivityViewProps>>(() => this.notify({ type: 'views' }));
  /** The views of page tools, which stay for the history after their tool has gone. @internal */
  readonly pageToolViews = new Map<string, View<ToolViewProps>>();
  /** @internal */
  readonly context = new Set<Types.ContextEntry>();
  /** @internal */
  readonly hooks = new Set<RequestHook>();
  /** Keeps reactive frameworks from wrapping the client in a proxy. @internal */
  readonly [Symbol.toStringTag] = 'AgentClient';
  private readonly observers = new Set<(notice: Notice) => void>();

  constructor(options: AgentOptions = {}) {
    Object.assign(this.options, options);
    openThread(this, options.threadId);
  }

  /** Changes options. Another thread, store or storage key opens another conversation. */
  configure(change: AgentOptions): void {
    const { options } = this;
    const before = { ...options };
    Object.assign(options, change);
    if (!isSameScope(before, options, !this.messages.length)) {
      openThread(this, options.threadId, { rescoped: true });
    } else if (options.threadId !== before.threadId && options.threadId !== this.thread.id) {
      openThread(this, options.threadId);
    }
  }

  get threadId(): string {
    return this.thread.id;
  }

  set threadId(id: string) {
    if (id !== this.thread.id) openThread(this, id);
  }

  /** The array keeps its identity until something changes, and so does each message. Treat both as read-only. */
  get messages(): Message[] {
    return this.thread.transcript.messages;
  }

  set messages(messages: readonly Message[]) {
    if (equal(messages, this.messages)) return;
    this.loop.abort(true);
    this.thread.cursor = undefined;
    this.thread.replace(cleanMessages(messages.map(detached)));
    this.loop.rest();
  }

  get state(): State {
    return this.thread.state as State;
  }

  get status(): Types.Status {
    return this.thread.status;
  }

  /** Why `status` is `error`. */
  get error(): KitError | undefined {
    return this.thread.error;
  }

  /** The server's questions that have no answer yet. */
  get interrupts(): Interrupt[] {
    return this.thread.openInterrupts;
  }

  /** Messages that wait for the current run to end. */
  get queue(): Types.QueuedMessage[] {
    return this.thread.queue.filter(({ content }) => content);
  }

  /** A function gets a copy of the state, which it may change and return. */
  setState(next: State | ((state: State) => State)): void {
    const value = plain(typeof next === 'function' ? (next as (state: State) => State)(plain(this.state)) : next);
    // The state itself is passed only after a change in place.
    if (next === this.state || !equal(value, this.state)) this.thread.setState(value);
  }

  /** Settles, without rejecting, when the run and its follow-ups have ended or wait for a person. */
  send(content: Content, options?: SendOptions): Promise<void> {
    const isEmpty = !(typeof content === 'string' ? content.trim() : content?.length);
    return isEmpty ? Promise.resolve() : this.loop.enqueue({ ...options, content });
  }

  /** Starts a run with no new user message. */
  run(options?: RunOptions): Promise<void> {
    return this.loop.enqueue({ forwardedProps: {}, ...options });
  }

  /** A run that stays out of the transcript and the status. Gives its result, or rejects. */
  async request(options: RunOptions & { signal?: AbortSignal }): Promise<unknown> {
    const { loop } = this;
    return (await extension.load()).sideRequest(loop, options);
  }

  withdraw(queuedId: string): void {
    this.thread.queue = this.thread.queue.filter(({ id }) => id !== queuedId);
    this.thread.progress();
  }

  /** Ends the run, and closes every open call and question. A queued message is sent next. */
  stop(): void {
    const { thread, loop } = this;
    if (thread.status === 'idle' || thread.status === 'error') return;
    loop.abort(true);
    thread.settle('Cancelled: the user stopped the run.');
    loop.rest();
  }

  /** Repeats the run that failed, in place of what it had sent. `leaveOutLargest` is for a 413. */
  retry({ leaveOutLargest = false } = {}): Promise<void> {
    return retry(this.loop, leaveOutLargest);
  }

  /** Asks again for the answer that holds this message, or for the last one. Later messages go. */
  regenerate(messageId?: string): Promise<void> {
    const end = messageId ? this.messages.findIndex(({ id }) => id === messageId) : Infinity;
    return rerun(
      this.loop,
      this.messages.findLastIndex(({ role }, at) => role === 'user' && at <= end),
    );
  }

  /** Replaces a user message and asks again. Later messages go. */
  edit(messageId: string, content: Content): Promise<void> {
    return rerun(
      this.loop,
      this.messages.findIndex(({ id, role }) => id === messageId && role === 'user'),
      content,
    );
  }

  /** Answers an interrupt, or with no payload cancels it. The run goes on when all are answered. */
  async resume(interruptId: string, payload?: unknown): Promise<void> {
    if (extension.value?.answerInterrupt(this.thread, interruptId, plain(payload))) await this.loop.proceed();
  }

  /** What a call's view is given, for pages that draw their own and for Node. */
  async toolCall(toolCallId: string): Promise<ToolViewProps | undefined> {
    return (await toolProps.load()).toolPropsReader(this, toolCallId)();
  }

  newThread(): void {
    openThread(this, newId(), { isNew: true });
  }

  /** The threads in the store or on the server, and what can be done with them. */
  async threads(): Promise<ThreadShelf> {
    return (await storage.load()).shelfOf(this);
  }

  /** Whether the store has older messages for `loadOlder`. */
  get hasOlder(): boolean {
    return this.thread.cursor !== undefined;
  }

  async loadOlder(): Promise<void> {
    await (await storage.load()).loadOlder(this.thread);
  }

  addContext(entry: Types.ContextEntry): () => void {
    return joined(this.context, entry);
  }

  addTool<S extends Schema>(tool: Tool<S>): () => void {
    if (tool.view) this.pageToolViews.set(tool.name, tool.view as View<ToolViewProps>);
    this.notify({ type: 'views' });
    return this.tools.add(tool.name, tool as Tool);
  }

  /** `*` catches the tools that have no view of their own, and a `null` view hides a tool's calls. */
  addToolView(nameOrStar: string, view: View<ToolViewProps> | null): () => void {
    return this.toolViews.add(nameOrStar, view);
  }

  addActivityView(activityType: string, view: View<ActivityViewProps>): () => void {
    return this.activityViews.add(activityType, view);
  }

  addRequestHook(hook: RequestHook): () => void {
    return joined(this.hooks, hook);
  }

  /** With `throttleMs`, the first and last change of a burst are reported. A run's start and end never wait. */
  subscribe(listener: (agent: this) => void, options?: SubscribeOptions): () => void {
    return subscribe(this, () => this.guard(() => listener(this)), options);
  }

  /** Reports every request, event, change and error as it happens. */
  observe(observer: (notice: Notice) => void): () => void {
    return joined(this.observers, observer);
  }

  /** @internal */
  notify(notice: Notice): void {
    for (const observer of this.observers) this.guard(() => observer(notice), notice.type === 'error');
  }

  private guard(call: () => void, quiet = false): void {
    try {
      call();
    } catch (error) {
      console.error(error);
      if (!quiet) this.thread.warn(toKitError(error, 'LISTENER_FAILED', 'A listener threw: '));
    }
  }
}
