import { KitError, messageOf, unlessOffline } from './errors.js';

/** Code that loads on first use. `value` is set once it is there, so later callers need not wait. */
export interface Lazy<T> {
  value?: T;
  load(): Promise<T>;
}

/** Wraps a dynamic import. A failed load rejects with `CHUNK_LOAD_FAILED`, and the next call tries again. */
export function lazy<T>(importer: () => Promise<T>): Lazy<T> {
  let loading: Promise<T> | undefined;
  const chunk: Lazy<T> = {
    load: () =>
      (loading ??= importer().then(
        (value) => (chunk.value = value),
        (cause: unknown) => {
          loading = undefined;
          // Firefox remembers a failed module, and asking at another address would escape its integrity check.
          const message = `Part of agentic-elements did not load. If this goes on, reload the page. (${messageOf(cause)})`;
          throw new KitError('CHUNK_LOAD_FAILED', unlessOffline(message), { cause });
        },
      )),
  };
  return chunk;
}
