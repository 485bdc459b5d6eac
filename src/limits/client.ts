/** Threads that stay in memory after the user has left them, where nothing is stored. */
export const MAX_LEFT_THREADS = 10;
/** Time for a store to load or save a thread. */
export const STORE_TIMEOUT_MS = 15_000;
/** Values that the `copy` operations of one JSON Patch may make. */
export const MAX_COPIED_VALUES = 1_000_000;
