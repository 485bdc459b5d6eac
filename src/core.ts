export { type ActivityViewProps, AgentClient } from './agent/client.js';
export type {
  AgentOptions,
  Content,
  ContextEntry,
  Notice,
  Status,
  StoredThread,
  ThreadChange,
  ThreadStore,
  Tool,
  ToolState,
  ToolViewProps,
} from './agent/types.js';
export { KitError } from './errors.js';
export { replayTransport } from './replay/index.js';
export type { Schema } from './schema.js';
export type { AgentEvent, Protocol, RunContext, ThreadSummary, Transport } from './transport/transport.js';
export type { MountedView, View } from './view.js';
export type { Interrupt, Message } from '@ag-ui/core';
