import type { AgentClient } from '../../agent/client.js';
import type { KitError } from '../../errors.js';
import type { TrajectoryEvent, TrajectorySink } from '../../trajectory/delivery.js';
import { watchConversation } from './conversation.js';
import { watchInteractions } from './interactions.js';
import { watchNavigation } from './navigation.js';
import { watchNetwork } from './network.js';
import { type BeforeSend, Timeline } from './timeline.js';

export type { TrajectoryEvent };

export interface TrajectoryOptions {
  /** Gets each batch. If it throws or rejects, it gets that batch again later. */
  sink?: TrajectorySink;
  /** An address to post each batch to, as `{ events }`, where there is no `sink`. */
  url?: string;
  /** Records requests too: method, address, status and time. */
  network?: boolean;
  /** Sees each event after redaction. Return it, another in its place, or `null` to drop it. */
  beforeSend?: BeforeSend;
  /** Hears of dropped events and failed deliveries. The default is a console warning. */
  onError?: (error: KitError) => void;
}

const postTo =
  (url: string): TrajectorySink =>
  async (events) => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify({ events }), keepalive: true });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
  };

/** Records what the user and the agent do, without secrets. Returns the function that stops it. */
export function recordTrajectory(agent: AgentClient, options: TrajectoryOptions = {}): () => void {
  const sink = options.sink ?? (options.url ? postTo(options.url) : () => {});
  const timeline = new Timeline(sink, options.beforeSend, options.onError ?? console.warn);
  const controller = new AbortController();
  const { signal } = controller;
  watchNavigation(timeline, signal);
  watchInteractions(timeline, signal);
  watchConversation(timeline, agent, signal);
  if (options.network) watchNetwork(timeline, signal);
  addEventListener('pagehide', () => timeline.flush(), { signal });
  document.addEventListener('visibilitychange', () => document.hidden && timeline.flush(), { signal });
  return () => {
    controller.abort();
    timeline.close();
  };
}
