import { isObject } from '../json/values.js';
import type { McpServer } from './types.js';

type Read = ReturnType<McpServer['readResource']>;

/** Posts a run that carries only these props, and gives its result. */
type SideRequest = (options: { forwardedProps: Record<string, unknown>; signal?: AbortSignal }) => Promise<unknown>;

/** An MCP server that is reached through the AG-UI MCP Apps middleware. */
export function proxiedServer(request: SideRequest, address: { serverHash?: string; serverId?: string }): McpServer {
  const call = async (method: string, params: object, signal?: AbortSignal): Promise<unknown> => {
    const result = await request({ forwardedProps: { __proxiedMCPRequest: { ...address, method, params } }, signal });
    if (!isObject(result)) throw new Error(`The agent did not answer ${method}. It needs the MCP Apps middleware.`);
    if (typeof result.error === 'string' && !result.content) throw new Error(result.error);
    return result;
  };
  // Widgets that start together share one download.
  const reading = new Map<string, Read>();
  return {
    callTool: (params, options) => call('tools/call', params, options?.signal),
    readResource({ uri }) {
      const read = reading.get(uri) ?? (call('resources/read', { uri }).finally(() => reading.delete(uri)) as Read);
      reading.set(uri, read);
      return read;
    },
  };
}
