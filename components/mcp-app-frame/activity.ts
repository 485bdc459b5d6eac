import type { ActivityViewProps, AgentClient } from '../../src/agent/client.js';
import type { Thread } from '../../src/agent/thread.js';
import { isObject, type JsonObject } from '../../src/json/values.js';
import { proxiedServer } from '../../src/mcp/proxied-server.js';
import type { McpServer } from '../../src/mcp/types.js';
import { throttle } from '../../src/throttle.js';
import type { McpAppFrame } from './mcp-app-frame.js';

/** Each save is a write to the thread's store. */
const SAVE_MS = 250;

const serversOfAgents = new WeakMap<AgentClient, Map<string, McpServer>>();

const objectOrNothing = (value: unknown): JsonObject | undefined => (isObject(value) ? value : undefined);

function serverOf({ agent, content: { serverHash, serverId } }: ActivityViewProps): McpServer {
  const servers = serversOfAgents.get(agent) ?? new Map<string, McpServer>();
  const key = JSON.stringify([serverHash, serverId]);
  const server = servers.get(key) ?? proxiedServer((options) => agent.request(options), { serverHash, serverId });
  serversOfAgents.set(agent, servers.set(key, server));
  return server;
}

function isInLiveAnswer({ agent, id }: ActivityViewProps): boolean {
  if (agent.status !== 'running') return false;
  return agent.messages.findLast((message) => message.id === id || message.role === 'user')?.id === id;
}

/** Keeps the view state in the activity, which is stored with the thread and never sent to the agent. */
function saveViewState({ transcript }: Thread, id: string, viewState: unknown): void {
  const message = transcript.get(id);
  if (message?.role === 'activity') transcript.put({ ...message, content: { ...message.content, viewState } });
}

/** Brings a frame up to date with an `mcp-apps` activity. */
export function showActivity(frame: McpAppFrame, props: ActivityViewProps): void {
  const { content } = props;
  if (!frame.server) {
    frame.viewState = objectOrNothing(content.viewState);
    frame.loading = isInLiveAnswer(props) ? 'eager' : 'lazy';
    // The last save may come after the user has left this thread.
    const { thread } = props.agent;
    const save = throttle(() => saveViewState(thread, props.id, frame.viewState), SAVE_MS);
    frame.addEventListener('mcp-app-state-change', save.request);
  }
  frame.server = serverOf(props);
  frame.resourceUri = String(content.resourceUri);
  frame.toolInput = objectOrNothing(content.toolInput);
  frame.toolResult = objectOrNothing(content.result);
}
