import type { Message } from '@ag-ui/core';
import { KitError, toKitError } from '../../errors.js';
import { equal, newId } from '../../json/values.js';
import { throttle } from '../../throttle.js';
import type { Loop } from '../loop.js';
import type { Thread } from '../thread.js';
import type { Notice, Pending, ThreadChange } from '../types.js';
import { claim } from './other-tabs.js';
import { pendingOf } from './pending.js';
import { bulkyOf, isBulky, shortened } from './stand-in.js';
import { inTime, type Store } from './store.js';
import { noteOf } from './unsaved.js';

/** How often a stream, or a state that keeps changing, is written. */
const SAVE_EVERY_MS = 1000;

/** Writers with changes that wait. Only they are held here, so a discarded client can be collected. */
const behind = new Set<Writer>();
/** Writers whose write is under way, with the revision that it will leave. */
const underWay = new Map<Writer, string | undefined>();
const onPageHide = (): void => new Set([...behind, ...underWay.keys()]).forEach((writer) => writer.saveInHaste());
const onHidden = (): void => behind.forEach((writer) => void writer.save());

const isFull = (error: unknown): boolean => (error as Error | undefined)?.name === 'QuotaExceededError';

function notStored(cause: unknown): KitError {
  if (!isFull(cause)) return toKitError(cause, 'STORAGE_FAILED', 'The conversation could not be stored: ');
  const message =
    "The browser's storage is full, so new messages will be gone after a reload. Delete old conversations, or start a new one.";
  return new KitError('STORAGE_FAILED', message, { cause });
}

const TOO_LARGE =
  "A message is too large for the browser's storage, so its files or its end will be gone after a reload. Delete old conversations to make room.";

/** Saves a thread as it changes, one write at a time. A failure is reported once, and later writes make it good. */
export class Writer {
  /** The messages, state and questions as the store has them. */
  private readonly stored = new Map<string, Message>();
  /** What is stored in place of each message that did not fit. */
  private readonly standIns = new WeakMap<Message, Message>();
  private readonly reportedTooLarge = new Set<string>();
  private state: unknown;
  private pending: Pending;
  private reordered = false;
  private failing = false;
  private writing = Promise.resolve();
  private waiting = false;
  private hasLeftNote = false;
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
    this.state = thread.state;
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

  /** The page is closing, and only what is handed over at once will be written. */
  saveInHaste(): void {
    const { id, state, save } = this.thread;
    const grown = this.changed().filter((message) => this.stored.has(message.id));
    const newState = state === this.state ? undefined : state;
    const change = save && this.nextChange();
    if (change) {
      const revisions = [this.revision, underWay.get(this)].map((each) => each ?? '');
      this.store.leaveNote?.(id, noteOf(id, change, revisions));
      this.hasLeftNote = true;
    }
    if (save && this.stored.size) this.store.saveInHaste?.(id, grown, newState).catch(() => {});
    void this.save();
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
    if (isPaced) this.throttled.request();
    else this.throttled.flush();
  }

  private changed(): Message[] {
    const { stored, standIns } = this;
    return this.thread.transcript.messages.filter((message) => {
      const known = stored.get(message.id);
      return !known || (known !== message && known !== standIns.get(message));
    });
  }

  private nextChange(): ThreadChange | undefined {
    const { thread, stored } = this;
    const { transcript, state, answering } = thread;
    const changed = this.changed();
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
    const messages = transcript.messages.map((message) => this.standIns.get(message) ?? message);
    return {
      messages,
      changed: changed.map((message) => this.standIns.get(message) ?? message),
      removed,
      state,
      pending,
      touched,
      answers,
    };
  }

  /** Stores a change. While that does not fit, its bulky messages give way, so that they do not block all that follow. */
  private async saveWhatFits(change: ThreadChange, bulky?: Message[]): Promise<ThreadChange | 'stale'> {
    try {
      return (await inTime(this.store.save!(this.thread.id, change))) === 'stale' ? 'stale' : change;
    } catch (error) {
      const [largest, ...others] = isFull(error) ? (bulky ?? bulkyOf(change.changed)) : [];
      if (!largest) throw error;
      // What is stored already of a message that has grown is never cut down.
      const known = this.stored.get(largest.id);
      const standIn = known && isBulky(known) ? known : shortened(largest);
      const swap = (message: Message): Message => (message === largest ? standIn : message);
      const smaller = { ...change, messages: change.messages.map(swap), changed: change.changed.map(swap) };
      const saved = await this.saveWhatFits(smaller, others);
      if (saved === 'stale') return saved;
      this.standIns.set(largest, standIn);
      if (!this.reportedTooLarge.has(largest.id))
        this.thread.warn(new KitError('STORAGE_FAILED', TOO_LARGE, { cause: error }));
      this.reportedTooLarge.add(largest.id);
      return saved;
    }
  }

  private async write(): Promise<void> {
    const { thread, stored } = this;
    this.waiting = false;
    behind.delete(this);
    const change = thread.save && this.nextChange();
    if (!change) return this.takeBackNote();
    this.reordered &&= thread.replaying;
    underWay.set(this, change.pending.revision);
    try {
      const saved = await this.saveWhatFits(change);
      if (saved === 'stale') {
        thread.save = undefined;
        return this.onStale(this.changed().filter(({ id }) => !stored.has(id)));
      }
      this.loaded(saved.changed);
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
    for (const id of change.removed) stored.delete(id);
    this.state = change.state;
    this.pending = pending;
    this.revision = revision;
    this.failing = false;
    this.takeBackNote();
    thread.notify({ type: 'stored' });
  }

  /** The page has lived to store all that its note holds. */
  private takeBackNote(): void {
    if (!this.hasLeftNote || this.waiting) return;
    this.hasLeftNote = false;
    this.store.leaveNote?.(this.thread.id);
  }
}
