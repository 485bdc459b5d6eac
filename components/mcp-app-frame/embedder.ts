import type { AgentClient } from '../../src/agent/client.js';
import type { Settings } from '../../src/browser/context.js';
import type { KitError } from '../../src/errors.js';
import type { JsonObject } from '../../src/json/values.js';
import type { DisplayMode, McpServer } from '../../src/mcp/types.js';
import type { McpAppEvents, McpAppIdentity } from './events.js';
import type { McpAppFrame } from './mcp-app-frame.js';
import type { FrameSettings } from './settings.js';

/** What a running widget needs from the element around it. */
export interface Embedder {
  readonly frame: McpAppFrame;
  readonly checked: FrameSettings;
  readonly agent: AgentClient | undefined;
  readonly server?: McpServer;
  readonly identity: McpAppIdentity;
  readonly sandboxUrl: string | undefined;
  readonly displayMode: DisplayMode;
  readonly displayModes: readonly DisplayMode[];
  /** The page's own wording. */
  ownLabels(): Settings['labels'];
  hostContext(): JsonObject;
  /** Returns false if a listener cancelled the event. */
  emit<Name extends keyof McpAppEvents>(
    name: Name,
    detail: Omit<McpAppEvents[Name], keyof McpAppIdentity>,
    cancelable?: boolean,
  ): boolean;
  /** Reports a fault after which the widget goes on. */
  warn(code: string, message: string): void;
  fail(error: KitError): void;
  saveViewState(state: JsonObject | null): void;
  onReady(): void;
  /** The server has another widget at this address. */
  replace(): void;
  close(): Promise<void>;
}
