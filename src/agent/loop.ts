import type { RunAgentInput } from '@ag-ui/core';
import { KitError, toKitError } from '../errors.js';
import { newId } from '../json/values.js';
import { MAX_FOLLOW_UPS } from '../limits.js';
import { transportFor } from '../transport/select.js';
import type { Transport } from '../transport/transport.js';
import type { Fold } from './fold.js';
import type { Registry } from './registry.js';
import { bareInput, fullInput, historyOf, type Offer } from './run-input.js';
import { readResult, readStream } from './run.js';
import type { Thread } from './thread.js';
import { finishCall, runCall } from './tool-runner.js';
import type { AgentOptions, RunOptions, Tool } from './types.js';

/** What a turn does first, before any tool results and follow-up runs. */
type Opening = (signal: AbortSignal) => Promise<void>;

/** Drives one thread: a run, the page tools that it calls, and the runs that carry their results back. */
export class Loop {
  private turn?: { controller: AbortController; done: Promise<void> };
  private readonly working = new Set<Promise<void>>();
  private transportCache?: { protocol: unknown; transport: Transport };
  /** The end of the last request, for a server that takes one at a time. */
  private line: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly thread: Thread,
    private readonly options: AgentOptions,
    private readonly tools: Registry<Tool>,
    private readonly offer: () => Offer,
  ) {}

  get busy(): boolean {
    return !!this.turn;
  }

  async transport(): Promise<Transport> {
    const { options } = this;
    if (options.transport) return options.transport;
    if (!this.transportCache || this.transportCache.protocol !== options.protocol) {
      this.transportCache = { transport: await transportFor(options), protocol: options.protocol };
    }
    return this.transportCache.transport;
  }

  /** Sends what is queued: now, or after the turn that is under way. Settles when that has ended too. */
  async sendQueued(id: string): Promise<void> {
    const isQueued = (): boolean => this.thread.queue.some((each) => each.id === id);
    if (!this.turn && isQueued()) return this.drive(this.dequeue());
    while (this.turn && isQueued()) await this.turn.done;
    await this.turn?.done;
  }

  /** Runs with the messages as they are. */
  start(run: RunOptions, regenerate = false): Promise<void> {
    return this.drive((signal) => this.run(run, signal, regenerate));
  }

  /** Goes on after a person has answered, or has approved the call `toolCallId`. */
  proceed(toolCallId?: string): Promise<void> {
    if (!this.turn) return this.drive(async (signal) => void (toolCallId && this.work(toolCallId, signal)));
    if (toolCallId) this.work(toolCallId, this.turn.controller.signal);
    return this.turn.done;
  }

  answerCall(toolCallId: string, outcome: Parameters<typeof finishCall>[3]): void {
    const { thread } = this;
    finishCall(thread, this.tools.get(thread.transcript.call(toolCallId)?.function.name ?? ''), toolCallId, outcome);
    void this.proceed();
  }

  /** Ends the turn here. With `tellServer`, also on a server whose runs outlive their connection. */
  abort(tellServer: boolean): void {
    const wasLive = this.thread.fold;
    this.turn?.controller.abort();
    this.turn = this.thread.fold = undefined;
    this.working.clear();
    if (!wasLive || !tellServer) return;
    const stopping = this.transport().then((transport) => transport.stop?.(this.thread.id));
    this.line = stopping.catch((error: unknown) => this.thread.warn(toKitError(error, 'STOP_FAILED')));
  }

  /** Catches up with the server after a thread was opened. */
  rejoin(): Promise<void> {
    return this.drive((signal) => this.catchUp(signal));
  }

  async request(run: RunOptions): Promise<unknown> {
    const transport = await this.transport();
    const input = bareInput(this.thread, this.options, run);
    return this.inLine(transport, () => {
      this.thread.notify({ type: 'run-start', input, side: true });
      const context = { signal: new AbortController().signal, transcript: [], regenerate: false };
      return readResult(this.thread, transport.run(input, context), input);
    });
  }

  private inLine<T>(transport: Transport, send: () => Promise<T>): Promise<T> {
    if (!transport.oneRunAtATime) return send();
    const result = this.line.then(send);
    this.line = result.catch(() => {});
    return result;
  }

  /** Messages that waited together go out together. One with props of its own needs a run of its own. */
  private dequeue(): Opening {
    const { thread } = this;
    const end = thread.queue.findIndex(({ forwardedProps }) => forwardedProps) + 1 || thread.queue.length;
    const taken = thread.queue.slice(0, end);
    thread.queue = thread.queue.slice(end);
    thread.settle('Cancelled: the user sent a new message instead.');
    for (const { id, content } of taken) if (content) thread.transcript.put({ id, role: 'user', content });
    return (signal) => this.run({ forwardedProps: taken.at(-1)?.forwardedProps }, signal);
  }

  private drive(opening: Opening): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const { thread } = this;
    let end!: () => void;
    const done = new Promise<void>((resolve) => signal.addEventListener('abort', (end = () => resolve())));
    this.turn = { controller, done };
    const finish = (error?: unknown): void => {
      if (signal.aborted) return;
      this.turn = undefined;
      if (error) thread.setStatus('error', toKitError(error, 'RUN_FAILED'));
      else if (thread.waitsForPerson) thread.setStatus('waiting');
      else if (thread.queue.length) void this.drive(this.dequeue());
      else thread.setStatus('idle');
      end();
    };
    thread.setStatus('running');
    this.play(opening, signal).then(() => finish(), finish);
    return done;
  }

  private async play(opening: Opening, signal: AbortSignal): Promise<void> {
    const { thread } = this;
    const limit = this.options.maxFollowUps ?? MAX_FOLLOW_UPS;
    await opening(signal);
    for (let count = 0; ; count++) {
      while (this.working.size && !signal.aborted) await Promise.all(this.working);
      if (signal.aborted || thread.waitsForPerson || !thread.followUp) return;
      if (count >= limit) {
        throw new KitError(
          'TOO_MANY_FOLLOW_UPS',
          `The agent was stopped after ${limit} rounds of tool calls in a row (maxFollowUps).`,
        );
      }
      await this.run({}, signal);
    }
  }

  private work(toolCallId: string, signal: AbortSignal): void {
    // Marked before its input is checked, so that a reload in between does not forget the call.
    this.thread.calls.set(toolCallId, 'running');
    const work = runCall(this.thread, this.tools, toolCallId, signal).finally(() => this.working.delete(work));
    this.working.add(work);
  }

  private async run(options: RunOptions, signal: AbortSignal, regenerate = false): Promise<void> {
    const { thread } = this;
    thread.run = { forwardedProps: options.forwardedProps, id: newId(), after: thread.transcript.messages.at(-1)?.id };
    thread.followUp = false;
    thread.progress();
    const transport = await this.transport();
    const fold = await this.inLine(transport, async () => {
      const transcript = historyOf(thread, this.options);
      const input = await fullInput(thread, transcript, this.offer());
      signal.throwIfAborted();
      return this.announced(input, signal, async () => {
        const stream = transport.run(input, { signal, transcript, regenerate });
        const onFirst = (): void => void (thread.run = { ...thread.run, started: true });
        const read = await readStream(thread, stream, { input, signal, onFirst });
        if (!read.started) throw new KitError('STREAM_INCOMPLETE', 'The agent sent an empty answer.');
        return read;
      });
    });
    this.conclude(fold, signal);
  }

  private async announced(input: RunAgentInput, signal: AbortSignal, read: () => Promise<Fold>): Promise<Fold> {
    const { runId } = input;
    this.thread.notify({ type: 'run-start', input });
    try {
      const fold = await read();
      const { result, usage, outcome } = fold.finished ?? {};
      const ending = fold.interrupts.length ? 'interrupt' : outcome?.type === 'cancelled' ? 'cancelled' : 'success';
      this.thread.notify({ type: 'run-end', runId, outcome: ending, result, usage });
      return fold;
    } catch (error) {
      this.thread.notify({ type: 'run-end', runId, outcome: signal.aborted ? 'cancelled' : 'error' });
      throw error;
    }
  }

  /** Opens the questions and starts the calls that a finished run leaves to the page. */
  private conclude({ finished, interrupts, calls }: Fold, signal: AbortSignal, replayed = false): void {
    const { thread } = this;
    const { outcome } = finished ?? {};
    signal.throwIfAborted();
    thread.run = undefined;
    thread.closeAnswered();
    thread.interrupts = interrupts;
    if (outcome?.type === 'cancelled') return thread.settle('Cancelled: the run was stopped.');
    const listed =
      outcome?.type === 'success' && Array.isArray(outcome.pendingToolCallIds) ? outcome.pendingToolCallIds : [];
    for (const id of listed.length ? listed : calls) {
      const call = thread.transcript.call(id);
      const tool = this.tools.get(call?.function.name ?? '');
      if (!call || call.metadata?.providerExecuted || thread.isAnswered(id) || thread.calls.has(id)) continue;
      // While the server waits, a call that is not the page's is the server's to finish.
      if (interrupts.some(({ toolCallId }) => toolCallId === id) || (interrupts.length && !tool)) thread.touchCall(id);
      else if (replayed && !(tool?.view && !tool.handler))
        thread.setPhase(id, tool?.needsApproval ? 'approval' : 'interrupted');
      else this.work(id, signal);
    }
  }

  private async catchUp(signal: AbortSignal): Promise<void> {
    const { thread } = this;
    const transport = await this.transport();
    const { messages } = thread.transcript;
    const { run } = thread;
    const input = { ...bareInput(thread, this.options), ...(run?.id && { runId: run.id }), resume: thread.answers };
    const from = messages.findLastIndex(({ id, role }) => role === 'user' || id === run?.after);
    const context = { signal, transcript: messages.slice(0, from + 1), regenerate: false };
    // The stored thread alone knows what the page added or took back, so only what it lacks is asked for.
    const resumes = !!(run && transport.resume);
    const stream = resumes
      ? transport.resume!(input, context)
      : (run || !messages.length) && transport.connect?.(input, context);
    const onFirst = (): void => {
      if (resumes) thread.rollBack();
      else thread.transcript.set([]);
      thread.run = { ...run, started: true };
      thread.state.share();
    };
    const fold = stream
      ? await this.inLine(transport, () => readStream(thread, stream, { input, signal, onFirst }))
      : undefined;
    const unsent = context.transcript.slice(messages.findLastIndex(({ id }) => thread.transcript.get(id)) + 1);
    if (fold?.started && !unsent.length) return this.conclude(fold, signal, !run);
    for (const message of unsent) thread.transcript.put(message);
    if (run) throw new KitError('RUN_INTERRUPTED', 'The answer was cut off when the page closed.');
  }
}
