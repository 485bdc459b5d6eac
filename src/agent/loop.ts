import type { RunAgentInput } from '@ag-ui/core';
import { KitError, toKitError } from '../errors.js';
import { newId, plain } from '../json/values.js';
import { MAX_FOLLOW_UPS } from '../limits.js';
import { incomplete } from '../transport/clean.js';
import { transportFor } from '../transport/select.js';
import type { Redo, Transport } from '../transport/transport.js';
import { extension } from './chunks.js';
import type { AgentClient } from './client.js';
import { Fold } from './fold.js';
import { readStream } from './read-stream.js';
import { fullInput, historyOf } from './run-input.js';
import { anchorOf, type Thread } from './thread.js';
import { callsOf } from './transcript.js';
import type { QueuedMessage, RunEnding, RunOptions } from './types.js';

const UNANSWERED = 'Cancelled: the user sent a new message instead.';

/** What a turn does first, before any tool results and follow-up runs. */
type FirstMove = (signal: AbortSignal) => Promise<void>;

/** Drives one thread: a run, the page tools that it calls, and the runs that carry their results back. */
export class Loop {
  /** Set until the thread's stored messages are in place. */
  opening?: Promise<void>;
  /** The page tools that are running. */
  readonly working = new Set<Promise<void>>();
  private turn?: { controller: AbortController; done: Promise<void> };
  /** The end of the last request, for a server that takes one at a time. */
  private line: Promise<unknown> = Promise.resolve();

  constructor(
    readonly agent: AgentClient,
    readonly thread: Thread,
    private readonly open: (agent: AgentClient, threadId: string) => void,
    private readonly isNew: boolean,
  ) {}

  /** Loads the thread afresh, under another loop. */
  reopen(): void {
    this.open(this.agent, this.thread.id);
  }

  get busy(): boolean {
    return !!this.turn;
  }

  /** Whether the thread has no messages, and none are on their way from a store or the server. */
  get isBlank(): boolean {
    return !(this.thread.transcript.messages.length || this.turn || (this.opening && !this.isNew));
  }

  async transport(): Promise<Transport> {
    const { thread } = this;
    const { options } = thread;
    if (options.transport) return options.transport;
    if (!thread.transportCache || thread.transportCache.protocol !== options.protocol) {
      thread.transportCache = { transport: await transportFor(options), protocol: options.protocol };
    }
    return thread.transportCache.transport;
  }

  async enqueue(message: Omit<QueuedMessage, 'id'>): Promise<void> {
    const { thread, opening } = this;
    const id = newId();
    thread.queue = [...thread.queue, { ...plain(message), id }];
    if (this.turn ?? opening) thread.progress();
    if (opening) await opening;
    if (this === this.agent.loop) await this.sendQueued(id);
  }

  /** Goes idle after an abort, and on to the queue. */
  rest(): void {
    const { thread } = this;
    thread.setStatus('idle');
    if (thread.queue[0] && !this.opening) void this.sendQueued(thread.queue[0].id);
  }

  /** Sends what is queued: now, or after the turn that is under way. Settles when that has ended too. */
  private async sendQueued(id: string): Promise<void> {
    const isQueued = (): boolean => this.thread.queue.some((each) => each.id === id);
    if (!this.turn && isQueued()) void this.drive(this.runQueued);
    while (this.turn && isQueued()) await this.turn.done;
    await this.turn?.done;
  }

  /** Runs with the messages as they are. */
  start(run: RunOptions & { redo?: Redo }): Promise<void> {
    return this.drive((signal) => this.run(run, signal));
  }

  /** Goes on after a person has answered, or has approved the call `toolCallId`. */
  proceed(toolCallId?: string): Promise<void> {
    const first: FirstMove = async (signal) => {
      if (toolCallId) extension.value!.startCall(this, toolCallId, signal);
    };
    if (!this.turn) return this.drive(first);
    void first(this.turn.controller.signal);
    return this.turn.done;
  }

  /** Ends the turn here. With `tellServer`, also on a server whose runs outlive their connection. */
  abort(tellServer: boolean): void {
    const { turn } = this;
    const wasLive = this.thread.fold;
    this.thread.fold = undefined;
    this.working.clear();
    // Still busy meanwhile, so that a listener to the run's end queues what it sends.
    turn?.controller.abort();
    this.turn = undefined;
    if (!wasLive || !tellServer) return;
    const stopping = this.transport().then((transport) => transport.stop?.(this.thread.id));
    this.line = stopping.catch((error: unknown) => this.thread.warn(toKitError(error, 'STOP_FAILED')));
  }

  inLine<T>(transport: Transport, send: () => Promise<T>): Promise<T> {
    if (!transport.oneRunAtATime) return send();
    const result = this.line.then(send);
    this.line = result.catch(() => {});
    return result;
  }

