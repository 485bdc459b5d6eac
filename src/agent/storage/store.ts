import { choice } from '../../choice.js';
import { KitError } from '../../errors.js';
import { isObject, plain } from '../../json/values.js';
import { STORE_TIMEOUT_MS } from '../../limits.js';
import type { AgentOptions, StoredThread, ThreadStore } from '../types.js';
import { type BrowserStore, browserStore } from './browser-store.js';
import { type ReadMessages, readMessages } from './read-messages.js';
import { inIndexedDb, inSessionStorage } from './records.js';
import { localNotes } from './unsaved.js';

export type Store = ThreadStore & Partial<Pick<BrowserStore, 'update' | 'leaveNote' | 'recover' | 'mend'>>;

/** The page's own store, or the one that `persist` asks for. */
export function storeOf({ store, persist, storageKey, endpoint, agentId }: AgentOptions): Store | undefined {
  if (store) return store;
  const place = choice('persist', persist, ['tab', 'local']);
  if (!place) return undefined;
  const owner = String(storageKey ?? '');
  if (!owner.trim()) {
    const message =
      'Nothing is stored: persist needs a storage-key that says whose history this is, such as the id of the signed-in user.';
    throw new KitError('STORAGE_KEY_MISSING', message);
  }
  const { origin, pathname, search } = new URL(endpoint ?? '/', globalThis.location?.href ?? 'http://localhost');
  const scope = [origin + pathname + search, agentId ?? '', owner];
  // Session storage is written at once, so it needs no notes.
  return place === 'tab' ? browserStore(inSessionStorage, scope) : browserStore(inIndexedDb, scope, localNotes);
}

/** A store that never answers must not hold up the chat. */
export function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = new Error(`The store did not answer within ${STORE_TIMEOUT_MS / 1000} s.`);
    const timer = setTimeout(reject, STORE_TIMEOUT_MS, late);
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

export async function load(
  store: ThreadStore,
  threadId: string,
  before?: string,
): Promise<Omit<StoredThread, 'messages'> & ReadMessages> {
  const given = plain(await inTime(store.load(threadId, before === undefined ? undefined : { before })));
  const thread = isObject(given) ? given : { messages: given ?? [] };
  const { messages, state, pending, cursor } = thread as Partial<StoredThread>;
  return { state, pending, cursor: cursor ?? undefined, ...(await readMessages(messages)) };
}
