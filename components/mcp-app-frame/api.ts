export type { McpAppCsp, McpAppPolicy, McpServer } from '../../src/mcp/types.js';
export type { McpAppError, McpAppPolicyRequest, McpAppRequest } from './events.js';
export { McpAppFrame } from './mcp-app-frame.js';
