import type { JsonObject } from '../../src/json/values.js';
import type { Handlers } from '../../src/mcp/bridge.js';
import { REFUSED, RpcError, withdrawal } from '../../src/mcp/peer.js';
import { isVisibleToApps, ToolVisibility } from '../../src/mcp/server-lists.js';
import { visibleText } from '../../src/mcp/text.js';
import type { McpServer, ToolCall } from '../../src/mcp/types.js';
import type { Ask, Consent } from './consent.js';
import type { McpAppFrame } from './mcp-app-frame.js';

/** What a widget tells its server beside the arguments. The protocol's own keys belong to the page's connection. */
function ownMeta(meta: JsonObject = {}): Pick<ToolCall, '_meta'> {
  const own = Object.entries(meta).filter(([key]) => !/^(progressToken$|io\.modelcontextprotocol[./])/.test(key));
  return own.length ? { _meta: Object.fromEntries(own) } : {};
}

/** Passes a widget's requests on to its server, as far as the server and the page allow. */
export class ServerRequests {
  readonly visibility = new ToolVisibility();

  constructor(
    private readonly frame: Pick<McpAppFrame, 'allowedTools'>,
    private readonly consent: Consent,
  ) {}

  handlers(server: McpServer): Handlers {
    return {
      'tools/call': (call, signal) => this.callTool(server, call, signal),
      'tools/list':
        server.listTools &&
        (async ({ cursor }) => {
          const page = await server.listTools!({ cursor });
          return { ...page, tools: page.tools.filter((tool) => isVisibleToApps(tool) && this.pageAllows(tool.name)) };
        }),
      'resources/read': async ({ uri }, signal) => {
        const allowed = await this.consent.allows({
          method: 'resources/read',
          params: { uri },
          byDefault: true,
          signal,
        });
        if (!allowed) throw new RpcError(REFUSED, `Reading ${uri} was refused.`);
        return server.readResource({ uri }, { signal: withdrawal(signal) });
      },
      'resources/list': server.listResources && (({ cursor }) => server.listResources!({ cursor })),
      'resources/templates/list':
        server.listResourceTemplates && (({ cursor }) => server.listResourceTemplates!({ cursor })),
      'prompts/list': server.listPrompts && (({ cursor }) => server.listPrompts!({ cursor })),
    };
  }

  private pageAllows(tool: string): boolean {
    return this.frame.allowedTools?.includes(tool) ?? true;
  }

  async callTool(
    server: McpServer,
    { name, arguments: input, _meta }: ToolCall,
    signal: AbortSignal,
    asking: Partial<Pick<Ask, 'byDefault' | 'showInput' | 'gone'>> = {},
  ): Promise<unknown> {
    if (!this.pageAllows(name) || !(await this.visibility.allows(server, name))) {
      throw new RpcError(REFUSED, `The tool "${name}" is not available to this app.`);
    }
    const params = { name, arguments: input ?? {}, ...ownMeta(_meta) };
    const ask = {
      method: 'tools/call',
      params,
      question: 'appAsksTool',
      subject: visibleText(name),
      tool: name,
      signal,
    } as const;
    if (!(await this.consent.allows({ ...ask, byDefault: true, ...asking })))
      throw new RpcError(REFUSED, `The call of "${name}" was refused.`);
    const options = { signal: withdrawal(signal) };
    // Version 1 of the official client takes a schema second, and fails on anything else there.
    const rest = server.callTool.length === 2 ? [options] : [undefined, options];
    return server.callTool(params, ...(rest as []));
  }
}
