import type { AgentClient } from '../../src/agent/client.js';
import type { A2uiSurface } from './a2ui-surface.js';

export const MIDDLEWARE_ACTIVITY = 'a2ui-surface';
export const COPILOTKIT_ACTIVITY = 'generative-ui-surface';

/** The surface elements that draw for one agent. */
export interface Link {
  /** Those in the page, by the name that a `target` gives. */
  targets: Map<string, A2uiSurface>;
  /** Those in the chat, each with a function that draws it again. */
  inChat: Map<A2uiSurface, () => void>;
}

const links = new WeakMap<AgentClient, Link>();

export function linkOf(agent: AgentClient): Link {
  if (!links.has(agent)) links.set(agent, { targets: new Map(), inChat: new Map() });
  return links.get(agent)!;
}
