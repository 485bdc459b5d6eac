import type { Message } from '@ag-ui/core';
import { asText, equal, isObject } from '../../json/values.js';
import { cleanMessages } from '../../transport/clean.js';
import { shownText } from '../transcript.js';
import type { Pending, ThreadChange, ThreadStore } from '../types.js';
import { isPending } from './pending.js';
import { type Records, storedByNewer, type Transact } from './records.js';
import { changeOf, type Note, type Notes } from './unsaved.js';

const FORMAT_VERSION = 1;
const TITLE_CHARACTERS = 80;
/** The order is kept twice, since nothing else says which message follows which. */
const ORDER_RECORDS = ['order', 'spare-order'];
/** What `update` gives in place of bringing back a thread. */
export const DELETED = Symbol();

/** A thread's own record. Its state, its order and each message are records too, so a save costs what has changed. */
interface Head {
  version: number;
  id: string;
  title: string;
  updatedAt: number;
  pending?: Pending;
}

interface Order {
  ids: string[];
  /** What each of the order's records holds. */
  copies: unknown[];
  isLost?: boolean;
}

export interface BrowserStore extends Required<ThreadStore> {
  /** Saves a change, unless its thread has been deleted. */
  update(threadId: string, change: ThreadChange): Promise<unknown>;
  /** Leaves a later page what may not get written. Gives a function that takes it back. */
  leaveNote(note: Note): (() => void) | undefined;
  /** Stores what closed pages have left. */
  recover(): Promise<void>;
  /** Makes a damaged thread whole with what can be read of it. */
  mend(threadId: string): Promise<void>;
}

const isHead = (record: unknown): record is Head => isObject(record) && typeof record.id === 'string';
const isOrder = (record: unknown): record is string[] =>
  Array.isArray(record) && record.every((id) => typeof id === 'string');

/** Adds this tab's new messages to the stored order, which may hold another tab's. */
function mergeOrder(stored: string[], { messages, changed, removed }: ThreadChange): string[] {
  const gone = new Set(removed);
  const known = new Set(stored);
  const written = new Set(changed);
  const before = new Map<string, string[]>();
  const ours = new Set<string>();
  let fresh: string[] = [];
  for (const message of messages) {
    if (known.has(message.id)) {
      ours.add(message.id);
      if (fresh.length) before.set(message.id, fresh);
      fresh = [];
    } else if (written.has(message)) {
      fresh.push(message.id);
    }
  }
  // This tab's messages keep their places among the others, in the order that they have here.
  const inOurOrder = ours.values();
  const placed = stored.map((id) => (ours.has(id) ? (inOurOrder.next().value ?? id) : id));
  return [...placed.flatMap((id) => [...(before.get(id) ?? []), id]), ...fresh].filter((id) => !gone.has(id));
}

function titleOf(messages: readonly Message[]): string {
  const text = shownText(messages.find(({ role }) => role === 'user')?.content).trim();
  return text.slice(0, TITLE_CHARACTERS).toWellFormed();
}

