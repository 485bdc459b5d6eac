import type { AgentClient } from '../../src/agent/client.js';
import type { Settings } from '../../src/browser/context.js';

/** Lets an agent draw A2UI surfaces. Returns the undo function. */
export function installA2ui(_agent: AgentClient, _host: HTMLElement, _settings: () => Settings): () => void {
  return () => {};
}
