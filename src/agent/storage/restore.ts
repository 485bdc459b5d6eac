import type { Message } from '@ag-ui/core';
import { KitError, toKitError } from '../../errors.js';
import { extension } from '../chunks.js';
import type { Loop } from '../loop.js';
import type { Thread } from '../thread.js';
import { catchUp } from './catch-up.js';
import { isClaimed, waitForOtherTab } from './other-tabs.js';
import { cancelIfArgumentsLost, isPending, restorePending } from './pending.js';
import { inTime, load, type Store, storeOf } from './store.js';
import { Writer } from './writer.js';

export interface Opening {
  /** Whether the page chose the thread's id. */
  named: boolean;
  isNew: boolean;
  previous?: Thread;
}

const writers = new WeakMap<Thread, Writer>();

/** Another tab has answered first. Its version of the thread wins, and what the user typed here follows it. */
function yieldToOtherTab(loop: Loop, unsaved: Message[]): void {
  const { agent, thread } = loop;
  if (agent.thread !== thread) return;
  const typed = [...unsaved.filter((message) => message.role === 'user'), ...thread.queue];
  loop.reopen();
  const message = 'This conversation went on in another tab, and is now shown as it stands.';
  agent.thread.warn(new KitError('ALREADY_ANSWERED', message));
  for (const { content, metadata } of typed) if (content) void agent.send(content, { metadata });
}

/** Gives whether the store knows nothing of runs, so that an answer to its last message may be under way. */
async function readInto(loop: Loop, store: Store, isNew: boolean, isElsewhere: boolean): Promise<boolean> {
  const { thread } = loop;
  const {
    messages = [],
    damaged,
    interrupts = [],
    state,
    pending,
    cursor,
  }: Partial<Awaited<ReturnType<typeof load>>> = isNew ? {} : await load(store, thread.id);
  if (damaged || (pending && !isPending(pending))) {
    thread.warn(
      new KitError(
        'STORAGE_DAMAGED',
        'Part of the stored conversation is damaged, so messages may be missing or out of order. You can go on, or start a new one.',
      ),
    );
    // A store that cannot be mended now only says so again next time.
    if (store.mend) await inTime(store.mend(thread.id)).catch(() => {});
  }
  const own = thread.transcript.messages;
  if (messages.length) {
    const isFinal = ({ role, metadata }: Message): boolean => role !== 'tool' || !metadata?.preliminary;
    thread.cursor = cursor;
    thread.transcript.set([...messages.filter(isFinal), ...own]);
    thread.interrupts = interrupts;
    // A tab that is at work sends its own queue.
    if (isPending(pending)) restorePending(thread, isElsewhere ? { ...pending, queue: [] } : pending);
  }
  if (state !== undefined) thread.setState(state);
  if (store.save) {
    const writer = new Writer(loop, store, pending?.revision, (unsaved) => yieldToOtherTab(loop, unsaved));
    writer.loaded(messages);
    writers.set(thread, writer);
    if (own.length) void writer.save();
  }
  return !pending && messages.at(-1)?.role === 'user';
}

/** Brings back a thread from the store and the server, and keeps it stored from then on. */
export async function restore(loop: Loop, { named, isNew, previous }: Opening): Promise<void> {
  const { agent, thread } = loop;
  await Promise.all([previous?.save?.(), extension.load()]);
  if (agent.loop !== loop) return;
  let mayBeLive = false;
  let isElsewhere = false;
  try {
    const store = storeOf(thread.options);
    if (store) {
      if (store.recover) await inTime(store.recover());
      const current = named ? undefined : await inTime(Promise.resolve(store.current?.()));
      if (current) thread.id = current;
      isElsewhere = !isNew && (await isClaimed(thread));
      mayBeLive = await readInto(loop, store, isNew, isElsewhere);
      if (current) thread.notify({ type: 'stored' });
      if (named && previous) await store.setCurrent?.(isNew ? undefined : thread.id);
    }
  } catch (error) {
    thread.warn(toKitError(error, 'STORAGE_FAILED', 'The conversation could not be loaded: '));
  }
  const asksServer = named && !isNew && !thread.transcript.messages.length && (await loop.transport()).connect;
  const isUnderWay = !!thread.run || [...thread.calls.values()].includes('running');
  if (agent.loop !== loop) return;
  if (isElsewhere && isUnderWay && !thread.queue.length)
    return void loop.drive((signal) => waitForOtherTab(loop, signal));
  for (const [id, phase] of thread.calls) thread.setPhase(id, phase === 'running' ? 'interrupted' : phase);
  for (const { toolCallId } of thread.interrupts) thread.touchCall(toolCallId);
  // Of several tabs that open a thread with work due, only the first does it.
  thread.answering = !thread.run && !thread.waitsForPerson && thread.followUp;
  cancelIfArgumentsLost(thread);
  if (thread.run || asksServer || mayBeLive) void loop.drive((signal) => catchUp(loop, signal));
  else if (thread.waitsForPerson) thread.setStatus('waiting');
  else if (thread.followUp || thread.queue.length) void loop.proceed();
  else thread.progress();
}

export async function loadOlder(thread: Thread): Promise<void> {
  const before = thread.cursor;
  if (before === undefined) return;
  try {
    const { messages, cursor } = await load(storeOf(thread.options)!, thread.id, before);
    if (thread.cursor !== before) return;
    thread.cursor = cursor === before ? undefined : cursor;
    writers.get(thread)?.loaded(messages);
    thread.transcript.set([...messages, ...thread.transcript.messages]);
    thread.progress();
  } catch (error) {
    thread.warn(toKitError(error, 'STORAGE_FAILED', 'Older messages could not be loaded: '));
  }
}
