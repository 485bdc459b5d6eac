import { toKitError } from '../errors.js';
import { newId } from '../json/values.js';
import { MAX_LEFT_THREADS } from '../limits.js';
import { storage } from './chunks.js';
import type { AgentClient } from './client.js';
import { Loop } from './loop.js';
import { serverKeepsThreads } from './scope.js';
import { Thread } from './thread.js';

/** The threads that each client's user left last, where no store has them. */
const leftThreads = new WeakMap<AgentClient, Map<string, Thread>>();

/** Gives a client another conversation. `rescoped` means that the threads so far may be someone else's. */
export function openThread(agent: AgentClient, id: string | undefined, { isNew = false, rescoped = false } = {}): void {
  const { options } = agent;
  const previous = agent.thread as Thread | undefined;
  const hasStore = !!(options.store ?? options.persist);
  const left = (!rescoped && leftThreads.get(agent)) || new Map<string, Thread>();
  leftThreads.set(agent, left);
  if (previous) agent.loop.abort(false);
  if (previous?.transcript.messages.length && !hasStore && !rescoped) left.set(previous.id, previous);
  const known = left.get(id!);
  left.delete(id!);
  if (left.size > MAX_LEFT_THREADS) left.delete(left.keys().next().value!);

  // Neither gets a closure made here, which would tie each thread to the one before it for good.
  const thread = known ?? new Thread(id ?? newId(), options, agent);
  const loop = new Loop(agent, thread, openThread, isNew);
  // A page may set its state before it has said which thread it wants.
  if (previous && !known && !previous.transcript.messages.length && !previous.save) thread.state = previous.state;
  agent.thread = thread;
  agent.loop = loop;
  if (
    hasStore ||
    (known ? known.status === 'running' || known.followUp : !!id && !isNew && serverKeepsThreads(options))
  ) {
    thread.status = 'idle';
    agent.ready = loop.opening = storage
      .load()
      .then(({ restore }) => restore(loop, { named: !!id, isNew, previous }))
      .catch((error: unknown) =>
        thread.warn(toKitError(error, 'STORAGE_FAILED', 'The conversation could not be loaded: ')),
      )
      .then(() => (loop.opening = undefined));
  }
  if (previous) agent.notify({ type: 'thread' });
}
