import type { Interrupt, Message } from '@ag-ui/core';
import { KitError, toKitError } from '../errors.js';
import { asText, equal, newId, plain } from '../json/values.js';
import { lazy } from '../lazy.js';
import type { Infer, Schema } from '../schema.js';
import { throttle } from '../throttle.js';
import { cleanMessages } from '../transport/normalize.js';
import type { View } from '../view.js';
import { Loop } from './loop.js';
import { Registry } from './registry.js';
import type { RequestHook } from './run-input.js';
import type { ThreadShelf } from './storage/shelf.js';
import { Thread } from './thread.js';
import type * as Types from './types.js';
import type { AgentOptions, Content, Notice, RunOptions, Tool, ToolViewProps, Topic } from './types.js';

const storage = lazy(() => import('./storage/shelf.js'));

export type ActivityViewProps = Types.ActivityViewProps<AgentClient>;

function joined<T>(set: Set<T>, item: T): () => void {
  set.add(item);
  return () => void set.delete(item);
}

/** A conversation with an agent: its transcript, state, tools and open questions. It has no DOM. */
export class AgentClient<State = Infer<unknown>> {
  /** Read afresh for each request. Change it with `configure`. */
  readonly options: AgentOptions = {};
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
  private readonly context = new Set<Types.ContextEntry>();
  private readonly hooks = new Set<RequestHook>();
  private readonly observers = new Set<(notice: Notice) => void>();
  private opening = false;

  constructor(options: AgentOptions = {}) {
    Object.assign(this.options, options);
    this.open(options.threadId);
  }

  /** Changes options. Another thread, store or storage key opens another conversation. */
  configure(change: AgentOptions): void {
    const { options } = this;
    const scope = (): unknown[] => [
      options.store,
      options.persist,
      options.storageKey,
      options.persist && [options.endpoint, options.agentId].join(),
    ];
    const before = scope();
    const { threadId } = options;
    Object.assign(options, change);
    const named = options.threadId !== threadId && options.threadId !== this.thread.id;
    if (named || scope().some((value, at) => value !== before[at])) this.open(options.threadId);
  }

  get threadId(): string {
    return this.thread.id;
  }

  set threadId(id: string) {
    if (id !== this.thread.id) this.open(id);
  }

  /** The array keeps its identity until something changes, and so does each message. Treat both as read-only. */
  get messages(): Message[] {
    return this.thread.transcript.messages;
  }

  set messages(messages: readonly Message[]) {
    if (equal(messages, this.messages)) return;
    this.loop.abort(true);
    this.thread.replace(cleanMessages(plain(messages)));
    this.thread.setStatus('idle');
  }

