import type { Interrupt, Message, ResumeEntry } from '@ag-ui/core';
import type { KitError } from '../errors.js';
import { plain } from '../json/values.js';
import type { Transport } from '../transport/transport.js';
import { extension } from './chunks.js';
import type { Fold } from './fold.js';
import { Transcript } from './transcript.js';
import type { AgentOptions, CallPhase, Notice, Pending, QueuedMessage, Status, Subagent } from './types.js';

/** Names a message for `run.after`. A snapshot may give a result a new id, so it goes by its call. */
export const anchorOf = (message: Message | undefined): string | undefined =>
  message?.role === 'tool' ? `result of ${message.toolCallId}` : message?.id;

/** All that belongs to one conversation. Work that ends after the user has left writes here, and so nowhere else. */
export class Thread {
  readonly transcript = new Transcript((id, appended) => this.notify({ type: 'messages', id, appended }));
  state: unknown;
  /** The state as the agent last knew it. */
  remoteState: unknown = {};
  readonly subagents = new Map<string, Subagent>();
  status: Status = 'idle';
  error?: KitError;
  calls = new Map<string, CallPhase>();
  interrupts: Interrupt[] = [];
  answers: ResumeEntry[] = [];
  queue: QueuedMessage[] = [];
  followUp = false;
  run?: Pending['run'];
  /** It stays while the user is in another thread, since it may know of a run that has to be stopped. */
  transportCache?: { protocol: unknown; transport: Transport };
  /** The stream that is being read. */
  fold?: Fold;
  /** Calls that the user has approved and that have no result yet. */
  readonly approved = new Set<string>();
  /** Messages and calls that a failed run left unfinished. */
  readonly incomplete = new Set<string>();
  /** Messages whose bulk the server refused. */
  readonly oversized = new Set<string>();
  /** Set while older messages can be loaded. */
  cursor?: string;
  /** Writes the thread to its store now, if it has one. */
  save?: () => Promise<void>;
  /** Tells the store's writer of changes, also after the user has left. */
  onNotice?: (notice: Notice) => void;
  /** Set from a person's answer until the store has confirmed that no other tab gave one first. */
  answering = false;
  /** Set while the transcript is rebuilt from the server's copy, and so lacks messages that have not gone. */
  replaying = false;

  constructor(
    public id: string,
    readonly options: AgentOptions,
    /** Hears of changes while this is its open thread. */
    private readonly client?: { thread: Thread; notify(notice: Notice): void },
  ) {
    this.state = plain(options.state) ?? {};
  }

  notify(notice: Notice): void {
    this.onNotice?.(notice);
    if (this.client?.thread === this) this.client.notify(notice);
  }

  readonly warn = (error: KitError): void => this.notify({ type: 'error', error, fatal: false });

  setState(state: unknown): void {
    if (state === this.state) return;
    this.state = state;
    this.notify({ type: 'state' });
  }

  get openInterrupts(): Interrupt[] {
    return this.interrupts.filter(({ id }) => !this.answers.some(({ interruptId }) => interruptId === id));
  }

  get waitsForPerson(): boolean {
    return this.openInterrupts.length > 0 || [...this.calls.values()].some((phase) => phase !== 'running');
  }

  progress(messageId?: string): void {
    this.notify(messageId ? { type: 'messages', id: messageId } : { type: 'status' });
  }

  setStatus(status: Status, error?: KitError): void {
    this.status = status;
    this.error = error;
    this.progress();
    if (error) this.notify({ type: 'error', error, fatal: true });
  }

  touchCall(toolCallId = ''): void {
    this.progress(this.transcript.ownerOf(toolCallId)?.id);
  }

  setPhase(toolCallId: string, phase: CallPhase): void {
    this.calls.set(toolCallId, phase);
    this.touchCall(toolCallId);
  }

  /** Closes every open question and call, so that the history is valid for whatever comes next. */
  settle(reason: string): void {
    extension.value?.settleQuestions(this, reason);
    this.followUp = false;
    this.run = undefined;
  }

  /** The messages that the unfinished run started from. The user's own are always among them. */
  get beforeRun(): Message[] {
    const { messages } = this.transcript;
    const isLast = (message: Message): boolean => message.role === 'user' || anchorOf(message) === this.run?.after;
    return messages.slice(0, messages.findLastIndex(isLast) + 1);
  }

  /** Takes back what a run that did not end well has added. */
  rollBack(): void {
    if (extension.value) extension.value.rollBackWithCalls(this);
    else this.transcript.set(this.beforeRun);
    this.incomplete.clear();
  }

  /** Puts other messages in place, which voids all that was pending. */
  replace(messages: readonly Message[]): void {
    this.calls.clear();
    this.approved.clear();
    this.incomplete.clear();
    this.interrupts = [];
    this.answers = [];
    this.followUp = false;
    this.run = undefined;
    extension.value?.keepSubagentsOf(this, messages);
    this.transcript.set(messages);
  }
}
