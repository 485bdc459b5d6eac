import { css, html, LitElement, type PropertyDeclarations } from 'lit';
import type { Settings } from '../../src/browser/context.js';
import { emit } from '../../src/browser/events.js';
import { flag } from '../../src/browser/flag.js';
import type { KitError } from '../../src/errors.js';
import type { JsonObject } from '../../src/json/values.js';
import { lazy } from '../../src/lazy.js';
import type * as Mcp from '../../src/mcp/types.js';
import type { AppHost } from './host.js';

const hostCode = lazy(() => import('./host.js'));

/**
 * Runs an MCP Apps widget in a sandbox that has no same-origin rights and reaches only the domains it declared.
 *
 * @tagname mcp-app-frame
 * @fires mcp-app-ready - The widget has finished its handshake.
 * @fires mcp-app-error - The widget failed, or (if not `fatal`) one of its domains or messages was dropped.
 * @fires mcp-app-request - The widget asks for something. Cancel to refuse, or call `detail.respondWith`.
 * @fires mcp-app-policy - The widget is about to start. Narrow `detail.csp`, or cancel to grant no domain.
 * @fires mcp-app-log - The widget logged something.
 * @fires mcp-app-state-change - The widget saved its view state.
 * @fires mcp-app-display-change - The display mode changed.
 * @fires mcp-app-tools-change - The widget's own tools changed.
 * @fires mcp-app-close - The widget was closed.
 * @csspart panel - The box around the widget.
 * @csspart header - The title and close button in fullscreen and picture-in-picture.
 * @csspart frame - The outer iframe.
 * @csspart prompt - A question to the user.
 * @csspart domains - The line that names the domains which the widget can reach.
 * @csspart error - The failure message.
 * @csspart fallback - The tool's text result, shown when the widget is not.
 */
export class McpAppFrame extends LitElement {
  static override properties: PropertyDeclarations = {
    resourceUri: { attribute: 'resource-uri' },
    sandboxUrl: { attribute: 'sandbox-url' },
    label: {},
    loading: {},
    maxHeight: { attribute: 'max-height', type: Number },
    trustedHosts: { attribute: 'trusted-hosts' },
    strict: { type: Boolean, converter: flag },
    server: { attribute: false },
    html: { attribute: false },
    csp: { attribute: false },
    permissions: { attribute: false },
    partialInput: { attribute: false },
    toolInput: { attribute: false },
    toolResult: { attribute: false },
    toolCancelled: { attribute: false },
    allowedTools: { attribute: false },
    viewState: { attribute: false },
    hostContext: { attribute: false },
    labels: { attribute: false },
    onMessage: { attribute: false },
    onModelContext: { attribute: false },
    extensions: { attribute: false },
  };

  static override styles = css`
    :host {
      display: block;
    }
  `;

  /** The `ui://` resource to read from `server`. */
  declare resourceUri?: string;
  /** Where `sandbox.html` is served. Pages with a strict Content Security Policy need it. */
  declare sandboxUrl?: string;
  /** The widget's name in prompts and for screen readers. The default is what the widget calls itself. */
  declare label?: string;
  /** `lazy` starts the widget only when it comes near the viewport. */
  declare loading?: 'eager' | 'lazy';
  /** The greatest inline height in pixels. */
  declare maxHeight?: number;
  /** Local hosts, or the page's own, that the widget may declare. Separated by spaces, each with an optional port. */
  declare trustedHosts?: string;
  /** Forbids `eval`, workers, and scripts from `data:` and `blob:` addresses. */
  declare strict?: boolean;
  /** The widget's MCP server. */
  declare server?: Mcp.McpServer;
  /** The widget's HTML, in place of `resource-uri`. */
  declare html?: string;
  /** The domains that `html` needs. */
  declare csp?: Mcp.McpAppCsp;
  /** The permissions that `html` needs. Only `clipboardWrite` can be granted. */
  declare permissions?: object;
  /** The tool's arguments so far, while they stream. */
  declare partialInput?: object;
  /** The tool's complete arguments. */
  declare toolInput?: object;
  /** The tool's MCP result. */
  declare toolResult?: object;
  /** `true`, or the reason, if the tool call will have no result. */
  declare toolCancelled?: string | boolean;
  /** If set, the only tools that the widget may call. */
  declare allowedTools?: readonly string[];
  /** What the widget last saved. It gets this back when it starts. */
  declare viewState?: JsonObject | null;
  /** Further host context, such as `toolInfo` or `styles.css.fonts`. */
  declare hostContext?: JsonObject;
  /** The page's own wording, by label name. */
  declare labels?: Settings['labels'];
  /** Takes the widget's approved chat messages. The default is the surrounding chat or provider. */
  declare onMessage?: (content: Mcp.ContentBlock[]) => unknown;
  /** Takes what the widget wants the model to know. The default is the surrounding chat or provider. */
  declare onModelContext?: (context: Mcp.ModelContext) => unknown;
  /** Answers methods that are no part of MCP Apps, by name. Their params arrive unchecked. */
  declare extensions?: Record<string, (params: JsonObject) => unknown>;

  /**
   * The widget's author may have read the conversation, so beside an agent it starts only on a click.
   * @internal
   */
  needsClickInChat?: boolean;

  private host?: AppHost;
  private loadError?: KitError;

  /** The policy that the widget runs under, with the domains that were dropped from it. */
  get policy(): Mcp.McpAppPolicy | undefined {
    return this.host?.policy;
  }

  /** The display mode in effect. */
  get displayMode(): Mcp.DisplayMode {
    return this.host?.displayMode ?? 'inline';
  }

  /** Changes the display mode if the widget supports that one. Returns the mode in effect. */
  async setDisplayMode(mode: Mcp.DisplayMode): Promise<Mcp.DisplayMode> {
    await this.host?.setDisplayMode(mode);
    return this.displayMode;
  }

  /** Lets the widget clean up, then stops it. Await this before removing the element. */
  async close(): Promise<void> {
    await (await this.loaded())?.close();
  }

  /** Reads the resource again and starts the widget afresh. */
  async reload(): Promise<void> {
    await (await this.loaded())?.reload();
  }

  /** Sends the widget a notification, such as `notifications/tools/list_changed`, once it is ready. */
  async notify(method: string, params?: object): Promise<void> {
    (await this.loaded())?.notify(method, params);
  }

  /** Sends the widget a request: `ping`, or `tools/list` and `tools/call` if it has tools of its own. */
  async request(method: string, params?: object): Promise<unknown> {
    const host = await this.loaded();
    if (!host) throw this.loadError;
    return host.request(method, params);
  }

  /**
   * Its presence makes `moveBefore` keep the widget running.
   * @internal
   */
  connectedMoveCallback(): void {}

  private async loaded(): Promise<AppHost | undefined> {
    if (this.isConnected) await this.updateComplete;
    return this.host;
  }

  protected override async scheduleUpdate(): Promise<void> {
    try {
      this.host ??= new (hostCode.value ?? (await hostCode.load())).AppHost(this);
    } catch (error) {
      const { code, message } = (this.loadError = error as KitError);
      emit(this, 'mcp-app-error', { code, message, fatal: true });
    }
    void super.scheduleUpdate();
  }

  protected override render(): unknown {
    return (
      this.host?.render() ??
      html`<p part="error" role="alert">
        ${this.loadError?.message} <button @click=${() => this.requestUpdate()}>Retry</button>
      </p>`
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'mcp-app-frame': McpAppFrame;
  }
}
