import type { Loop } from '../loop.js';
import type { Thread } from '../thread.js';

/** Only `persist="local"` shares a thread between tabs, and only a secure context has locks. */
const locksFor = ({ options }: Thread): LockManager | undefined =>
  !options.store && /^\s*local\s*$/i.test(options.persist ?? '') ? globalThis.navigator?.locks : undefined;

const lockName = ({ id, options }: Thread): string =>
  JSON.stringify(['agentic-elements', options.endpoint, options.agentId, options.storageKey, id]);

/** Shows other tabs that this one is at work on the thread, until the undo function is called or the tab closes. */
export function claim(thread: Thread): () => void {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  locksFor(thread)
    ?.request(lockName(thread), { mode: 'shared' }, () => released)
    .catch(() => {});
  return release;
}

export async function isClaimed(thread: Thread): Promise<boolean> {
  const locks = await locksFor(thread)
    ?.query()
    .catch(() => undefined);
  return !!locks?.held?.some(({ name }) => name === lockName(thread));
}

/** Waits for the tab that is at work on the thread, then opens it afresh. A new message from the user ends the wait. */
export async function waitForOtherTab(loop: Loop, signal: AbortSignal): Promise<void> {
  const { agent, thread } = loop;
  const { save, incomplete } = thread;
  const unfinished = [...incomplete];
  const waiting = new AbortController();
  const stopObserving = agent.observe(() => thread.queue.length && end());
  function end(): void {
    if (waiting.signal.aborted) return;
    waiting.abort();
    stopObserving();
    thread.save = save;
    for (const id of unfinished) incomplete.add(id);
  }
  // What is unfinished has not failed, and this tab has nothing to store.
  thread.save = undefined;
  incomplete.clear();
  for (const id of unfinished) thread.progress(thread.transcript.ownerOf(id)?.id ?? id);
  signal.addEventListener('abort', end);
  const isFree = await locksFor(thread)!
    .request(lockName(thread), { signal: waiting.signal }, () => true)
    .catch(() => false);
  if (!isFree || waiting.signal.aborted) return;
  waiting.abort();
  stopObserving();
  loop.reopen();
}
