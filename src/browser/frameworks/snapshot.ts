import type { Message } from '@ag-ui/core';
import type { AgentClient } from '../../agent/client.js';
import type { Status, Topic } from '../../agent/types.js';
import type { KitError } from '../../errors.js';
import { DRAW_MS } from '../../throttle.js';

export interface AgentSnapshot<State> {
  messages: Message[];
  state: State;
  status: Status;
  error: KitError | undefined;
}

export interface WatchOptions {
  /** What to follow. The default is all three; leave out `messages` to stay still while text streams. */
  on?: Topic[];
  /** The default is 45. */
  throttleMs?: number;
}

export const snapshotOf = <State>({ messages, state, status, error }: AgentClient<State>): AgentSnapshot<State> => ({
  messages,
  state,
  status,
  error,
});

/** Gives a snapshot now and after each change. Returns the undo function. */
export function watchAgent<State>(
  agent: AgentClient<State>,
  { on, throttleMs = DRAW_MS }: WatchOptions,
  take: (snapshot: AgentSnapshot<State>) => void,
): () => void {
  take(snapshotOf(agent));
  return agent.subscribe(() => take(snapshotOf(agent)), { on, throttleMs });
}
