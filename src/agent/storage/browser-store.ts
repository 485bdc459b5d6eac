import type { Message } from '@ag-ui/core';
import { KitError } from '../../errors.js';
import { isObject } from '../../json/values.js';
import { textOf } from '../transcript.js';
import type { Pending, ThreadChange, ThreadStore } from '../types.js';
import type { Records, Transact } from './records.js';

const FORMAT_VERSION = 1;

/** A thread's own record. Each message is a record too, so that saving costs what has changed. */
interface Head {
  version: number;
  id: string;
  title: string;
  updatedAt: number;
  order: string[];
  state: unknown;
  pending: Pending;
}

/** Adds this tab's new messages to the stored order, which may hold another tab's. */
function mergeOrder(stored: string[], { messages, removed }: ThreadChange): string[] {
  const gone = new Set(removed);
  const known = new Set(stored);
  const before = new Map<string, string[]>();
  let fresh: string[] = [];
  for (const { id } of messages) {
    if (!known.has(id)) fresh.push(id);
    else if (fresh.length) {
      before.set(id, fresh);
      fresh = [];
    }
  }
  return [...stored.flatMap((id) => [...(before.get(id) ?? []), id]), ...fresh].filter((id) => !gone.has(id));
}

/** The store behind `persist`. `scope` keeps apart endpoints and people. */
export function browserStore(transact: Transact, scope: unknown[]): Required<ThreadStore> {
  const key = (...parts: string[]): string => `${JSON.stringify([...scope, ...parts]).slice(0, -1)},`;

  async function headOf(records: Records, threadId: string): Promise<Head | undefined> {
    const head = await records.get(key('thread', threadId));
    if (head === undefined) return undefined;
    if (isObject(head) && Number(head.version) > FORMAT_VERSION) {
      throw new KitError('STORAGE_NEWER', 'This conversation was stored by a newer version, and is left as it is.');
    }
    if (isObject(head) && Array.isArray(head.order)) return head as unknown as Head;
    throw new KitError('STORAGE_DAMAGED', 'The stored conversation is damaged, and is left as it is.');
  }

  const remove = (...prefixes: string[]): Promise<void> =>
    transact(async (records) => {
      for (const prefix of prefixes)
        await Promise.all((await records.keys(prefix)).map((each) => records.set(each, undefined)));
    });

  return {
    load: (threadId) =>
      transact(async (records) => {
        const head = await headOf(records, threadId);
        if (!head) return undefined;
        const messages = await Promise.all(
          head.order.map((id) => records.get(key('message', threadId, id)).catch(() => {})),
        );
        return { messages, state: head.state, pending: head.pending };
      }),
    save: (id, change) =>
      transact(async (records) => {
        const { messages, changed, removed, state, pending } = change;
        const head = await headOf(records, id);
        const order = mergeOrder(head?.order ?? [], change);
        const title =
          head?.title ||
          textOf(messages.find(({ role }) => role === 'user')?.content)
            .trim()
            .slice(0, 80);
        const updatedAt = changed.length || !head ? Date.now() : head.updatedAt;
        // Another tab may have deleted the thread, and then all of it is written again.
        const stored = new Set(head?.order);
        const written = new Set<Message>([...changed, ...messages.filter((message) => !stored.has(message.id))]);
        await Promise.all(Array.from(written, (message) => records.set(key('message', id, message.id), message)));
        await records.set(key('thread', id), {
          version: FORMAT_VERSION,
          id,
          title,
          updatedAt,
          order,
          state,
          pending,
        } satisfies Head);
        await Promise.all(removed.map((each) => records.set(key('message', id, each), undefined)));
        await records.set(key('current'), id);
      }),
    current: () => transact((records) => records.get(key('current')) as Promise<string | undefined>),
    list: () =>
      transact(async (records) => {
        const heads = await Promise.all(
          (await records.keys(key('thread'))).map((each) => records.get(each).catch(() => {})),
        );
        return (heads.filter(isObject) as unknown as Head[])
          .map(({ id, title, updatedAt }) => ({ id, title, updatedAt }))
          .sort((a, b) => b.updatedAt - a.updatedAt);
      }),
    rename: (threadId, title) =>
      transact(async (records) => {
        const head = await headOf(records, threadId);
        if (head) await records.set(key('thread', threadId), { ...head, title });
      }),
    delete: (threadId) => remove(key('thread', threadId), key('message', threadId)),
    clear: () => remove(key()),
  };
}
