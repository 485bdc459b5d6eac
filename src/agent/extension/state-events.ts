import { KitError } from '../../errors.js';
import { merge } from '../../json/merge.js';
import { type JsonObject } from '../../json/values.js';
import { malformed } from '../../transport/clean.js';
import type { Fold } from '../fold.js';
import type { Thread } from '../thread.js';
import type { Handlers } from './call-events.js';
import { patched } from './patches.js';

/** From this size, patches that arrive together are applied together, so that a wide object is copied once for all. */
const LARGE_STATE_CHARACTERS = 100_000;
/** A guess at a value's punctuation and digits. */
const CHARACTERS_PER_VALUE = 6;
/** Patches that are applied together, at most. */
const GROUP_SIZE = 1000;

/** What is known of a stream's state since its last snapshot. */
const feeds = new WeakMap<Fold, { isLarge: boolean; waiting: unknown[] }>();

/** Looks no deeper once it knows, since writing out all of a large state would hold up the page. */
function isLarge(state: unknown): boolean {
  let characters = 0;
  JSON.stringify(state, (key, value: unknown) => {
    characters += key.length + (typeof value === 'string' ? value.length : 0) + CHARACTERS_PER_VALUE;
    return characters > LARGE_STATE_CHARACTERS ? undefined : value;
  });
  return characters > LARGE_STATE_CHARACTERS;
}

/** The part of a state that the agent sees or, without `shared`, the part that it does not. */
export function slice({ options: { stateKeys } }: Thread, state: unknown, shared = true): unknown {
  if (!stateKeys) return state;
  return Object.fromEntries(Object.entries(state ?? {}).filter(([key]) => stateKeys.includes(key) === shared));
}

/** Makes the agent's change from one state to another. What the page has changed or does not share stays. */
function moveState(thread: Thread, from: unknown, to: unknown): { conflicts: number } {
  const { state, options } = thread;
  let conflicts = 0;
  const merged = merge(slice(thread, from), slice(thread, state), slice(thread, to), () => conflicts++);
  thread.remoteState = to;
  thread.setState(
    options.stateKeys ? { ...(slice(thread, state, false) as JsonObject), ...(merged as JsonObject) } : merged,
  );
  return { conflicts };
}

/** Takes back what the unfinished run did to the state, so that repeating it adds nothing twice. */
export function undoRunState(thread: Thread): void {
  const { state, ...run } = thread.run ?? {};
  if (!state) return;
  thread.run = run;
  moveState(thread, state.reached, state.sent);
}

function receiveState(thread: Thread, remote: unknown): void {
  const { remoteState, run } = thread;
  if (remote === remoteState) return;
  // A replay of a whole thread is no run that could be repeated.
  if (run && !thread.replaying) run.state = { sent: remoteState, ...run.state, reached: remote };
  if (moveState(thread, remoteState, remote).conflicts) {
    thread.warn(
      new KitError('STATE_CONFLICT', "The user and the agent changed the same value. The user's change stays."),
    );
  }
}

function applyWaiting(fold: Fold): void {
  const { thread } = fold;
  const waiting = feeds.get(fold)?.waiting.splice(0) ?? [];
  if (waiting.length) receiveState(thread, patched(thread, 'the state', thread.remoteState, ...waiting));
}

export const stateHandlers: Handlers = {
  STATE_SNAPSHOT(fold, { snapshot }) {
    if (snapshot === undefined) throw malformed('STATE_SNAPSHOT has no "snapshot"');
    applyWaiting(fold);
    feeds.delete(fold);
    receiveState(fold.thread, snapshot);
  },

  STATE_DELTA(fold, { delta }) {
    const feed = feeds.get(fold) ?? {
      isLarge: isLarge(fold.thread.remoteState),
      waiting: [],
    };
    feeds.set(fold, feed);
    if (!Array.isArray(delta)) throw malformed('STATE_DELTA needs an array in "delta"');
    fold.afterBatch ??= () => applyWaiting(fold);
    if (feed.waiting.push(delta) >= GROUP_SIZE || !feed.isLarge) applyWaiting(fold);
  },
};
