import { ContextConsumer } from '@lit/context';
import { ReactiveElement } from 'lit';
import { basicCatalog } from '../../catalog/basic/index.js';
import type { Catalog } from '../../src/a2ui/catalog.js';
import { type A2uiAction, type A2uiError, type JsonObject, detached } from '../../src/a2ui/messages.js';
import type { InspectedSurface } from '../../src/browser/a2ui/inspect.js';
import { agentContext, settingsContext } from '../../src/browser/context.js';
import { emit } from '../../src/browser/events.js';
import type { KitError } from '../../src/errors.js';
import { lazy } from '../../src/lazy.js';
import type { McpServer } from '../../src/mcp/types.js';
import type { SurfaceController } from './controller.js';

const controllerCode = lazy(() => import('./controller.js'));
const inspectorCode = lazy(() => import('../../src/browser/a2ui/inspect.js'));

/**
 * Draws an agent's A2UI surfaces. Messages come from `process()`, the `messages` property, `src`, or a
 * `<script type="application/json">` child. Under a provider, it also draws the surfaces whose `target` is its `id` or
 * `surface-id`.
 *
 * @tagname a2ui-surface
 * @fires {CustomEvent<A2uiAction>} a2ui-action - The user triggered a component's event.
 * @fires {CustomEvent<A2uiError>} a2ui-error - A message or component was refused. The rest still draws.
 * @fires {CustomEvent<Record<string, unknown>>} a2ui-message - An envelope for the agent, in the surface's spelling.
 * @csspart surface - Holds one surface. Built-in components have parts of their own.
 */
export class A2uiSurface extends ReactiveElement {
  static override properties = {
    surfaceId: { attribute: 'surface-id' },
    src: {},
    mediaHosts: { attribute: 'media-hosts' },
    messages: { attribute: false },
    catalogs: { attribute: false },
    labels: { attribute: false },
  };

  /** Shows only this surface. */
  declare surfaceId?: string;
  /** The address of JSON, or of JSONL that is drawn as it arrives. */
  declare src?: string;
  /** The hosts whose media loads without asking. */
  declare mediaHosts?: string;
  /** All messages so far. A longer list applies only the new ones. */
  declare messages?: unknown;
  /** Catalogs beside the basic one. */
  declare catalogs?: readonly Catalog[];
  /** The page's own wording, by label name. */
  declare labels?: Readonly<Record<string, string | undefined>>;
  /** The MCP server whose tools `callMcpTool` may call. */
  declare server?: McpServer;
  /** The only tools that `callMcpTool` may call. Without it, the user is asked for each call. */
  declare allowedTools?: readonly string[];

  /** Whether an envelope in `a2ui-message` can bring an answer back. @internal */
  canCallAgent = true;
  /** @internal */
  readonly inherited = new ContextConsumer(this, { context: settingsContext, subscribe: true });
  /** @internal */
  readonly provided = new ContextConsumer(this, { context: agentContext, subscribe: true });
  /** @internal */
  controller?: SurfaceController;
  private readonly early: unknown[] = [];
  private readonly pending = new Set<Promise<unknown>>();

  /** Applies a message, a list, `{ messages }`, or JSON or JSONL text. It reports by event and never throws. */
  process(input: unknown): void {
    if (this.controller) return this.controller.process(input);
    this.early.push(detached(input));
    this.start();
  }

  /** What to send beside a message to the agent: the capabilities, and the models of `sendDataModel` surfaces. */
  async metadata(options: { version?: string; inlineCatalogs?: boolean } = {}): Promise<JsonObject> {
    await this.updateComplete;
    return (await this.controller?.metadata(options)) ?? {};
  }

  /** Each surface's tree and data model, with its rejected components and unresolved bindings. */
  async inspect(): Promise<InspectedSurface[]> {
    const { inspect } = await inspectorCode.load();
    return this.controller ? inspect(this.controller.renderer) : [];
  }

  /** Holds `updateComplete` until `work`, which must not reject, has settled. @internal */
  waitFor(work: Promise<unknown>): void {
    this.pending.add(work);
    void work.finally(() => this.pending.delete(work));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.start();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    do {
      this.controller?.renderer.drawSoon();
      await Promise.all([super.getUpdateComplete(), ...this.pending]);
    } while (this.pending.size || this.isUpdatePending);
    return true;
  }

  private start(): void {
    if (this.controller) return;
    // Fetched beside the engine, to save a round trip. The engine reports a failure.
    basicCatalog.more?.load().catch(() => {});
    const begin = ({ SurfaceController }: NonNullable<typeof controllerCode.value>): void => {
      if (this.controller) return;
      this.controller = new SurfaceController(this, this.createRenderRoot());
      this.controller.start();
      for (const input of this.early.splice(0)) this.controller.process(input);
    };
    const fail = ({ code, message }: KitError): boolean => emit(this, 'a2ui-error', { code, message });
    this.waitFor(controllerCode.load().then(begin, fail));
  }

  protected override createRenderRoot(): ShadowRoot {
    return this.shadowRoot ?? this.attachShadow({ mode: 'open' });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-surface': A2uiSurface;
  }
  interface GlobalEventHandlersEventMap {
    'a2ui-action': CustomEvent<A2uiAction>;
    'a2ui-error': CustomEvent<A2uiError>;
    'a2ui-message': CustomEvent<JsonObject>;
  }
}
