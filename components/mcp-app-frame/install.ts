import type { ActivityViewProps, AgentClient } from '../../src/agent/client.js';
import type { Settings } from '../../src/browser/context.js';
import { create } from '../../src/browser/define.js';
import { lazy } from '../../src/lazy.js';
import type { MountedView } from '../../src/view.js';
import { McpAppFrame } from './mcp-app-frame.js';

const activityCode = lazy(() => import('./activity.js'));

/** Lets an agent show MCP widgets. Returns the undo function. */
export function installMcpApps(agent: AgentClient, _host: HTMLElement, _settings: () => Settings): () => void {
  // The frame takes the settings from its context.
  return agent.activityViews.get('mcp-apps') ? () => {} : agent.addActivityView('mcp-apps', { mount });
}

function mount(container: HTMLElement, first: ActivityViewProps): MountedView<ActivityViewProps> {
  const frame = container.appendChild(create(McpAppFrame));
  const update = (props: ActivityViewProps): void =>
    void activityCode.load().then(
      ({ showActivity }) => showActivity(frame, props),
      (error: Error) => (container.textContent = error.message),
    );
  update(first);
  return { update, destroy: () => frame.remove() };
}
