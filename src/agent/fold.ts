import type { Interrupt, Message, RunFinishedEvent } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { asText } from '../json/values.js';
import { cleanMessages, malformed, requireStrings, takenByUser, withoutNulls } from '../transport/clean.js';
import type { AgentEvent, EventOf } from '../transport/transport.js';
import { extension } from './chunks.js';
import type { Thread } from './thread.js';
import { attributed, withMetadata } from './transcript.js';

const PLAIN = /^(RUN_|TEXT_MESSAGE_(START|CONTENT|END))/;

/** Applies the events of one stream, which may hold several runs, to a thread. */
export class Fold {
  readonly openMessages = new Set<string>();
  readonly openCalls = new Set<string>();
  /** Known calls that have started again. Their arguments stay until new ones come. */
  readonly restartedCalls = new Set<string>();
  /** The calls that the latest run made. */
  readonly calls = new Set<string>();
  readonly steps: string[] = [];
  started = false;
  live = false;
  finished?: Pick<RunFinishedEvent, 'result' | 'usage' | 'outcome'>;
  error?: KitError;
  interrupts: Interrupt[] = [];
  /** Applies what was held back while the events of one network piece were taken. */
  afterBatch?: () => void;
  /** Puts back what the user would lose if the stream failed. */
  afterFailure?: () => void;
  private extended?: (event: AgentEvent) => void;

  constructor(readonly thread: Thread) {}

  /** Gives a promise if the event cannot be applied until more code has loaded. */
  prepare(event: AgentEvent): Promise<unknown> | undefined {
    if (extension.value) return extension.value.prepare(event);
    const asks = event.type === 'RUN_FINISHED' && event.outcome?.type === 'interrupt';
    return PLAIN.test(event.type) && !asks ? undefined : extension.load().then(() => this.prepare(event));
  }

  readonly apply = (event: AgentEvent): void => {
    this.extended ??= extension.value?.extendFold(this);
    if (this.extended) this.extended(withoutNulls(event));
    else this.takePlain(withoutNulls(event));
  };

  requireLive({ type }: AgentEvent): void {
    if (!this.live) throw malformed(`${type} came outside a run`);
  }

  /** Takes the events of runs, text and reasoning. */
  takePlain(event: AgentEvent): void {
    const { thread } = this;
    switch (event.type) {
      case 'TEXT_MESSAGE_CONTENT':
      case 'REASONING_MESSAGE_CONTENT': {
        const { type, messageId } = event;
        const message = thread.transcript.get(messageId);
        requireStrings(event, 'delta');
        if (!this.openMessages.has(messageId)) {
          if (message?.role === 'user') return;
          throw malformed(`${type} came before the start of "${asText(messageId)}"`);
        }
        if (!message || typeof message.content === 'object') return;
        const content = (message.content ?? '') + event.delta;
        return thread.transcript.put(withMetadata({ ...message, content } as Message, event));
      }
      case 'TEXT_MESSAGE_START':
      case 'REASONING_MESSAGE_START':
        return this.startMessage(event as EventOf<'TEXT_MESSAGE_START'>);
      case 'TEXT_MESSAGE_END':
      case 'REASONING_MESSAGE_END':
        this.openMessages.delete(event.messageId);
        thread.transcript.annotate(event.messageId, event);
        return thread.progress(event.messageId);
      case 'RUN_STARTED':
        return this.startRun(event);
      case 'RUN_FINISHED':
        this.requireLive(event);
        this.live = false;
        this.finished = event;
        return this.closeItems();
      case 'RUN_ERROR':
        this.live = false;
        this.finished = { usage: event.usage };
        this.error = new KitError(asText(event.code) || 'RUN_ERROR', asText(event.message) || 'The agent failed.');
    }
  }

  /** Servers often leave items open. Their run has ended well, so they are whole. */
  private closeItems(): void {
    const messages = [...this.openMessages];
    const calls = [...this.openCalls];
    this.openMessages.clear();
    this.openCalls.clear();
    for (const id of messages) this.thread.progress(id);
    for (const id of calls) this.thread.touchCall(id);
  }

  private startRun({ input }: EventOf<'RUN_STARTED'>): void {
    const { transcript } = this.thread;
    if (this.live) throw malformed('a run started inside another');
    this.live = this.started = true;
    this.finished = this.error = undefined;
    this.interrupts = [];
    this.calls.clear();
    this.closeItems();
    for (const message of cleanMessages(Array.isArray(input?.messages) ? input.messages : [])) {
      if (transcript.get(message.id)) continue;
      if (message.role === 'tool') transcript.putResult(message);
      else transcript.put(message);
    }
  }

  private startMessage(event: EventOf<'TEXT_MESSAGE_START'>): void {
    const { transcript } = this.thread;
    const { messageId: id, name } = event;
    this.requireLive(event);
    requireStrings(event, 'messageId');
    const speaker = /^(user|system|developer)$/.test(asText(event.role)) ? event.role : 'assistant';
    const role = event.type === 'TEXT_MESSAGE_START' ? speaker : 'reasoning';
    const known = transcript.get(id);
    if (known?.role === 'user') {
      // Some servers echo the question. Its text is known, and is not added to.
      if (role === 'user') return;
      throw takenByUser(event);
    }
    this.openMessages.add(id);
    const message = known ?? attributed({ id, role, content: '', ...(name && { name: asText(name) }) }, event);
    transcript.put(withMetadata(message, event));
  }
}
