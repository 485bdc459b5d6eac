// A closing page aborts the IndexedDB writes that are under way. Local storage is written at once and outlives the tab,
// so the page leaves a note there of what may be lost, and the next page to open a thread stores it.
import type { Message } from '@ag-ui/core';
import { newId } from '../../json/values.js';
import { SCARCE_CHARACTERS } from '../../limits.js';
import type { ThreadChange } from '../types.js';
import { NAME } from './records.js';
import { shortMessage } from './stand-in.js';

export interface Note {
  threadId: string;
  /** A message that the store has already is only its id. */
  messages: (Message | string)[];
  change: Pick<ThreadChange, 'removed' | 'state' | 'pending' | 'touched'>;
  /** The revisions that this tab may have stored: its last, and that of a write under way. */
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

/** A note with only what the user has sent, whose queued messages follow the others. */
export function wordsOf({ messages, change, ...note }: Note): Note {
  const queued = change.pending.queue.flatMap(({ id, content, metadata }) =>
    content ? ({ id, role: 'user', content, metadata } as Message) : [],
  );
  return {
    ...note,
    messages: [...messages.filter((each) => typeof each === 'string' || each.role === 'user'), ...queued],
    change: {
      removed: [],
      state: undefined,
      pending: { calls: [], interrupts: [], answers: [], queue: [], followUp: false },
      touched: { order: true, state: false, pending: false },
    },
  };
}

/** Ever smaller forms of a note, for a storage that is short of room. */
function formsOf(note: Note): Note[] {
  const words = wordsOf(note);
  const messages = words.messages.map((each) =>
    typeof each === 'string' ? each : shortMessage(each, SCARCE_CHARACTERS)!,
  );
  return [note, words, { ...words, messages }];
}

/** What a note changes in the thread as it is stored now. Gives nothing if that has been deleted since. */
export function changeOf(note: Note, stored?: { revision?: string }): ThreadChange | undefined {
  // If another tab has gone on with the thread, its version wins, and only what the user sent here is added.
  const { messages, change } = !stored || note.revisions.includes(stored.revision ?? '') ? note : wordsOf(note);
  const changed = messages.filter((each) => typeof each !== 'string');
  if (!stored && (note.revisions[0] || changed.length < messages.length)) return undefined;
  return {
    ...change,
    messages: messages.map((each) => (typeof each === 'string' ? ({ id: each } as Message) : each)),
    changed,
  };
}

export interface Notes {
  /** Gives a function that takes the note back, unless the storage is full or blocked. */
  leave(prefix: string, note: Note): (() => void) | undefined;
  /** Hands each note to `store`, oldest first. One that cannot be stored waits for the next time. */
  take(prefix: string, store: (note: Note) => Promise<unknown>): Promise<void>;
  remove(prefix: string): void;
}

/** Gives nothing if local storage is blocked or full, or what it holds is damaged. None may stop the chat. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const keysAt = (prefix: string): string[] =>
  attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(NAME + prefix))) ?? [];

export const localNotes: Notes = {
  leave(prefix, note) {
    // Several tabs may close on one thread.
    const key = `${NAME}${prefix}${Date.now()} ${newId()}`;
    const fits = (form: Note): unknown => attempt(() => (localStorage.setItem(key, JSON.stringify(form)), true));
    return formsOf(note).some(fits) ? () => localStorage.removeItem(key) : undefined;
  },
  async take(prefix, store) {
    const timeOf = (key: string): number => parseInt(key.slice(key.lastIndexOf(',') + 1));
    for (const key of keysAt(prefix).sort((a, b) => timeOf(a) - timeOf(b))) {
      const forms = attempt(() => formsOf(JSON.parse(localStorage.getItem(key)!) as Note));
      let isDone = !forms;
      for (const form of forms ?? [])
        isDone ||= await store(form).then(
          () => true,
          () => false,
        );
      if (isDone) localStorage.removeItem(key);
    }
  },
  remove: (prefix) => keysAt(prefix).forEach((key) => localStorage.removeItem(key)),
};
