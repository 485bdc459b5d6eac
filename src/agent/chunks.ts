import { lazy } from '../lazy.js';

/** All that a plain text chat can do without. It has loaded by the time that a thread has an open question or call. */
export const extension = lazy(() => import('./extension/index.js'));

export const storage = lazy(() => import('./storage/index.js'));
