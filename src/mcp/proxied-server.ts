import { isObject } from '../json/values.js';
import type { McpServer } from './types.js';

type Read = ReturnType<McpServer['readResource']>;

/** Posts a run that carries only these props, and gives its result. */
type SideRequest = (options: { forwardedProps: Record<string, unknown> }) => Promise<unknown>;

/** An MCP server that is reached through the AG-UI MCP Apps middleware. */
export function proxiedServer(request: SideRequest, address: { serverHash?: string; serverId?: string }): McpServer {
  const call = async (method: string, params: object): Promise<unknown> => {
    const result = await request({ forwardedProps: { __proxiedMCPRequest: { ...address, method, params } } });
    if (!isObject(result)) throw new Error(`The agent did not answer ${method}. It needs the MCP Apps middleware.`);
    if (typeof result.error === 'string' && !result.content) throw new Error(result.error);
    return result;
  };
  // Widgets that start together share one download.
  const reading = new Map<string, Read>();
  return {
    callTool: (params) => call('tools/call', params),
    readResource({ uri }) {
      const read = reading.get(uri) ?? (call('resources/read', { uri }).finally(() => reading.delete(uri)) as Read);
      reading.set(uri, read);
      return read;
    },
  };
}
