import { define } from '../src/browser/define.js';
import { A2uiSurface } from './a2ui-surface/api.js';
import { AgentChat } from './agent-chat/agent-chat.js';
import { AgentContext } from './agent-context/agent-context.js';
import { AgentInspector } from './agent-inspector/agent-inspector.js';
import { AgentProvider } from './agent-provider/agent-provider.js';
import { AgentThreads } from './agent-threads/agent-threads.js';
import { AgentTool } from './agent-tool/agent-tool.js';
import { McpAppFrame } from './mcp-app-frame/api.js';

// A page with one script tag has no other way to write a template.
export { html } from 'lit';
export { AgentController } from '../src/browser/agent-controller.js';
export { catalogFromManifest } from '../catalog/manifest/index.js';
export type { ManifestElement } from '../catalog/manifest/types.js';
export { agentContext } from '../src/browser/context.js';
export type { CodeViewProps, LinkViewProps } from '../src/browser/markdown/options.js';
export * from '../src/core.js';
export * from './a2ui-surface/api.js';
export type { InterruptViewProps, MessageViewProps, Suggestion, Upload } from './agent-chat/types.js';
export type { AgentEventDetails } from './agent-provider/events.js';
export * from './mcp-app-frame/api.js';
export { AgentChat, AgentContext, AgentInspector, AgentProvider, AgentThreads, AgentTool };

/** Containers come first, so that their children find an agent as they upgrade. */
const ELEMENTS = {
  'agent-provider': AgentProvider,
  'agent-chat': AgentChat,
  'agent-tool': AgentTool,
  'agent-context': AgentContext,
  'agent-threads': AgentThreads,
  'agent-inspector': AgentInspector,
  'a2ui-surface': A2uiSurface,
  'mcp-app-frame': McpAppFrame,
};

/** Defines every element whose tag is free. With `prefix: 'my'` the chat is `<my-agent-chat>`. */
export function defineElements({ prefix = '' }: { prefix?: string } = {}): void {
  const start = prefix.toLowerCase().replace(/([^-])$/, '$1-');
  for (const [tag, elementClass] of Object.entries(ELEMENTS)) define(start + tag, elementClass);
}
