import { KitError, toKitError } from '../../src/errors.js';
import { isObject, type JsonObject } from '../../src/json/values.js';
import { lazy } from '../../src/lazy.js';
import { MAX_WIDGET_HTML, MAX_WIDGET_STATE, WIDGET_ANSWER_MS, WIDGET_HANDSHAKE_MS } from '../../src/limits.js';
import type { AppSource } from '../../src/mcp/app-source.js';
import { Bridge, handlerIn, type Handlers } from '../../src/mcp/bridge.js';
import { HeightFollower } from '../../src/mcp/height.js';
import { policyText } from '../../src/mcp/policy-text.js';
import type { AppResource } from '../../src/mcp/resource.js';
import type { McpAppPolicy } from '../../src/mcp/types.js';
import type { Embedder } from './embedder.js';
import type { Interaction } from './interaction.js';
import type { AppLabels } from './labels.js';
import { Sandbox } from './sandbox.js';

const resourceCode = lazy(() => import('../../src/mcp/app-source.js'));
const interactionCode = lazy(() => import('./interaction.js'));
const domainCode = lazy(() => import('./domains.js'));

/** One life of a widget, from reading its resource until its frame is removed. */
export class Session {
  /** The resource's `_meta.ui`. */
  meta: JsonObject = {};
  policy?: McpAppPolicy;
  /** The element's `strict` and `trustedHosts` when the policy was built. */
  guards?: unknown[];
  /** Where the widget was read, unless it is plain HTML. */
  source?: AppSource;
  sandbox?: Sandbox;
  /** The height that the widget wants. */
  height?: number;
  /** Handshakes that the widget has finished. */
  handshakes = 0;
  readonly bridge: Bridge;
  /** There from the widget's first request on. */
  interaction?: Interaction;
  private readonly lifetime = new AbortController();
  private readonly heights: HeightFollower;
  private loads = 0;
  private deadline?: ReturnType<typeof setTimeout>;

  constructor(private readonly embedder: Embedder) {
    const { frame } = embedder;
    this.heights = new HeightFollower((height) => {
      this.height = height;
      frame.requestUpdate();
    });
    this.bridge = new Bridge({
      send: (text) => this.sandbox?.send(text),
      trace: (from, message) => this.trace({ direction: from === 'widget' ? 'in' : 'out', message }),
      handle: (method, params, signal) => this.handle(method, params, signal),
      capabilities: () => this.capabilities(),
      context: () => embedder.hostContext(),
      viewState: () => embedder.checked.viewState,
      progress: () => frame,
      onReady: () => this.onReady(),
    });
  }

  // The camera, the microphone and the location need an origin to be granted to.
  private get writesClipboard(): boolean {
    return isObject(this.meta.permissions) && !!this.meta.permissions.clipboardWrite;
  }

  async start(): Promise<void> {
    const { signal } = this.lifetime;
    try {
      const [resource] = await Promise.all([this.read(), this.embedder.agent && domainCode.load()]);
      if (resource?.meta.csp) await domainCode.load();
      if (resource && !signal.aborted) this.mount(resource);
    } catch (error) {
      if (!signal.aborted) this.embedder.fail(toKitError(error, 'RESOURCE_INVALID'));
    }
  }

  /** The line that names the domains which the widget can reach. */
  renderDomains(labels: AppLabels): unknown {
    return domainCode.value?.renderDomains(this.embedder, labels, this.policy?.csp);
  }

  stop(): void {
    clearTimeout(this.deadline);
    this.lifetime.abort();
    this.bridge.stop();
    this.heights.stop();
  }

  /** Loads what prompts, display modes and the widget's requests need. */
  async interact(): Promise<Interaction> {
    const { signal } = this.lifetime;
    const { startInteraction } = await interactionCode.load();
    signal.throwIfAborted();
    return (this.interaction ??= startInteraction(this.embedder, signal));
  }

  private async handle(method: string, params: JsonObject, signal: AbortSignal): Promise<unknown> {
    const { embedder } = this;
    const handlers: Handlers = {
      ...embedder.frame.extensions,
      'ui/notifications/size-changed': ({ height }) => {
        // A widget that is not laid out reports no height, and in the other modes the page sets it.
        if (height && embedder.displayMode === 'inline') this.heights.report(height);
      },
      'notifications/message': ({ level, logger, data }) => embedder.emit('mcp-app-log', { level, logger, data }),
      'notifications/tools/list_changed': () => embedder.emit('mcp-app-tools-change', {}),
    };
    const handler = handlerIn(handlers, method);
    return handler ? handler(params, signal) : (await this.interact()).requests.handle(method, params, signal);
  }

