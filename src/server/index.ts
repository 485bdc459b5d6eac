export type { Agent, AgentEvent, AgentFunction, AgentObject, RunContext } from './agent.js';
export type { Cors } from './cors.js';
export { type AgentHandlerOptions, createAgentHandler } from './handler.js';
export { type AdoptedTool, pageContext, withPageTools } from './page-tools.js';
export type { Binding, SurfaceComponent } from './surface-types.js';
export { createSurfaceWriter, type SurfaceWriter } from './surface-writer.js';
