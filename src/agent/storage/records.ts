import { openDB } from 'idb';

/** Keyed JSON records. */
export interface Records {
  get(key: string): Promise<unknown>;
  keys(prefix: string): Promise<string[]>;
  /** `undefined` removes the record. */
  set(key: string, value: unknown): Promise<unknown>;
}

/** Runs `work` on the records. On IndexedDB it is one transaction, so it is whole or undone, and tabs take turns. */
export type Transact = <T>(work: (records: Records) => Promise<T>) => Promise<T>;

const NAME = 'agentic-elements';

export const inIndexedDb: Transact = async (work) => {
  const database = await openDB(NAME, 1, { upgrade: (created) => void created.createObjectStore('records') });
  try {
    const { store, done } = database.transaction('records', 'readwrite');
    const result = work({
      get: (key) => store.get(key),
      keys: (prefix) => store.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`)) as Promise<string[]>,
      set: (key, value) => (value === undefined ? store.delete(key) : store.put(value, key)),
    });
    return (await Promise.all([result, done]))[0];
  } finally {
    database.close();
  }
};

export const inSessionStorage: Transact = (work) =>
  work({
    get: async (key) => JSON.parse(sessionStorage.getItem(NAME + key) ?? 'null') ?? undefined,
    keys: async (prefix) =>
      Object.keys(sessionStorage).flatMap((key) => (key.startsWith(NAME + prefix) ? key.slice(NAME.length) : [])),
    set: async (key, value) =>
      value === undefined
        ? sessionStorage.removeItem(NAME + key)
        : sessionStorage.setItem(NAME + key, JSON.stringify(value)),
  });
