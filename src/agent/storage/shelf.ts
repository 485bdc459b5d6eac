import type { Message } from '@ag-ui/core';
import type { ThreadSummary } from '../../transport/transport.js';
import type { AgentClient } from '../client.js';
import { load, storeOf } from './store.js';

/** A method is missing where the source cannot do it. */
export interface ThreadShelf {
  list?(): Promise<ThreadSummary[]>;
  rename?(threadId: string, title: string): Promise<void>;
  delete?(threadId: string): Promise<void>;
  clear?(): Promise<void>;
  /** A whole thread, in the form that a store's `load` gives. */
  export?(threadId: string): Promise<{ threadId: string; messages: Message[]; state: unknown }>;
}

export async function shelfOf(agent: AgentClient): Promise<ThreadShelf> {
  const store = storeOf(agent.options);
  const transport = await agent.loop.transport();
  // Opening a thread stores what closed pages have left, which may be a thread of its own.
  if (store?.recover) await agent.ready;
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
