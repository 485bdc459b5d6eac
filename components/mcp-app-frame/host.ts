import { ContextConsumer } from '@lit/context';
import { adoptStyles, type ReactiveController, type TemplateResult } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import { agentContext, type Settings, settingsContext } from '../../src/browser/context.js';
import { emit } from '../../src/browser/events.js';
import { LabelsController } from '../../src/browser/labels.js';
import { type KitError, messageOf } from '../../src/errors.js';
import { equal, type JsonObject } from '../../src/json/values.js';
import { resultText, visibleText } from '../../src/mcp/text.js';
import { DISPLAY_MODES } from '../../src/mcp/params.js';
import type { DisplayMode, McpAppPolicy, McpServer } from '../../src/mcp/types.js';
import type { Embedder } from './embedder.js';
import type { McpAppIdentity } from './events.js';
import { readHostContext } from './host-context.js';
import { type AppLabels, appLabels } from './labels.js';
import type { McpAppFrame } from './mcp-app-frame.js';
import { Outbox } from './outbox.js';
import { type Ending, Panel } from './panel.js';
import { Session } from './session.js';
import { FrameSettings } from './settings.js';
import { styles } from './styles.js';

const NAME_CHARACTERS = 60;
/** How near the viewport a lazy widget starts. */
const NEAR = '400px';

/** The working part of `<mcp-app-frame>`: it starts and stops the widget as the element and its properties change. */
export class AppHost implements ReactiveController, Embedder {
  readonly checked: FrameSettings;
  private readonly root: ShadowRoot;
  private readonly panel: Panel;
  private readonly agents;
  private readonly settings;
  private readonly labels: LabelsController<AppLabels>;
  private readonly resizes = new ResizeObserver(() => this.sync());
  private readonly approaches: IntersectionObserver;
  private isNear = false;
  private session?: Session;
  /** The properties that the session was started from. */
  private source?: unknown[];
  private ended?: Ending;
  /** The user has asked for this very widget. */
  private isWanted = false;
  private closing?: Promise<void>;
  /** The frame's server, except that a widget on its way out keeps its own. */
  private pageServer?: McpServer;
  private appName?: string;
  /** The view state that a widget last saved, and which widget that was. */
  private saved?: { state: JsonObject | null; origin?: unknown[] };
  private origin?: unknown[];
  private readonly outbox = new Outbox(
    () => this.session?.bridge,
    () => !this.ended && this.frame.isConnected,
  );

  constructor(readonly frame: McpAppFrame) {
    const root = (this.root = frame.shadowRoot!);
    adoptStyles(root, styles);
    this.checked = new FrameSettings(frame, (message) => this.warn('INVALID_SETTING', message));
    this.agents = new ContextConsumer(frame, { context: agentContext, subscribe: true });
    this.settings = new ContextConsumer(frame, { context: settingsContext, subscribe: true });
    this.labels = new LabelsController(frame, appLabels, () => this.ownLabels());
    this.panel = new Panel(root, {
      reload: () => {
        this.isWanted = true;
        void this.reload();
      },
      restyle: () => this.sync(),
    });
    this.approaches = new IntersectionObserver(
      (entries) => {
        this.isNear = entries.at(-1)!.isIntersecting;
        // This also catches up with a theme that changed while the browser skipped this part of the page.
        if (this.isNear) frame.requestUpdate();
      },
      { rootMargin: NEAR, scrollMargin: NEAR } as IntersectionObserverInit,
    );
    frame.addController(this);
  }

  get agent(): AgentClient | undefined {
    return this.agents.value;
  }

  get server(): McpServer | undefined {
    return this.session?.source?.server ?? this.pageServer;
  }

  get sandboxUrl(): string | undefined {
    return this.frame.sandboxUrl || this.settings.value?.sandboxUrl || undefined;
  }

  get policy(): McpAppPolicy | undefined {
    return this.session?.policy;
  }

  get identity(): McpAppIdentity {
    const { label, resourceUri } = this.frame;
    return { name: label || this.appName || this.labels.value.appName, resourceUri };
  }

  get displayMode(): DisplayMode {
    return this.session?.interaction?.display.mode ?? 'inline';
  }

  get displayModes(): DisplayMode[] {
    const { session } = this;
    if (!session?.bridge.app) return ['inline'];
    const lists = [session.meta.availableDisplayModes, session.bridge.app.appCapabilities?.availableDisplayModes];
    const declared = lists.find(Array.isArray) ?? DISPLAY_MODES;
    return DISPLAY_MODES.filter((mode) => mode === 'inline' || declared.includes(mode));
  }

  hostConnected(): void {
    this.approaches.observe(this.frame);
    this.frame.requestUpdate();
  }

  hostDisconnected(): void {
    this.approaches.disconnect();
    this.isNear = false;
    this.stop();
    this.outbox.flush();
  }

  hostUpdated(): void {
    this.panel.updated();
    if (this.frame.isConnected) this.follow();
    this.sync();
  }

