import { KitError, toKitError } from '../../src/errors.js';
import { isObject, type JsonObject, plain } from '../../src/json/values.js';
import { MAX_WIDGET_HTML, WIDGET_HANDSHAKE_MS } from '../../src/limits.js';
import { WIDGET_ANSWER_MS } from '../../src/limits/mcp.js';
import { Bridge } from '../../src/mcp/bridge.js';
import { HeightFollower } from '../../src/mcp/height.js';
import { buildPolicy } from '../../src/mcp/policy.js';
import { type AppResource, readApp } from '../../src/mcp/resource.js';
import type { DomainList, McpAppPolicy } from '../../src/mcp/types.js';
import { Consent } from './consent.js';
import type { Embedder } from './embedder.js';
import { Requests } from './requests.js';
import { Sandbox } from './sandbox.js';

/** One life of a widget, from reading its resource until its frame is removed. */
export class Session {
  /** The resource's `_meta.ui`. */
  meta: JsonObject = {};
  policy?: McpAppPolicy;
  /** The element's `strict` and `trustedHosts` when the policy was built. */
  guards?: unknown[];
  sandbox?: Sandbox;
  /** The height that the widget wants. */
  height?: number;
  /** Handshakes that the widget has finished. */
  handshakes = 0;
  readonly bridge: Bridge;
  readonly consent: Consent;
  readonly requests: Requests;
  private readonly lifetime = new AbortController();
  private readonly heights: HeightFollower;
  private loads = 0;
  private deadline?: ReturnType<typeof setTimeout>;

  constructor(private readonly embedder: Embedder) {
    const { frame, display } = embedder;
    this.consent = new Consent({
      announce: (detail) => embedder.emit('mcp-app-request', detail, true),
      hasFocus: () => display.hasFocus,
      onChange: () => frame.requestUpdate(),
    });
    this.requests = new Requests(embedder, this.consent);
    this.heights = new HeightFollower((height) => {
      this.height = height;
      frame.requestUpdate();
    });
    this.bridge = new Bridge({
      send: (text) => this.sandbox?.send(text),
      trace: (from, message) => this.trace({ direction: from === 'widget' ? 'in' : 'out', message }),
      handlers: () => ({
        ...this.requests.handlers(),
        'ui/notifications/size-changed': ({ height }) => {
          // A widget that is not laid out reports no height, and in the other modes the page sets it.
          if (height && display.mode === 'inline') this.heights.report(height);
        },
      }),
      capabilities: () => ({
        ...this.requests.capabilities(),
        sandbox: { csp: this.policy?.csp, permissions: this.writesClipboard ? { clipboardWrite: {} } : {} },
      }),
      context: () => embedder.hostContext(),
      viewState: () => frame.viewState,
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
      const resource = await this.read();
      if (resource && !signal.aborted) this.mount(resource);
    } catch (error) {
      if (!signal.aborted) this.embedder.fail(toKitError(error, 'RESOURCE_INVALID'));
    }
  }

  stop(): void {
    clearTimeout(this.deadline);
    this.lifetime.abort();
    for (const part of [this.bridge, this.consent, this.requests, this.heights]) part.stop();
  }

  private async read(): Promise<AppResource | undefined> {
    const { html, csp, permissions, server, resourceUri = '' } = this.embedder.frame;
    if (html) return { html, meta: { csp, permissions } };
    if (server) this.failAfter(WIDGET_ANSWER_MS, 'SERVER_ERROR', `The server did not deliver ${resourceUri}`);
    else
      this.failAfter(
        WIDGET_HANDSHAKE_MS,
        'SERVER_MISSING',
        'resource-uri needs the server property, which was not set',
      );
    return server && readApp(server, resourceUri);
  }

  private mount({ html, meta }: AppResource): void {
    const { embedder } = this;
    const { signal } = this.lifetime;
    if (html.length > MAX_WIDGET_HTML) {
      throw new KitError('RESOURCE_INVALID', `The app's HTML is past the limit of ${MAX_WIDGET_HTML} characters.`);
    }
    this.meta = meta;
    this.policy = this.agreePolicy();
    this.guards = [!!embedder.frame.strict, embedder.frame.trustedHosts];
    this.reportPolicy(this.policy);
    // A listener may have removed the element.
    if (signal.aborted) return;
    clearTimeout(this.deadline);
    this.sandbox = new Sandbox({
      url: embedder.sandboxUrl,
      html: html.replace(/^\uFEFF/, ''),
      policy: this.policy.text,
      allow: this.writesClipboard ? 'clipboard-write' : '',
      signal,
      onMessage: (text) => this.bridge.receive(text),
      onStart: () => this.expectHandshake(),
      onLoad: () => {
        // A further load with no further handshake is a widget that has replaced itself with a blank page.
        if (++this.loads > 1 && this.loads > this.handshakes) this.expectHandshake();
      },
      onError: (error, fatal) => (fatal ? embedder.fail(error) : embedder.warn(error.code, error.message)),
    });
    embedder.frame.requestUpdate();
  }

  /** The page sees the well-formed domains. It can take some away, and it cannot add any. */
  private agreePolicy(): McpAppPolicy {
    const { frame } = this.embedder;
    const build = (allows?: (list: DomainList, source: string) => boolean): McpAppPolicy =>
      buildPolicy(this.meta.csp, {
        pageHost: location.hostname,
        trustedHosts: frame.trustedHosts,
        strict: frame.strict,
        allows,
      });
    const offered = build();
    const detail = { csp: plain(offered.csp), dropped: offered.dropped };
    const isVetoed = !this.embedder.emit('mcp-app-policy', detail, true);
    // A source that was not offered can pass only if a listener has just put it in `trustedHosts`.
    return build(
      (list, source) => !isVetoed && (!offered.csp[list]?.includes(source) || !!detail.csp?.[list]?.includes(source)),
    );
  }

  private reportPolicy(policy: McpAppPolicy): void {
    this.trace({ policy: policy.text, dropped: policy.dropped });
    const lines = policy.dropped.map(({ list, domain, reason }) => `${JSON.stringify(domain)} in ${list}: ${reason}`);
    if (lines.length) this.embedder.warn('DOMAIN_DROPPED', `The app's policy leaves out ${lines.join('; ')}.`);
  }

  private onReady(): void {
    const { embedder } = this;
    clearTimeout(this.deadline);
    const preferred = embedder.displayModes.find((mode) => mode === this.meta.preferredDisplayMode);
    // A widget that the reader only scrolls past must not take the screen.
    if (!this.handshakes++ && preferred && embedder.frame.loading?.toLowerCase() !== 'lazy') {
      void this.requests.setDisplayMode(preferred, this.lifetime.signal);
    }
    embedder.onReady();
  }

  private expectHandshake(): void {
    this.failAfter(WIDGET_HANDSHAKE_MS, 'HANDSHAKE_TIMEOUT', 'The app did not finish its handshake');
  }

  private failAfter(ms: number, code: string, what: string): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.embedder.fail(new KitError(code, `${what} within ${ms / 1000} s.`)), ms);
  }

  private trace(detail: object): void {
    const { agent, frame } = this.embedder;
    agent?.notify({ type: 'debug', source: 'mcp', detail: { widget: frame, uri: frame.resourceUri, ...detail } });
  }
}
