import { KitError, messageOf } from '../../errors.js';
import { lazy } from '../../lazy.js';
import { malformed } from '../../transport/clean.js';
import type { AgentEvent } from '../../transport/transport.js';
import type { Thread } from '../thread.js';

const patcher = lazy(() => import('../../json/patch.js'));

/** Gives a promise if the event cannot be applied until the patch library has loaded. */
export const prepare = ({ type }: AgentEvent): Promise<unknown> | undefined =>
  !patcher.value && type.endsWith('_DELTA') ? patcher.load() : undefined;

/** The document after these patches. One that cannot apply is reported and leaves no trace. */
export function patched(thread: Thread, what: string, document: unknown, ...patches: unknown[]): unknown {
  if (!patches.every(Array.isArray)) throw malformed(`a patch to ${what} is not an array`);
  try {
    return patcher.value!.applyPatch(document, patches.flat());
  } catch (cause) {
    if (patches.length > 1)
      return patches.reduce((before: unknown, patch) => patched(thread, what, before, patch), document);
    thread.warn(new KitError('PATCH_FAILED', `A patch to ${what} was not applied: ${messageOf(cause)}.`, { cause }));
    return document;
  }
}
