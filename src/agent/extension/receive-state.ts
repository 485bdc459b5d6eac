import { KitError } from '../../errors.js';
import { merge } from '../../json/merge.js';
import type { JsonObject } from '../../json/values.js';
import type { Thread } from '../thread.js';

/** Takes the agent's new state. What the page has changed since the request, or does not share, stays. */
export function receiveState(thread: Thread, remote: unknown): void {
  const { state, remoteState, options } = thread;
  if (remote === remoteState) return;
  let conflicts = 0;
  const merged = merge(thread.slice(remoteState), thread.slice(state), thread.slice(remote), () => conflicts++);
  thread.remoteState = remote;
  thread.setState(
    options.stateKeys ? { ...(thread.slice(state, false) as JsonObject), ...(merged as JsonObject) } : merged,
  );
  if (conflicts) {
    thread.warn(
      new KitError('STATE_CONFLICT', "The user and the agent changed the same value. The user's change stays."),
    );
  }
}
