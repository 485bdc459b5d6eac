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
}

/** Runs `work` on the records. It is whole or undone, and takes turns with others. It must not read what it has set. */
export type Transact = <T>(work: (records: Records) => Promise<T>) => Promise<T>;

export const NAME = 'agentic-elements';

export const storedByNewer = (): KitError =>
  new KitError('STORAGE_NEWER', 'The conversation was stored by a newer version, and is left as it is.');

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

/** Makes all of the writes or none. Those that free room go first, since the others may need it. */
function writeSession(writes: Map<string, string | null>): void {
  const put = (key: string, text: string | null): void =>
    text === null ? sessionStorage.removeItem(NAME + key) : sessionStorage.setItem(NAME + key, text);
  const steps = Array.from(writes, ([key, text]) => {
    const before = sessionStorage.getItem(NAME + key);
    return { key, text, before, growth: (text?.length ?? 0) - (before?.length ?? 0) };
  }).sort((a, b) => a.growth - b.growth);
  for (const [at, { key, text }] of steps.entries()) {
    try {
      put(key, text);
    } catch (error) {
      for (const made of steps.slice(0, at).reverse()) put(made.key, made.before);
      throw error;
    }
  }
}

let lastInSession: Promise<unknown> = Promise.resolve();

export const inSessionStorage: Transact = (work) => {
  const result = lastInSession.then(async () => {
    const writes = new Map<string, string | null>();
    const value = await work({
      get: async (key) => sessionRecord(key),
      keys: async (prefix) => sessionKeys(prefix),
      values: async (prefix) => sessionKeys(prefix).map(sessionRecord),
      set: async (key, record) => writes.set(key, record === undefined ? null : JSON.stringify(record)),
    });
    writeSession(writes);
    return value;
  });
  lastInSession = result.catch(() => {});
  return result;
};
