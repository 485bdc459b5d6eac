import { throttle } from '../throttle.js';
import type { AgentClient } from './client.js';
import type { Topic } from './types.js';

export interface SubscribeOptions {
  /** The default is all. */
  on?: readonly Topic[];
  throttleMs?: number;
}

/** What the `status` topic covers. */
const standing = ({ status, queue, interrupts, hasOlder }: AgentClient): string =>
  [status, queue.length, interrupts.length, hasOlder].join();

export function subscribe(
  agent: AgentClient,
  listener: () => void,
  { on = ['messages', 'state', 'status'], throttleMs = 0 }: SubscribeOptions = {},
): () => void {
  let due = false;
  let known = standing(agent);
  const throttled = throttle(() => {
    due = false;
    listener();
  }, throttleMs);
  const stop = agent.observe(({ type }) => {
    if (type === 'status' && known === standing(agent)) return;
    const isTurn = type === 'status' || type === 'thread';
    if (isTurn) known = standing(agent);
    due ||= type === 'thread' || on.includes(type as Topic);
    if (!isTurn && type !== 'run-start' && type !== 'run-end') return due ? throttled.request() : undefined;
    // Either way, the first change after the edge of a run does not wait.
    if (due) throttled.flush();
    else throttled.cancel();
  });
  return () => {
    stop();
    throttled.cancel();
  };
}