  /** Only what something is there to carry out. */
  private capabilities(): JsonObject {
    const { agent, frame } = this.embedder;
    const text = { text: {}, resource: {}, resourceLink: {} };
    return {
      openLinks: {},
      downloadFile: {},
      logging: {},
      sandbox: { csp: this.policy?.csp, permissions: this.writesClipboard ? { clipboardWrite: {} } : {} },
      viewState: { maxBytes: MAX_WIDGET_STATE },
      ...(frame.server && { serverTools: {}, serverResources: {} }),
      ...((frame.onMessage ?? agent) && { message: { ...text, image: {}, audio: {} } }),
      ...((frame.onModelContext ?? agent) && { updateModelContext: { ...text, structuredContent: {} } }),
    };
  }

  private async read(): Promise<AppResource | undefined> {
    const { frame } = this.embedder;
    const { html, csp, permissions, server, resourceUri = '' } = frame;
    if (html) return { html, meta: { csp, permissions } };
    if (server) this.failAfter(WIDGET_ANSWER_MS, 'SERVER_ERROR', `The server did not deliver ${resourceUri}`);
    else
      this.failAfter(
        WIDGET_HANDSHAKE_MS,
        'SERVER_MISSING',
        'resource-uri needs the server property, which was not set',
      );
    if (!server) return undefined;
    const { AppSource } = await resourceCode.load();
    const { signal } = this.lifetime;
    signal.throwIfAborted();
    this.source = new AppSource(frame.server ?? server, resourceUri, () => signal.aborted || this.embedder.replace());
    return this.source.resource;
  }

  private mount({ html, meta }: AppResource): void {
    const { embedder } = this;
    const { signal } = this.lifetime;
    if (html.length > MAX_WIDGET_HTML) {
      throw new KitError('RESOURCE_INVALID', `The app's HTML is past the limit of ${MAX_WIDGET_HTML} characters.`);
    }
    this.meta = meta;
    this.policy = meta.csp ? domainCode.value!.agreePolicy(embedder, meta.csp) : this.offlinePolicy();
    this.guards = [!!embedder.frame.strict, embedder.frame.trustedHosts];
    const { text, dropped } = this.policy;
    this.trace({ policy: text, dropped });
    if (dropped.length) domainCode.value!.reportDropped(embedder, dropped);
    // A listener may have removed the element.
    if (signal.aborted) return;
    clearTimeout(this.deadline);
    this.sandbox = new Sandbox({
      url: embedder.sandboxUrl,
      // Only beside an agent is there an inspector to explain a violation.
      html: ((embedder.agent && domainCode.value?.VIOLATION_LOGGER) ?? '') + html.replace(/^\uFEFF/, ''),
      policy: text,
      allow: this.writesClipboard ? 'clipboard-write' : '',
      signal,
      onMessage: (text) => this.bridge.receive(text),
      onStart: () => this.expectHandshake(),
      onLoad: () => {
        // A further load with no further handshake is a widget that has replaced itself with a blank page.
        if (++this.loads > 1 && this.loads > this.handshakes) this.expectHandshake();
      },
      onLost: () => {
        this.bridge.stop();
        void embedder.frame.reload();
      },
      onError: (error, fatal) => (fatal ? embedder.fail(error) : embedder.warn(error.code, error.message)),
    });
    embedder.frame.requestUpdate();
  }

  private offlinePolicy(): McpAppPolicy {
    this.embedder.emit('mcp-app-policy', { csp: {}, dropped: [] }, true);
    return { text: policyText({}, this.embedder.frame.strict), csp: {}, dropped: [] };
  }

  private onReady(): void {
    const { embedder } = this;
    clearTimeout(this.deadline);
    const preferred = embedder.displayModes.find((mode) => mode === this.meta.preferredDisplayMode);
    // A widget that the reader only scrolls past must not take the screen.
    if (!this.handshakes++ && preferred && !embedder.checked.isLazy) {
      // It is only a hint, so a failure leaves the widget inline.
      this.handle('ui/request-display-mode', { mode: preferred }, this.lifetime.signal).catch(() => {});
    }
    embedder.onReady();
  }

  private expectHandshake(): void {
    // An inherited policy can block the widget's scripts, and only the widget's document is told.
    const remedy = this.embedder.sandboxUrl ? '' : ' If the page has a Content Security Policy, set sandbox-url.';
    this.failAfter(WIDGET_HANDSHAKE_MS, 'HANDSHAKE_TIMEOUT', 'The app did not finish its handshake', remedy);
  }

  private failAfter(ms: number, code: string, what: string, remedy = ''): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(
      () => this.embedder.fail(new KitError(code, `${what} within ${ms / 1000} s.${remedy}`)),
      ms,
    );
  }

  private trace(detail: object): void {
    const { agent, frame } = this.embedder;
    agent?.notify({ type: 'debug', source: 'mcp', detail: { widget: frame, uri: frame.resourceUri, ...detail } });
  }
}