  render(): TemplateResult {
    const { session, frame, ended } = this;
    const labels = this.labels.refresh();
    return this.panel.render({
      ...this.identity,
      labels,
      isEmpty: !frame.html && !frame.resourceUri,
      isReady: !!session?.handshakes,
      iframe: session?.sandbox?.iframe,
      height: session?.height,
      maxHeight: this.checked.maxHeight,
      hasBorder: session?.meta.prefersBorder !== false,
      domains: session?.renderDomains(labels),
      overlay: session?.interaction?.overlay,
      ended,
      fallback: ended ? resultText(frame.toolResult) : '',
    });
  }

  ownLabels(): Settings['labels'] {
    return { ...this.settings.value?.labels, ...this.frame.labels };
  }

  hostContext(): JsonObject {
    const { displayMode, displayModes: availableDisplayModes } = this;
    const { maxHeight, hostContext } = this.checked;
    const placement = { locale: this.labels.lang, displayMode, availableDisplayModes, maxHeight };
    return readHostContext(this.root, placement, hostContext);
  }

  emit(name: string, detail: object, cancelable?: boolean): boolean {
    return emit(this.frame, name, Object.assign(detail, this.identity), cancelable);
  }

  warn(code: string, message: string): void {
    this.emit('mcp-app-error', { code, message, fatal: false });
  }

  fail(error: KitError): void {
    this.end(error);
    this.emit('mcp-app-error', { code: error.code, message: error.message, fatal: true });
  }

  saveViewState(state: JsonObject | null): void {
    this.frame.viewState = state;
    this.saved = { state, origin: this.origin };
    this.emit('mcp-app-state-change', { state });
  }

  onReady(): void {
    const { session } = this;
    const { appInfo, appCapabilities } = session?.bridge.app ?? {};
    this.appName = visibleText(appInfo?.title ?? appInfo?.name ?? '')
      .slice(0, NAME_CHARACTERS)
      .trim();
    this.frame.requestUpdate();
    this.sync();
    this.outbox.flush();
    this.emit('mcp-app-ready', { appInfo, appCapabilities });
  }

  async close(): Promise<void> {
    await this.teardown();
    if (this.ended === 'closed') return;
    this.end('closed');
    this.emit('mcp-app-close', {});
  }

  async reload(): Promise<void> {
    await this.teardown();
    this.ended = undefined;
    this.frame.requestUpdate();
  }

  replace(): void {
    this.origin = undefined;
    if (this.saved) this.saved.origin = undefined;
    void this.reload();
  }

  async setDisplayMode(mode: DisplayMode): Promise<void> {
    (await this.session?.interact())?.display.set(mode);
  }

  notify(method: string, params?: object): void {
    if (method === 'notifications/tools/list_changed') this.session?.interaction?.toServer.visibility.forget();
    this.outbox.notify(method, params);
  }

  request(method: string, params?: object): Promise<unknown> {
    return this.outbox.request(method, params);
  }

  /** Starts the widget when it is due, and again when it has become another one. */
  private follow(): void {
    const { html, resourceUri, server, csp, permissions, strict, trustedHosts } = this.frame;
    const { isLazy } = this.checked;
    const origin = html ? [html, JSON.stringify([csp, permissions])] : [resourceUri, !!server];
    const source = [...origin, this.sandboxUrl];
    const guards = [!!strict, trustedHosts];
    // Until the policy is built, the page may still change what goes into it.
    const isStale = !equal(source, this.source) || (this.policy && !equal(guards, this.session?.guards));
    this.source = source;
    if (isStale) this.isWanted = false;
    if (isStale && (this.session ?? this.ended)) return void this.reload();
    if (!this.closing) this.pageServer = server;
    if (server && !this.closing) void this.session?.source?.offer(server);
    if (this.session || this.ended || !(html || resourceUri)) return;
    if (this.frame.needsClickInChat && this.agent && !this.isWanted) return this.end('unopened');
    if (isLazy && !this.isNear) return;
    if (this.saved?.state === this.frame.viewState && !equal(origin, this.saved?.origin))
      this.frame.viewState = undefined;
    this.origin = origin;
    this.appName = undefined;
    this.session = new Session(this);
    this.resizes.observe(this.root.querySelector('.stage')!);
    void this.session.start();
  }

  private sync(): void {
    try {
      this.session?.bridge.sync();
    } catch (error) {
      this.warn('INVALID_SETTING', `The tool's input or result is not JSON: ${messageOf(error)}`);
    }
  }

  private async teardown(): Promise<void> {
    const { session } = this;
    if (!session?.bridge.isReady) return this.stop();
    return (this.closing ??= session.bridge.teardown().then(() => {
      this.closing = undefined;
      if (session === this.session) this.stop();
    }));
  }

  private end(reason: Ending): void {
    this.stop();
    this.ended = reason;
    this.outbox.flush();
    this.frame.requestUpdate();
  }

  private stop(): void {
    this.resizes.disconnect();
    this.session?.stop();
    this.session = undefined;
  }
}
