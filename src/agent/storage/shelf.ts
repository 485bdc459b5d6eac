import type { Message } from '@ag-ui/core';
import { choice } from '../../choice.js';
import { KitError, toKitError } from '../../errors.js';
import { throttle } from '../../throttle.js';
import type { ThreadSummary } from '../../transport/transport.js';
import type { AgentClient } from '../client.js';
import type { Thread } from '../thread.js';
import type { AgentOptions, StoredThread, ThreadStore } from '../types.js';
import { browserStore } from './browser-store.js';
import { readMessages } from './read-messages.js';
import { inIndexedDb, inSessionStorage } from './records.js';

/** A method is missing where the source cannot do it. */
export interface ThreadShelf {
  list?(): Promise<ThreadSummary[]>;
  rename?(threadId: string, title: string): Promise<void>;
  delete?(threadId: string): Promise<void>;
  clear?(): Promise<void>;
  /** A whole thread, in the form that a store's `load` gives. */
  export?(threadId: string): Promise<{ threadId: string; messages: Message[]; state: unknown }>;
}

const SAVE_EVERY_MS = 1000;

/** The messages of each thread as its store has them. */
const stored = new WeakMap<Thread, Map<string, Message>>();

function storeOf({ store, persist, storageKey, endpoint, agentId }: AgentOptions): ThreadStore | undefined {
  const place = choice('persist', persist, ['tab', 'local']);
  if (store || !place) return store;
  if (!storageKey?.trim()) {
    const message =
      'Nothing is stored: persist needs a storage-key that says whose history this is, such as the id of the signed-in user.';
    throw new KitError('STORAGE_KEY_MISSING', message);
  }
  const address = new URL(endpoint ?? '', globalThis.location?.href ?? 'http://localhost');
  return browserStore(place === 'tab' ? inSessionStorage : inIndexedDb, [
    address.origin + address.pathname + address.search,
    agentId ?? '',
    storageKey,
  ]);
}

async function load(store: ThreadStore, threadId: string, before?: string) {
  const given = await store.load(threadId, before === undefined ? undefined : { before });
  const thread = (Array.isArray(given) ? { messages: given } : (given ?? { messages: [] })) as StoredThread;
  return { ...thread, storedCount: thread.messages.length, ...(await readMessages(thread.messages)) };
}

/** Saves a thread as it changes, one write at a time. A failure is reported once, and later writes make it good. */
function keepSaving(agent: AgentClient, thread: Thread, store: ThreadStore): void {
  let writing = Promise.resolve();
  let failing = false;
  let dirty = true;
  async function write(): Promise<void> {
    const { messages } = thread.transcript;
    const before = stored.get(thread)!;
    if (!dirty || !thread.save || !(messages.length || before.size)) return;
    dirty = false;
    const changed = messages.filter((message) => before.get(message.id) !== message);
    const removed = [...before.keys()].filter((id) => !thread.transcript.get(id));
    try {
      await store.save!(thread.id, { messages, changed, removed, state: thread.state.value, pending: thread.pending });
      for (const message of changed) before.set(message.id, message);
      for (const id of removed) before.delete(id);
      failing = false;
      thread.notify({ type: 'stored' });
    } catch (error) {
      if (!failing) thread.warn(toKitError(error, 'STORAGE_FAILED', 'The conversation could not be stored: '));
      failing = dirty = true;
    }
  }
  const save = (): Promise<void> => (writing = writing.then(write));
  thread.save = save;
  const throttled = throttle(() => void save(), SAVE_EVERY_MS);
  const stop = agent.observe(({ type }) => {
    if (agent.thread !== thread) return stop();
    if (type !== 'messages' && type !== 'state' && type !== 'status') return;
    dirty = true;
    // Only a stream is paced. Whatever a person does is stored at once.
    if (thread.fold) throttled.request();
    else throttled.flush();
  });
}

async function readInto(thread: Thread, store: ThreadStore): Promise<void> {
  const { messages, storedCount, interrupts, state, pending, cursor } = await load(store, thread.id);
  if (messages.length < storedCount) {
    thread.warn(
      new KitError(
        'STORAGE_DAMAGED',
        `${storedCount - messages.length} stored messages are damaged and were left out.`,
      ),
    );
  }
  stored.set(thread, new Map(messages.map((message) => [message.id, message])));
  if (!messages.length) return;
  thread.cursor = cursor;
  thread.interrupts = pending?.interrupts ?? interrupts;
  thread.answers = pending?.answers ?? [];
  thread.queue = [...(pending?.queue ?? []), ...thread.queue];
  thread.followUp = pending?.followUp ?? false;
  thread.run = pending?.run;
  thread.calls = new Map(pending?.calls.map(([id, phase]) => [id, phase === 'running' ? 'interrupted' : phase]));
  const isFinal = ({ role, metadata }: Message): boolean => role !== 'tool' || !metadata?.preliminary;
  thread.transcript.set([...messages.filter(isFinal), ...thread.transcript.messages]);
  if (state !== undefined) thread.state.set(state);
}

/** Brings back a thread from the store and the server, and keeps it stored from then on. */
export async function restore(
  agent: AgentClient,
  thread: Thread,
  how: { named: boolean; isNew: boolean; left?: Thread },
): Promise<void> {
  const { loop } = agent;
  if (agent.thread !== thread) return;
  const store = storeOf(agent.options);
  if (store) {
    await how.left?.save?.();
    const current = how.named ? undefined : await store.current?.();
    if (current) thread.id = current;
    if (how.isNew) stored.set(thread, new Map());
    else await readInto(thread, store);
    if (agent.thread !== thread) return;
    if (store.save) keepSaving(agent, thread, store);
    if (current) agent.notify({ type: 'stored' });
  }
  const asksServer = how.named && !how.isNew && !thread.transcript.messages.length && (await loop.transport()).connect;
  if (thread.run || thread.followUp || thread.waitsForPerson || asksServer) void loop.rejoin();
}

export async function loadOlder(thread: Thread, options: AgentOptions): Promise<void> {
  const before = thread.cursor;
  if (before === undefined) return;
  try {
    const { messages, cursor } = await load(storeOf(options)!, thread.id, before);
    if (thread.cursor !== before) return;
    thread.cursor = cursor;
    for (const message of messages) stored.get(thread)?.set(message.id, message);
    thread.transcript.set([...messages, ...thread.transcript.messages]);
    thread.progress();
  } catch (error) {
    thread.warn(toKitError(error, 'STORAGE_FAILED', 'Older messages could not be loaded: '));
  }
}

export async function shelfOf(agent: AgentClient): Promise<ThreadShelf> {
  const store = storeOf(agent.options);
  const transport = await agent.loop.transport();
  /** The open thread must not be written back after it has gone. */
  const leave = (): void => {
    agent.thread.save = undefined;
    agent.newThread();
  };
  return {
    list: store?.list?.bind(store) ?? transport.listThreads?.bind(transport),
    rename: store?.rename?.bind(store),
    delete:
      store?.delete &&
      (async (threadId) => {
        if (threadId === agent.threadId) leave();
        await store.delete!(threadId);
      }),
    clear:
      store?.clear &&
      (async () => {
        leave();
        await store.clear!();
      }),
    export:
      store &&
      (async (threadId) => {
        await agent.thread.save?.();
        const newest = await load(store, threadId);
        let { messages, cursor } = newest;
        while (cursor !== undefined) {
          const older = await load(store, threadId, cursor);
          messages = [...older.messages, ...messages];
          cursor = older.cursor === cursor ? undefined : older.cursor;
        }
        return { threadId, messages, state: newest.state };
      }),
  };
}
