import { type IDBPDatabase, openDB } from 'idb';
import { KitError } from '../../errors.js';
import { parseOr } from '../../json/values.js';

/** Keyed JSON records. */
export interface Records {
  get(key: string): Promise<unknown>;
  keys(prefix: string): Promise<string[]>;
  /** The records of `keys`, in their order. One request costs far less than one for each. */
  values(prefix: string): Promise<unknown[]>;
  /** `undefined` removes the record. */
  set(key: string, value: unknown): Promise<unknown>;
  /** Asks for what has been set to be written, even if the page does not live to hear of it. */
  commit(): void;
}

/** Runs `work` on the records. On IndexedDB it is one transaction, so it is whole or undone, and tabs take turns. */
export type Transact = <T>(work: (records: Records) => Promise<T>) => Promise<T>;

const NAME = 'agentic-elements';

export const storedByNewer = (): KitError =>
  new KitError('STORAGE_NEWER', 'The conversation was stored by a newer version, and is left as it is.');

/** It stays open, since a closing page has no time to open it. */
let connection: Promise<IDBPDatabase> | undefined;

function connect(): Promise<IDBPDatabase> {
  const forget = (): void => void (connection = undefined);
  return (connection ??= openDB(NAME, 1, {
    upgrade: (created) => void created.createObjectStore('records'),
    terminated: forget,
    blocking(_version, _wanted, { target }) {
      (target as IDBDatabase).close();
      forget();
    },
  }).catch((error: Error) => {
    forget();
    throw error.name === 'VersionError' ? storedByNewer() : error;
  }));
}

const below = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export const inIndexedDb: Transact = async (work) => {
  const transaction = (await connect()).transaction('records', 'readwrite');
  const { store, done } = transaction;
  const result = work({
    get: (key) => store.get(key),
    keys: (prefix) => store.getAllKeys(below(prefix)) as Promise<string[]>,
    values: (prefix) => store.getAll(below(prefix)),
    set: (key, value) => (value === undefined ? store.delete(key) : store.put(value, key)),
    commit: () => transaction.commit(),
  });
  // Aborting throws if a failed request has done so already.
  result.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([result, done]))[0];
};

function sessionRecord(key: string): unknown {
  const text = sessionStorage.getItem(NAME + key);
  return text === null ? undefined : parseOr(text, null);
}

const sessionKeys = (prefix: string): string[] =>
  Object.keys(sessionStorage)
    .flatMap((key) => (key.startsWith(NAME + prefix) ? key.slice(NAME.length) : []))
    .sort();

export const inSessionStorage: Transact = (work) =>
  work({
    get: async (key) => sessionRecord(key),
    keys: async (prefix) => sessionKeys(prefix),
    values: async (prefix) => sessionKeys(prefix).map(sessionRecord),
    set: async (key, value) =>
      value === undefined
        ? sessionStorage.removeItem(NAME + key)
        : sessionStorage.setItem(NAME + key, JSON.stringify(value)),
    commit() {},
  });
