import type { Message } from '@ag-ui/core';
import { KitError, toKitError } from '../../errors.js';
import { equal, newId, plain } from '../../json/values.js';
import { BULKY_CHARACTERS } from '../../limits.js';
import { throttle } from '../../throttle.js';
import type { Loop } from '../loop.js';
import type { Thread } from '../thread.js';
import type { Notice, Pending, ThreadChange } from '../types.js';
import { DELETED } from './browser-store.js';
import { lighterForms } from './lighten.js';
import { claim } from './other-tabs.js';
import { pendingOf } from './pending.js';
import { inTime, type Store } from './store.js';
import { type Note, noteOf, wordsOf } from './unsaved.js';

/** How often a stream, or a state that keeps changing, is written. */
const SAVE_EVERY_MS = 1000;

/** Writers with changes that wait. Only they are held here, so a discarded client can be collected. */
const behind = new Set<Writer>();
/** Writers whose write is under way, with the revision that it will leave. */
const underWay = new Map<Writer, string | undefined>();
const onPageHide = (): void => new Set([...behind, ...underWay.keys()]).forEach((writer) => writer.close());
const onHidden = (): void => behind.forEach((writer) => void writer.save());

const isFull = (error: unknown): boolean => (error as Error | undefined)?.name === 'QuotaExceededError';
/** A value that is nested too deeply to be copied is too large as well. */
const isTooLarge = (error: unknown): boolean => isFull(error) || error instanceof RangeError;

function notStored(cause: unknown): KitError {
  if (!isFull(cause)) return toKitError(cause, 'STORAGE_FAILED', 'The conversation could not be stored: ');
  const message =
    "The browser's storage is full, so new messages will be gone after a reload. Delete old conversations, or start a new one.";
  return new KitError('STORAGE_FAILED', message, { cause });
}

const tooLarge = (what: string, cause: unknown): KitError =>
  new KitError(
    'STORAGE_FAILED',
    `${what} is too large for the browser's storage quota, so at most ${BULKY_CHARACTERS.toLocaleString('en')} characters of it will be there after a reload. Delete old conversations to make room.`,
    { cause },
  );

/** Saves a thread as it changes, one write at a time. A failure is reported once, and later writes make it good. */
export class Writer {
  /** The messages, state and questions as the store has them. */
  private readonly stored = new Map<string, Message>();
  /** What is stored in place of each message that did not fit. */
  private readonly standIns = new WeakMap<Message, Message | undefined>();
  private readonly reportedTooLarge = new Set<string>();
  private state: unknown;
  /** Differs from `state` if that did not fit. */
  private storedState: unknown;
  private pending: Pending;
  private reordered = false;
  private failing = false;
  private writing = Promise.resolve();
  private waiting = false;
  /** What the user has sent or edited since the last write. */
  private newWords?: object;
  private takeBackNote?: () => void;
  /** Set while the store refuses the thread as one that was deleted. */
  private isDeleted = false;
  /** Set from this tab's first run of a turn until the turn's end is stored. */
  private release?: () => void;
  private readonly thread: Thread;
  private readonly throttled = throttle(() => void this.save(), SAVE_EVERY_MS);

  constructor(
    private readonly loop: Loop,
    private readonly store: Store,
    private revision: string | undefined,
    /** Called in place of a write that answers a question which another tab has answered. */
    private readonly onStale: (unsaved: Message[]) => void,
  ) {
    const thread = (this.thread = loop.thread);
    this.state = this.storedState = thread.state;
    this.pending = pendingOf(thread);
    thread.save = () => this.save();
    thread.onNotice = (notice) => this.take(notice);
    globalThis.document?.addEventListener('visibilitychange', onHidden);
    globalThis.addEventListener?.('pagehide', onPageHide);
  }

  /** Notes messages that came from the store. */
  loaded(messages: Message[]): void {
    for (const message of messages) this.stored.set(message.id, message);
  }

  save(): Promise<void> {
    if (!this.waiting) this.writing = this.writing.then(() => this.write()).then(() => this.releaseIfDone());
    this.waiting = true;
    return this.writing;
  }

  /** The page is closing, and may not live to see a write through. */
  close(): void {
    // The write that is under way may be the one that removes messages.
    this.reordered = true;
    this.leaveNote((note) => note);
    void this.save();
  }

  /** What the user sends is noted at once, since a tab can end without a chance to write. */
  private noteWords(): void {
    const sent = this.findNewWords();
    if (!sent || sent === this.newWords) return;
    this.newWords = sent;
    // Such a note removes nothing, so an edit would come back above the answers to its old wording.
    if (!this.stored.has(sent.id)) this.leaveNote(wordsOf);
  }

  /** A message that only leaves the queue, or that the server sends back, is not new. */
  private findNewWords(): { id: string } | undefined {
    const { queue, transcript, fold } = this.thread;
    const last = transcript.messages.at(-1);
    const sent = queue.at(-1) ?? (!fold && last?.role === 'user' ? last : undefined);
    if (!sent || this.pending.queue.some(({ id }) => id === sent.id)) return undefined;
    return equal(sent.content, this.stored.get(sent.id)?.content) ? undefined : sent;
  }

  private leaveNote(partOf: (note: Note) => Note): void {
    const { id, save } = this.thread;
    const change = save && this.store.leaveNote && !this.isDeleted && this.nextChange();
    if (!change) return;
    const revisions = [this.revision, underWay.get(this)].map((each) => each ?? '');
    const takeBack = this.store.leaveNote!(partOf(noteOf(id, change, revisions)));
    if (!takeBack) return;
    this.takeBackNote?.();
    this.takeBackNote = takeBack;
  }

