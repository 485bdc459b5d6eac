// A closing page aborts the IndexedDB writes that are under way. Session storage is written at once, so the page leaves
// a note there of what may be lost, and the next page in the tab stores it.
import type { Message } from '@ag-ui/core';
import type { ThreadChange } from '../types.js';
import { inSessionStorage } from './records.js';

export interface Note {
  threadId: string;
  /** A message that the store has already is only its id. */
  messages: (Message | string)[];
  change: Pick<ThreadChange, 'removed' | 'state' | 'pending' | 'touched'>;
  /** The revisions that this tab may have stored. */
  revisions: string[];
}

export function noteOf(threadId: string, whole: ThreadChange, revisions: Note['revisions']): Note {
  const { removed, state, pending, touched } = whole;
  const changed = new Set(whole.changed);
  const messages = whole.messages.map((message) => (changed.has(message) ? message : message.id));
  const keepsState = touched.state || changed.size === messages.length;
  // The write that was under way may have been made, so the questions are written even if they look unchanged.
  const change = { removed, pending, state: keepsState ? state : undefined, touched: { ...touched, pending: true } };
  return { threadId, messages, change, revisions };
}

/** What a note changes in the thread as it is stored now. Gives nothing if that has been deleted since. */
export function changeOf(note: Note, stored?: { revision?: string }): ThreadChange | undefined {
  const changed = note.messages.filter((each) => typeof each !== 'string');
  if (!stored && changed.length < note.messages.length) return undefined;
  const messages = note.messages.map((each) => (typeof each === 'string' ? ({ id: each } as Message) : each));
  if (!stored || note.revisions.includes(stored.revision ?? '')) return { ...note.change, messages, changed };
  // Another tab has gone on with the thread. Its version wins, and only what the user typed here is added.
  const typed = changed.filter(({ role }) => role === 'user');
  const touched = { order: true, state: false, pending: false };
  return { ...note.change, messages, changed: typed, removed: [], touched };
}

/** Leaves a note, or with none takes it away. A full or blocked storage leaves things as they are. */
export const setNote = (key: string, note?: Note): Promise<unknown> =>
  inSessionStorage((records) => records.set(key, note)).catch(() => {});

/** Hands each note to `store`. One that is damaged or cannot be stored must not keep the history from loading. */
export const takeNotes = (prefix: string, store: (note: Note) => Promise<unknown>): Promise<unknown> =>
  inSessionStorage(async (records) => {
    for (const key of await records.keys(prefix)) {
      await store((await records.get(key)) as Note).finally(() => setNote(key));
    }
  }).catch(() => {});