  get state(): State {
    return this.thread.state.value as State;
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

  setState(next: State | ((state: State) => State)): void {
    const value = plain(typeof next === 'function' ? (next as (state: State) => State)(this.state) : next);
    if (!equal(value, this.state)) this.thread.state.set(value);
  }

  /** Settles, without rejecting, when the run and its follow-ups have ended or wait for a person. */
  send(content: Content, options?: RunOptions): Promise<void> {
    const isEmpty = !(typeof content === 'string' ? content.trim() : content?.length);
    return isEmpty ? Promise.resolve() : this.enqueue({ ...options, content });
  }

  /** Starts a run with no new user message. */
  run(options?: RunOptions): Promise<void> {
    return this.enqueue({ forwardedProps: {}, ...options });
  }

  /** A run that stays out of the transcript and the status. Gives its result, or rejects. */
  request(options: RunOptions): Promise<unknown> {
    return this.loop.request(options);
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
    thread.setStatus('idle');
    if (thread.queue[0]) void loop.sendQueued(thread.queue[0].id);
  }

  /** Repeats the run that failed, in place of what it had sent. `leaveOutLargest` is for a 413. */
  async retry({ leaveOutLargest = false } = {}): Promise<void> {
    const { thread, loop } = this;
    if (thread.status !== 'error') return;
    if (thread.run) thread.rollBack();
    if (leaveOutLargest) {
      const size = ({ id, role, content }: Message): number =>
        thread.oversized.has(id) || role === 'activity' ? 0 : asText(content).length;
      thread.oversized.add(this.messages.reduce((largest, each) => (size(each) > size(largest) ? each : largest)).id);
    }
    if (thread.run || thread.followUp) await loop.start(thread.run ?? {});
    else this.open(thread.id);
  }

  /** Asks again for the answer that holds this message, or for the last one. Later messages go. */
  regenerate(messageId?: string): Promise<void> {
    const end = messageId ? this.messages.findIndex(({ id }) => id === messageId) : Infinity;
    return this.rerun(this.messages.findLastIndex(({ role }, at) => role === 'user' && at <= end));
  }

  /** Replaces a user message and asks again. Later messages go. */
  edit(messageId: string, content: Content): Promise<void> {
    return this.rerun(
      this.messages.findIndex(({ id, role }) => id === messageId && role === 'user'),
      content,
    );
  }

  /** Answers an interrupt, or with no payload cancels it. The run goes on when all are answered. */
  async resume(interruptId: string, payload?: unknown): Promise<void> {
    const { thread } = this;
    const interrupt = thread.openInterrupts.find(({ id }) => id === interruptId);
    if (!interrupt) return;
    const cancels = payload === undefined || Date.parse(interrupt.expiresAt ?? '') < Date.now();
    const answer = cancels
      ? { status: 'cancelled' as const }
      : { status: 'resolved' as const, payload: plain(payload) };
    thread.answers = [...thread.answers, { interruptId, ...answer }];
    thread.followUp = true;
    thread.touchCall(interrupt.toolCallId);
    await this.loop.proceed();
  }

  newThread(): void {
    this.open(newId(), true);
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
    await (await storage.load()).loadOlder(this.thread, this.options);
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
  subscribe(
    listener: (agent: this) => void,
    { on, throttleMs = 0 }: { on?: Topic[]; throttleMs?: number } = {},
  ): () => void {
    let due = false;
    const throttled = throttle(() => {
      due = false;
      this.guard(() => listener(this));
    }, throttleMs);
    let { status } = this;
    const stop = this.observe(({ type }) => {
      due ||= type === 'thread' || (on ?? ['messages', 'state', 'status']).includes(type as Topic);
      const isTurn = type === 'run-end' || (type === 'status' && status !== (status = this.status));
      if (due && isTurn) throttled.flush();
      else if (due) throttled.request();
    });
    return () => {
      stop();
      throttled.cancel();
    };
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

  private async enqueue(message: Omit<Types.QueuedMessage, 'id'>): Promise<void> {
    const { thread, loop } = this;
    const id = newId();
    thread.queue = [...thread.queue, { ...plain(message), id }];
    if (loop.busy || this.opening) thread.progress();
    if (this.opening) await this.ready;
    if (thread === this.thread) await loop.sendQueued(id);
  }

  private async rerun(question: number, content?: Content): Promise<void> {
    const kept = this.messages.slice(0, question + 1);
    if (question < 0) return;
    // A server that keeps the thread would ignore new text under a known id.
    if (content) kept[question] = { ...kept[question], id: newId(), content: plain(content) } as Message;
    this.loop.abort(true);
    this.thread.replace(kept);
    await this.loop.start({}, !content);
  }

  private open(id: string | undefined, isNew = false): void {
    const { options } = this;
    const left = this.thread as Thread | undefined;
    if (left) this.loop.abort(false);
    void left?.save?.();
    const thread: Thread = new Thread(id ?? newId(), options, (notice) => {
      if (thread === this.thread || notice.type === 'run-end') this.notify(notice);
    });
    this.thread = thread;
    this.loop = new Loop(thread, options, this.tools, () => ({
      options,
      tools: this.tools.values(),
      context: [...this.context],
      hooks: [...this.hooks],
    }));
    const serverKeepsIt = id && !isNew && (options.transport?.connect ?? /copilotkit/i.test(options.protocol ?? ''));
    this.opening = !!(options.store ?? options.persist ?? serverKeepsIt);
    if (this.opening) {
      this.ready = storage
        .load()
        .then(({ restore }) => restore(this, thread, { named: !!id, isNew, left }))
        .catch((error: unknown) => thread.warn(toKitError(error, 'STORAGE_FAILED')))
        .then(() => void (this.opening &&= thread !== this.thread));
    }
    if (left) this.notify({ type: 'thread' });
  }
}
