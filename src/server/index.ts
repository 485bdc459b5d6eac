export type { Agent, AgentEvent, AgentFunction, AgentObject, RunContext } from './agent.js';
export type { Cors } from './cors.js';
export { type AgentHandlerOptions, createAgentHandler } from './handler.js';
export { type AdoptedTool, pageContext, withPageTools } from './page-tools.js';