/** The store behind `persist`. `scope` keeps apart endpoints and people. */
export function browserStore(transact: Transact, scope: string[], notes?: Notes): BrowserStore {
  /** Each key is a prefix of those below it, and of no other. */
  const key = (...parts: string[]): string => `${JSON.stringify([...scope, ...parts]).slice(0, -1)},`;
  const headKey = (threadId: string): string => key('head', threadId);
  const bodyKey = (threadId: string, ...parts: string[]): string => key('body', threadId, ...parts);

  async function readHead(records: Records, threadId: string): Promise<unknown> {
    const head = await records.get(headKey(threadId));
    if (isObject(head) && Number(head.version) > FORMAT_VERSION) throw storedByNewer();
    return head;
  }

  /** Without either record, the order is lost but the messages are not. */
  async function readOrder(records: Records, threadId: string): Promise<Order> {
    const copies = await Promise.all(ORDER_RECORDS.map((name) => records.get(bodyKey(threadId, name))));
    const order = copies.find(isOrder);
    if (order) return { ids: order, copies };
    const prefix = bodyKey(threadId, 'message');
    const ids = (await records.keys(prefix)).map((each) => JSON.parse(each.slice(prefix.length, -1)) as string);
    return { ids, copies, isLost: true };
  }

  async function writeOrder(records: Records, threadId: string, ids: string[], { copies }: Order): Promise<void> {
    for (const [at, name] of ORDER_RECORDS.entries())
      if (!equal(copies[at], ids)) await records.set(bodyKey(threadId, name), ids);
  }

  async function readBody(records: Records, threadId: string) {
    const order = await readOrder(records, threadId);
    const prefix = bodyKey(threadId, 'message');
    const [keys, values] = await Promise.all([records.keys(prefix), records.values(prefix)]);
    const stored = new Map(keys.map((each, at) => [each, values[at]]));
    const messages = order.ids.map((id) => stored.get(bodyKey(threadId, 'message', id)));
    return { order, messages, stateRecord: await records.get(bodyKey(threadId, 'state')) };
  }

  async function removeAll(records: Records, prefix: string): Promise<void> {
    await Promise.all((await records.keys(prefix)).map((each) => records.set(each, undefined)));
  }

  async function save(records: Records, id: string, given: ThreadChange): Promise<'stale' | undefined> {
    const stored = await readHead(records, id);
    const head = isHead(stored) ? stored : undefined;
    if (given.answers && head?.pending?.revision && head.pending.revision !== given.answers) return 'stale';
    const change = head ? given : { ...given, changed: [...given.messages] };
    const { messages, changed, removed, state, pending, touched } = change;
    // A new thread has no order yet, and the keys of its records, which are sorted by id, must not pass for one.
    const order = !head
      ? { ids: [], copies: [] }
      : (touched.order || touched.pending) && (await readOrder(records, id));
    await Promise.all(changed.map((message) => records.set(bodyKey(id, 'message', message.id), message)));
    if (order) await writeOrder(records, id, mergeOrder(order.ids, change), order);
    if (!head || touched.state) await records.set(bodyKey(id, 'state'), { state });
    await records.set(headKey(id), {
      version: FORMAT_VERSION,
      id,
      title: head?.title || titleOf(messages),
      updatedAt: head && !changed.length ? head.updatedAt : Date.now(),
      pending: head && !touched.pending ? head.pending : pending,
    } satisfies Head);
    await Promise.all(removed.map((each) => records.set(bodyKey(id, 'message', each), undefined)));
    await records.set(key('current'), id);
    return undefined;
  }

  /** A record that is no message is only taken out of the order, and stays until its thread is deleted. */
  async function mend(records: Records, id: string): Promise<void> {
    const stored = await readHead(records, id);
    if (stored === undefined) return;
    const { order, messages, stateRecord } = await readBody(records, id);
    const readable = order.ids.filter((_, at) => cleanMessages([messages[at]]).length);
    await writeOrder(records, id, readable, order);
    if (!isObject(stateRecord)) await records.set(bodyKey(id, 'state'), {});
    const head: Head = isHead(stored)
      ? stored
      : { version: FORMAT_VERSION, id, title: titleOf(cleanMessages(messages)), updatedAt: Date.now() };
    await records.set(headKey(id), { ...head, pending: isPending(head.pending) ? head.pending : undefined });
  }

  const storeNote = (note: Note): Promise<void> =>
    transact(async (records) => {
      const head = await readHead(records, note.threadId);
      const change = changeOf(note, isHead(head) ? head.pending : undefined);
      if (change) await save(records, note.threadId, change);
    });

  return {
    leaveNote: (note) => notes?.leave(key('unsaved', note.threadId), note),
    recover: async () => notes?.take(key('unsaved'), storeNote),
    load: (threadId) =>
      transact(async (records) => {
        const head = await readHead(records, threadId);
        if (head === undefined) return undefined;
        const { order, messages, stateRecord } = await readBody(records, threadId);
        // A gap among the messages is how a store says that it has lost something.
        if (order.isLost || !isHead(head) || !isObject(stateRecord)) messages.push(null);
        const state = isObject(stateRecord) ? stateRecord.state : undefined;
        return { messages, state, pending: (head as Head | null)?.pending };
      }),
    mend: (threadId) => transact((records) => mend(records, threadId)),
    save: (threadId, change) => transact((records) => save(records, threadId, change)),
    update: (threadId, change) =>
      transact(async (records) =>
        (await readHead(records, threadId)) === undefined ? DELETED : save(records, threadId, change),
      ),
    current: () =>
      transact(async (records) => {
        const id = await records.get(key('current'));
        return typeof id === 'string' ? id : undefined;
      }),
    setCurrent: (threadId) =>
      transact(async (records) => {
        await records.set(key('current'), threadId);
      }),
    list: () =>
      transact(async (records) => {
        const heads = await records.values(key('head'));
        return heads
          .filter(isHead)
          .map(({ id, title, updatedAt }) => ({ id, title: asText(title), updatedAt }))
          .sort((a, b) => b.updatedAt - a.updatedAt);
      }),
    rename: (threadId, title) =>
      transact(async (records) => {
        const head = await readHead(records, threadId);
        if (isHead(head)) await records.set(headKey(threadId), { ...head, title });
      }),
    delete: (threadId) =>
      transact(async (records) => {
        notes?.remove(key('unsaved', threadId));
        await removeAll(records, headKey(threadId));
        await removeAll(records, bodyKey(threadId));
        if ((await records.get(key('current'))) === threadId) await records.set(key('current'), undefined);
      }),
    clear: () =>
      transact((records) => {
        notes?.remove(key('unsaved'));
        return removeAll(records, key());
      }),
  };
}