  /** Plays a turn. Settles when it has ended, waits for a person, or is aborted. */
  drive(first: FirstMove): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const { thread } = this;
    let end!: () => void;
    const done = new Promise<void>((resolve) => signal.addEventListener('abort', (end = () => resolve())));
    this.turn = { controller, done };
    const finish = (error?: KitError): void => {
      if (signal.aborted) return;
      // A person answered in the moment between the turn's last check and now.
      if (!error && (this.working.size || (thread.followUp && !thread.waitsForPerson))) return play(async () => {});
      this.turn = undefined;
      if (error) thread.setStatus('error', error);
      else if (thread.waitsForPerson) thread.setStatus('waiting');
      else if (thread.queue.length) void this.drive(this.runQueued);
      else thread.setStatus('idle');
      end();
    };
    const play = (move: FirstMove): void =>
      void this.play(move, signal).then(
        () => finish(),
        (error: unknown) => finish(toKitError(error, 'RUN_FAILED')),
      );
    play(first);
    if (!signal.aborted) thread.setStatus('running');
    return done;
  }

  /** Opens the questions and starts the calls that a finished run leaves to the page. */
  conclude(fold: Fold, signal: AbortSignal, replayed = false): void {
    const { thread } = this;
    signal.throwIfAborted();
    thread.run = undefined;
    extension.value?.takeCalls(this, fold, signal, replayed);
    thread.answers = [];
    thread.interrupts = fold.interrupts;
    for (const { toolCallId } of fold.interrupts) thread.touchCall(toolCallId);
    if (fold.finished?.outcome?.type === 'cancelled') thread.settle('Cancelled: the run was stopped.');
  }

  /** Messages that waited together go out together. One with props of its own needs a run of its own. */
  private readonly runQueued: FirstMove = (signal) => {
    const { thread } = this;
    const end = thread.queue.findIndex(({ forwardedProps }) => forwardedProps) + 1 || thread.queue.length;
    const taken = thread.queue.slice(0, end);
    thread.queue = thread.queue.slice(end);
    thread.settle(UNANSWERED);
    for (const { id, content, metadata } of taken) {
      if (content) thread.transcript.put({ id, role: 'user', content, ...(metadata && { metadata }) });
    }
    return this.run(taken.at(-1)!, signal);
  };

  private async play(first: FirstMove, signal: AbortSignal): Promise<void> {
    const { thread } = this;
    const limit = thread.options.maxFollowUps ?? MAX_FOLLOW_UPS;
    await first(signal);
    for (let count = 0; ; count++) {
      while (this.working.size && !signal.aborted) await Promise.all(this.working);
      if (signal.aborted || thread.waitsForPerson || !thread.followUp) return;
      if (count >= limit) {
        const message = `The agent was stopped after ${limit} rounds of tool calls in a row (maxFollowUps).`;
        throw new KitError('TOO_MANY_FOLLOW_UPS', message);
      }
      await this.run({}, signal);
    }
  }

  private async run({ forwardedProps, redo }: RunOptions & { redo?: Redo }, signal: AbortSignal): Promise<void> {
    const { thread } = this;
    const runId = newId();
    signal.throwIfAborted();
    thread.run = { forwardedProps, redo, id: runId, after: anchorOf(thread.transcript.messages.at(-1)) };
    thread.followUp = false;
    thread.progress();
    if (
      !extension.value &&
      thread.transcript.messages.some((message) => message.role === 'tool' || callsOf(message).length)
    ) {
      // The page has set these messages itself, and may have left a call open.
      (await extension.load()).settleQuestions(thread, UNANSWERED);
    }
    if (thread.answering) await thread.save?.();
    const transport = await this.transport();
    const fold = new Fold(thread);
    await this.inLine(transport, async () => {
      const transcript = await historyOf(thread);
      const input = await fullInput(thread, transcript, this.agent);
      signal.throwIfAborted();
      await this.announced(fold, input, signal, async () => {
        const onFirst = (): void => void (thread.run = { ...thread.run, started: true });
        await readStream(fold, transport.run(input, { ...redo, signal, transcript }), { input, signal, onFirst });
        if (!fold.started) throw incomplete('The agent sent an empty answer');
      });
    });
    this.conclude(fold, signal);
  }

  /** Reports a run's start and end around `read`. A stop is reported at once, however long the stream takes to close. */
  private async announced(
    fold: Fold,
    input: RunAgentInput,
    signal: AbortSignal,
    read: () => Promise<void>,
  ): Promise<void> {
    const { thread } = this;
    let ending: RunEnding = 'error';
    const end = (): void => {
      const { result, usage } = fold.finished ?? {};
      thread.notify({
        type: 'run-end',
        runId: input.runId,
        outcome: signal.aborted ? 'cancelled' : ending,
        result,
        usage,
      });
    };
    signal.addEventListener('abort', end);
    try {
      thread.notify({ type: 'run-start', input });
      signal.throwIfAborted();
      await read();
      ending = fold.interrupts.length
        ? 'interrupt'
        : fold.finished?.outcome?.type === 'cancelled'
          ? 'cancelled'
          : 'success';
    } finally {
      signal.removeEventListener('abort', end);
      if (!signal.aborted) end();
    }
  }
}
