import type { Interrupt, Message, ResumeEntry, ToolMessage } from '@ag-ui/core';
import type { KitError } from '../errors.js';
import { asText, newId, parseOr } from '../json/values.js';
import type { Fold, FoldTarget } from './fold.js';
import { SharedState } from './shared-state.js';
import { callsOf, Transcript } from './transcript.js';
import type { AgentOptions, CallPhase, Notice, Pending, QueuedMessage, Status, Subagent } from './types.js';

export type Outcome = { output: unknown; preliminary?: boolean } | { error: string; denied?: boolean };

/** All that belongs to one conversation. Work that ends after the user has left writes here, and so nowhere else. */
export class Thread implements FoldTarget {
  readonly transcript = new Transcript((id, appended) => this.notify({ type: 'messages', id, appended }));
  readonly state: SharedState;
  readonly subagents = new Map<string, Subagent>();
  status: Status = 'idle';
  error?: KitError;
  calls = new Map<string, CallPhase>();
  interrupts: Interrupt[] = [];
  answers: ResumeEntry[] = [];
  queue: QueuedMessage[] = [];
  followUp = false;
  run?: Pending['run'];
  /** The stream that is being read. */
  fold?: Fold;
  /** Calls that the user has approved and that have no result yet. */
  readonly approved = new Set<string>();
  /** Messages whose end never came. */
  readonly incomplete = new Set<string>();
  /** Messages whose bulk the server refused. */
  readonly oversized = new Set<string>();
  /** Set while older messages can be loaded. */
  cursor?: string;
  /** Writes the thread to its store now, if it has one. */
  save?: () => Promise<void>;

  constructor(
    public id: string,
    options: AgentOptions,
    readonly notify: (notice: Notice) => void,
  ) {
    this.state = new SharedState(
      () => options.stateKeys,
      () => notify({ type: 'state' }),
      this.warn,
    );
    if (options.state !== undefined) this.state.value = options.state;
  }

  readonly warn = (error: KitError): void => this.notify({ type: 'error', error, fatal: false });

  get pending(): Pending {
    const { interrupts, answers, queue, followUp, run } = this;
    return { calls: [...this.calls], interrupts, answers, queue, followUp, run };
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

  isAnswered(toolCallId: string, owner?: Message): boolean {
    const result = this.transcript.resultOf(toolCallId, owner);
    return !!result && !result.metadata?.preliminary;
  }

  /** Records a call's result. Throws if the output cannot be JSON. */
  answer(toolCallId: string, outcome: Outcome): void {
    const fields =
      'error' in outcome
        ? { content: outcome.error, error: outcome.error, ...(outcome.denied && { metadata: { denied: true } }) }
        : {
            content: asText(outcome.output),
            ...(outcome.preliminary && { metadata: { preliminary: true } }),
          };
    if (!('preliminary' in outcome && outcome.preliminary)) {
      this.calls.delete(toolCallId);
      this.approved.delete(toolCallId);
    }
    this.transcript.putResult({ id: newId(), role: 'tool', toolCallId, ...fields } as ToolMessage);
  }

  /** The server has had the answers. AG-UI has no event for a denial, so one is marked on the call's result here. */
  closeAnswered(): void {
    for (const { interruptId, status, payload } of this.answers) {
      const toolCallId = this.interrupts.find(({ id }) => id === interruptId)?.toolCallId;
      const denied = status === 'cancelled' || (payload as { approved?: unknown } | null)?.approved === false;
      if (!toolCallId || !denied || !this.transcript.call(toolCallId)) continue;
      const result = this.transcript.resultOf(toolCallId);
      if (result) this.transcript.put({ ...result, metadata: { ...result.metadata, denied: true } });
      else this.answer(toolCallId, { error: 'The user denied this call.', denied });
    }
    this.answers = [];
  }

  /** Closes every open question and call, so that the history is valid for whatever comes next. */
  settle(reason: string): void {
    // Answers that a run has carried are spent. Approvals that none has are withdrawn with the rest.
    if (this.run?.started) this.interrupts = [];
    const isKept = (id: string): boolean => this.interrupts.some((each) => each.id === id && !each.toolCallId);
    this.answers = this.answers.filter(({ interruptId }) => isKept(interruptId));
    const asked = new Set(this.openInterrupts.map(({ toolCallId }) => toolCallId));
    this.answers.push(...this.openInterrupts.map(({ id }) => ({ interruptId: id, status: 'cancelled' as const })));
    for (const message of this.transcript.messages) {
      for (const { id, function: called } of callsOf(message)) {
        if (this.isAnswered(id, message) || this.transcript.ownerOf(id)?.id !== message.id) continue;
        // Model providers refuse a history with broken arguments.
        if (parseOr(called.arguments, undefined) === undefined) {
          this.transcript.updateCall(id, (call) => ({ ...call, function: { ...called, arguments: '{}' } }));
        }
        this.answer(id, { error: reason, denied: asked.has(id) || this.calls.get(id) === 'approval' });
      }
    }
    this.calls.clear();
    this.followUp = false;
    this.run = undefined;
  }

  /** Takes back what a run that did not end well has added. The user's own messages stay. */
  rollBack(): void {
    const { messages } = this.transcript;
    const end = messages.findLastIndex(({ id, role }) => role === 'user' || id === this.run?.after) + 1;
    const kept = messages.slice(0, end);
    // An approved call that has its result is done. Sending its approval again would run it twice.
    for (const { id, toolCallId } of this.interrupts) {
      if (!toolCallId || !this.isAnswered(toolCallId) || !this.run?.started) continue;
      kept.push(this.transcript.resultOf(toolCallId)!);
      this.answers = this.answers.filter(({ interruptId }) => interruptId !== id);
      this.interrupts = this.interrupts.filter((each) => each.id !== id);
    }
    if (end < messages.length) this.transcript.set(kept);
    this.incomplete.clear();
  }

  /** Puts other messages in place, which voids all that was pending. */
  replace(messages: readonly Message[]): void {
    this.calls.clear();
    this.incomplete.clear();
    this.interrupts = [];
    this.answers = [];
    this.followUp = false;
    this.run = undefined;
    this.transcript.set(messages);
  }
}
