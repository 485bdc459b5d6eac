import type { JsonObject } from '../../src/json/values.js';
import type { DroppedDomain, McpAppCsp } from '../../src/mcp/types.js';

/** Says which widget an event is about. */
export interface McpAppIdentity {
  /** The frame's `label`, or else what the widget calls itself. */
  name: string;
  resourceUri?: string;
}

export interface McpAppError extends McpAppIdentity {
  code: string;
  message: string;
  /** After one that is not fatal, the widget goes on. */
  fatal: boolean;
}

export interface McpAppRequest extends McpAppIdentity {
  method: string;
  params: JsonObject;
  /** An earlier call of this tool by this widget was approved. */
  granted: boolean;
  /** Decides in place of the default. `'ask'` shows the built-in prompt. Call it while the event is dispatched. */
  respondWith(decision: boolean | 'ask' | Promise<boolean | 'ask'>): void;
}

export interface McpAppPolicyRequest extends McpAppIdentity {
  /** The well-formed domains. Take entries out to narrow the policy. */
  csp: McpAppCsp;
  dropped: DroppedDomain[];
}

export interface McpAppEvents {
  'mcp-app-ready': McpAppIdentity & { appInfo?: JsonObject; appCapabilities?: JsonObject };
  'mcp-app-error': McpAppError;
  'mcp-app-request': McpAppRequest;
  'mcp-app-policy': McpAppPolicyRequest;
  'mcp-app-log': McpAppIdentity & { level: string; logger?: string; data?: unknown };
  'mcp-app-state-change': McpAppIdentity & { state: JsonObject | null };
  'mcp-app-display-change': McpAppIdentity & { mode: string };
  'mcp-app-tools-change': McpAppIdentity;
  'mcp-app-close': McpAppIdentity;
}

type EventsByName = { [Name in keyof McpAppEvents]: CustomEvent<McpAppEvents[Name]> };

declare global {
  interface GlobalEventHandlersEventMap extends EventsByName {}
}