  private releaseIfDone(): void {
    if (this.loop.busy || this.waiting) return;
    this.release?.();
    this.release = undefined;
  }

  private take(notice: Notice): void {
    const { type } = notice;
    const isAtWork = type === 'run-start' ? !notice.side : this.thread.approved.size > 0 && this.loop.busy;
    if (isAtWork) this.release ??= claim(this.thread);
    if (type !== 'messages' && type !== 'state' && type !== 'status') return;
    this.reordered ||= type === 'messages' && !notice.id;
    behind.add(this);
    // A new message, and whatever a person does to the conversation, is stored at once.
    const isPaced = type === 'state' || (type === 'messages' && this.thread.fold && !notice.appended);
    if (isPaced) return this.throttled.request();
    this.noteWords();
    this.throttled.flush();
  }

  /** The messages as the store is to have them. */
  private messages(): Message[] {
    const { standIns } = this;
    return this.thread.transcript.messages.flatMap((each) => (standIns.has(each) ? (standIns.get(each) ?? []) : each));
  }

  private changed(messages = this.messages()): Message[] {
    return messages.filter((message) => message !== this.stored.get(message.id));
  }

  private nextChange(): ThreadChange | undefined {
    const { thread, stored } = this;
    const { transcript, state, answering } = thread;
    const messages = this.messages();
    const changed = this.changed(messages);
    const removed = this.reordered && !thread.replaying ? [...stored.keys()].filter((id) => !transcript.get(id)) : [];
    const pending = pendingOf(thread);
    const touched = {
      order: removed.length > 0 || changed.some(({ id }) => !stored.has(id)),
      state: state !== this.state,
      pending: answering || !equal(pending, this.pending),
    };
    const isEmpty = !transcript.messages.length && !stored.size;
    if (isEmpty || !(changed.length || Object.values(touched).includes(true))) return undefined;
    pending.revision = touched.pending ? newId() : this.revision;
    // A write that failed may have been made all the same, so the stored revision is not known.
    const answers = answering && !this.failing ? this.revision : undefined;
    return { messages, changed, removed, state: touched.state ? state : this.storedState, pending, touched, answers };
  }

  /** Stores a change or, so that it does not block all that follow, as much of it as fits. Gives what was stored. */
  private async saveWhatFits(whole: ThreadChange): Promise<ThreadChange | 'stale'> {
    const { id, options, transcript } = this.thread;
    const { messages } = transcript;
    const firstState = plain(options.state) ?? {};
    const lighter = lighterForms(whole, { messages: this.stored, state: this.storedState, firstState });
    // A deleted thread comes back, whole, only if the user goes on with it.
    const mayCreate = !this.stored.size || this.newWords || whole.answers;
    const method = mayCreate || !this.store.leaveNote ? 'save' : 'update';
    let refusal: unknown;
    for (let change: ThreadChange | void = whole; change; change = lighter.next().value) {
      try {
        const outcome = await inTime(this.store[method]!(id, change));
        if (outcome === 'stale') return outcome;
        this.isDeleted = outcome === DELETED;
      } catch (error) {
        if (!isTooLarge(error)) throw error;
        refusal = error;
        continue;
      }
      if (change !== whole) this.noteCuts(messages, whole, change, refusal);
      return change;
    }
    throw refusal;
  }

  /** Remembers what stands in for each of `messages`, and reports each thing that was cut once. */
  private noteCuts(messages: Message[], whole: ThreadChange, saved: ThreadChange, cause: unknown): void {
    const savedById = new Map(saved.messages.map((message) => [message.id, message]));
    const cut = messages.filter((message) => savedById.get(message.id) !== message);
    for (const message of cut) this.standIns.set(message, savedById.get(message.id));
    const parts = new Map(cut.map(({ id }) => [`message ${id}`, 'A message']));
    if (saved.state !== whole.state) parts.set('state', "The agent's state");
    else if (saved.pending !== whole.pending) parts.set('state', 'An open question, run or queued message');
    const [, what] = [...parts].find(([key]) => !this.reportedTooLarge.has(key)) ?? [];
    if (what) this.thread.warn(tooLarge(what, cause));
    for (const key of parts.keys()) this.reportedTooLarge.add(key);
  }

  private async write(): Promise<void> {
    const { thread, stored } = this;
    this.waiting = false;
    behind.delete(this);
    const change = thread.save && this.nextChange();
    if (!change) return this.dropNote();
    const { state } = thread;
    const { newWords } = this;
    this.reordered &&= thread.replaying;
    underWay.set(this, change.pending.revision);
    try {
      const saved = await this.saveWhatFits(change);
      if (saved === 'stale') {
        thread.save = undefined;
        // The user's words are sent again.
        this.takeBackNote?.();
        return this.onStale(this.changed().filter(({ id }) => !stored.has(id)));
      }
      this.loaded(saved.changed);
      for (const id of saved.removed) stored.delete(id);
      this.storedState = saved.state;
    } catch (error) {
      if (!this.failing) thread.warn(notStored(error));
      this.failing = this.reordered = true;
      return;
    } finally {
      underWay.delete(this);
      // A write that waits may hold a later answer.
      thread.answering &&= this.waiting;
    }
    const { revision, ...pending } = change.pending;
    this.state = state;
    this.pending = pending;
    this.revision = revision;
    this.failing = false;
    if (this.newWords === newWords) this.newWords = undefined;
    this.dropNote();
    thread.notify({ type: 'stored' });
  }

  /** The page has lived to store all that its note holds. */
  private dropNote(): void {
    if (this.waiting) return;
    this.takeBackNote?.();
    this.takeBackNote = undefined;
  }
}
