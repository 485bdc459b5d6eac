import type { AnyComponent, InlineContext, InlineInstance } from '../../src/a2ui/component.js';
import { create } from '../../src/browser/define.js';
import { judgeMedia } from '../../src/browser/url-policy.js';
import { asText, equal, isObject, type JsonObject } from '../../src/json/values.js';
import type { McpAppCsp } from '../../src/mcp/types.js';
import { check } from '../../src/schema.js';
import { McpAppFrame } from './mcp-app-frame.js';

export { functions } from './a2ui-functions.js';

interface Props {
  htmlContent?: string;
  title?: string;
  allowedTools?: string[];
  allowedFunctions?: JsonObject;
  data?: { paths?: JsonObject };
  csp?: McpAppCsp;
  permissions?: JsonObject;
}

const ENCODED = 'url_encoded:';

/** JSON-RPC's error for params that cannot be served. */
const invalid = (message: string): Error => Object.assign(new Error(message), { code: -32_602 });

const asToolResult = (value: unknown): object | undefined =>
  isObject(value) ? value : value == null ? undefined : { content: [{ type: 'text', text: asText(value) }] };

/** Joins a widget to a surface: its tool calls become actions, and `data.paths` are kept in step both ways. */
class SurfaceApp implements InlineInstance<Props> {
  readonly element = create(McpAppFrame);
  readonly control = null;
  private props: Props = {};
  private mediaHosts?: string;
  private isReady = false;
  /** The value of each key just after the widget wrote to it, so that its own change is not sent back. */
  private readonly written = new Map<unknown, unknown>();
  private unwatch: (() => void)[] = [];

  constructor(private readonly context: InlineContext) {
    const frame = this.element;
    frame.server = {
      readResource: () => Promise.reject(invalid('This app has no MCP server.')),
      callTool: async ({ name, arguments: input }) => {
        context.dispatch(name, input);
        return { content: [] };
      },
    };
    frame.onMessage = (content) => context.dispatch('a2ui.mcpAppMessage', { content });
    frame.extensions = {
      'ui/notifications/data-model-change': (change) => this.write(change),
      'ui/requests/function-call': (call) => this.callFunction(call),
    };
    frame.addEventListener('mcp-app-policy', ({ detail }) => this.narrow(detail.csp));
    frame.addEventListener('mcp-app-error', ({ detail }) => context.report(new Error(detail.message)));
    frame.addEventListener('mcp-app-ready', () => {
      this.isReady = true;
      this.watch();
    });
  }

  update(props: Props, previous: Props): void {
    const { element: frame, context } = this;
    const { htmlContent, title, allowedTools = [], csp, permissions, data } = (this.props = props);
    if (htmlContent !== previous.htmlContent) {
      this.isReady = false;
      frame.html = htmlContent?.startsWith(ENCODED)
        ? decodeURIComponent(htmlContent.slice(ENCODED.length))
        : htmlContent;
    }
    Object.assign(frame, { label: title ?? context.accessibility.label, allowedTools, csp, permissions });
    // No policy stops WebRTC or DNS prefetch, so only a page that allows every host lets it run unasked.
    frame.needsClickInChat = !context.mediaHosts?.split(/[\s,]+/).includes('*');
    frame.onModelContext = data?.paths?.modelContext
      ? (update) => this.write({ key: 'modelContext', value: update })
      : undefined;
    if (!equal(data, previous.data)) this.watch();
    if (frame.policy && context.mediaHosts !== this.mediaHosts) void frame.reload();
    this.mediaHosts = context.mediaHosts;
  }

  destroy(): void {
    for (const unwatch of this.unwatch.splice(0)) unwatch();
  }

  /** A model can write this widget and its domains, so they could leak a conversation just as an image address can. */
  private narrow(csp: McpAppCsp): void {
    const isAllowed = (source: string): boolean =>
      judgeMedia(source.replace(/^ws/, 'http'), this.context.mediaHosts).action === 'load';
    for (const [list, sources] of Object.entries(csp)) csp[list as keyof McpAppCsp] = sources.filter(isAllowed);
  }

  private watch(): void {
    const { element: frame, context } = this;
    this.destroy();
    this.written.clear();
    for (const [key, path] of Object.entries(this.props.data?.paths ?? {})) {
      const send = (value: unknown): void => {
        const isEcho = this.written.has(key) && equal(value, this.written.get(key));
        this.written.delete(key);
        if (isEcho) return;
        // The data model may change its objects in place.
        const copy: unknown = structuredClone(value);
        if (key === 'toolInput') frame.toolInput = isObject(copy) ? copy : undefined;
        if (key === 'toolResult') frame.toolResult = asToolResult(copy);
        if (this.isReady) void frame.notify('ui/notifications/data-model-update', { key, value: copy });
      };
      if (typeof path === 'string') this.unwatch.push(context.watch(path, send));
    }
  }

  private write({ key, subpath = '', value }: JsonObject): void {
    const path = typeof key === 'string' && this.props.data?.paths?.[key];
    if (typeof path !== 'string' || typeof subpath !== 'string') return;

    try {
      this.context.write(subpath ? `${path.replace(/\/$/, '')}/${subpath.replace(/^\//, '')}` : path, value);
      const unwatch = this.context.watch(path, (now) => this.written.set(key, structuredClone(now)));
      unwatch();
    } catch (error) {
      this.context.report(error);
    }
  }

  private async callFunction({ call, args = {} }: JsonObject): Promise<object> {
    const { allowedFunctions = {} } = this.props;
    const schema = typeof call === 'string' && Object.hasOwn(allowedFunctions, call) && allowedFunctions[call];
    if (!isObject(schema)) throw invalid(`${asText(call)} is not in allowedFunctions.`);
    const { problems } = isObject(args) ? await check(schema, args) : { problems: ['"args" must be an object.'] };
    if (problems) throw invalid(problems.join(' '));
    return { status: 'success', result: await this.context.call(call as string, args as JsonObject) };
  }
}

const mcpApp: AnyComponent = {
  name: 'McpApp',
  description: 'A sandboxed MCP app. The tool calls that it may make arrive as actions.',
  props: {
    type: 'object',
    properties: {
      htmlContent: { type: 'string', description: `The app's HTML. After "${ENCODED}" it is percent-encoded.` },
      title: { type: 'string' },
      allowedTools: { type: 'array', items: { type: 'string' } },
      allowedFunctions: { type: 'object', description: 'A JSON Schema of the arguments, by function name.' },
      data: { type: 'object', description: '`paths` holds the data paths that the app shares, by key.' },
      csp: { type: 'object' },
      permissions: { type: 'object' },
    },
    required: ['htmlContent'],
  },
  inline: { create: (context) => new SurfaceApp(context) },
};

export const components = [mcpApp];
