import { equal, type JsonObject } from '../json/values.js';
import { WIDGET_ANSWER_MS, WIDGET_TEARDOWN_MS } from '../limits.js';
import { BASE_SCHEMAS, checkParams, type Initialize, type Params } from './params.js';
import { type Handler, Peer, type PeerOptions, REFUSED, RpcError, UNKNOWN_METHOD } from './peer.js';
import type { ToolProgress } from './types.js';

export type Handlers = { [Method in keyof Params]?: Handler<Params[Method]> };

export const handlerIn = (handlers: Handlers, method: string): Handler | undefined =>
  Object.hasOwn(handlers, method) ? (handlers[method as keyof Params] as Handler | undefined) : undefined;

export interface BridgeOptions extends PeerOptions {
  capabilities(): JsonObject;
  context(): JsonObject;
  viewState(): JsonObject | null | undefined;
  progress(): ToolProgress;
  onReady(): void;
}

const PROTOCOL_VERSION = '2026-01-26';
const HOST_INFO = { name: 'agentic-elements', version: '0.1.0' };

/** The host's side of the MCP Apps protocol: the handshake, and keeping a widget up to date after it. */
export class Bridge {
  /** What the widget said of itself. */
  app?: Initialize;
  isReady = false;
  private isLeaving = false;
  private hasStandIn = false;
  private readonly peer: Peer;
  private sentContext: JsonObject = {};
  private readonly sentProgress = new Map<string, unknown>();
  private readonly own: Handlers = {
    ping: () => ({}),
    'ui/initialize': (app, signal) => this.initialize(app, signal),
    'ui/notifications/initialized': () => this.begin(),
  };

  constructor(private readonly options: BridgeOptions) {
    this.peer = new Peer({
      ...options,
      handle: (method, params, signal) => {
        checkParams(BASE_SCHEMAS, method, params);
        const own = handlerIn(this.own, method);
        return own ? own(params, signal) : options.handle(method, params, signal);
      },
    });
  }

  receive(text: string): void {
    this.peer.receive(text);
  }

  /** Sends what has changed in the context and the tool call. Before the handshake ends, it sends nothing. */
  sync(): void {
    if (!this.isReady || this.isLeaving) return;
    this.syncContext();
    this.syncProgress();
  }

  notify(method: string, params?: object): void {
    this.peer.notify(method, params);
  }

  async request(method: string, params: object = {}): Promise<unknown> {
    if (method.startsWith('tools/') && !this.app?.appCapabilities?.tools) {
      throw new RpcError(UNKNOWN_METHOD, 'The app has no tools of its own.');
    }
    return this.peer.request(method, params, WIDGET_ANSWER_MS);
  }

  /** Any answer will do, and so will none: many widgets do not know the method. */
  async teardown(): Promise<void> {
    // The page's properties may already describe the next widget, and this one must not see them.
    this.isLeaving = true;
    if (this.isReady) await this.peer.request('ui/resource-teardown', {}, WIDGET_TEARDOWN_MS).catch(() => {});
  }

  stop(): void {
    this.isReady = false;
    this.peer.reset();
  }

  // A widget may do this again, after a reload or in React's strict mode. It then gets everything again.
  private initialize(app: Initialize, signal: AbortSignal): JsonObject {
    if (this.isLeaving) throw new RpcError(REFUSED, 'The app is being closed.');
    // The SDK counts its ids from 0 again, and would take a late answer for that of a new request.
    if (this.app) this.peer.reset(signal);
    this.app = app;
    this.isReady = false;
    this.sentProgress.clear();
    this.sentContext = this.options.context();
    return {
      protocolVersion: PROTOCOL_VERSION,
      hostInfo: HOST_INFO,
      hostCapabilities: this.options.capabilities(),
      hostContext: { ...this.sentContext, viewState: this.options.viewState() ?? null },
    };
  }

  private begin(): void {
    if (!this.app || this.isReady) return;
    this.isReady = true;
    this.options.onReady();
  }

  private syncContext(): void {
    const context = this.options.context();
    const changed = Object.entries(context).filter(([key, value]) => !equal(value, this.sentContext[key]));
    this.sentContext = context;
    if (changed.length) this.notify('ui/notifications/host-context-changed', Object.fromEntries(changed));
  }

  private syncProgress(): void {
    const { partialInput, toolInput, toolResult, toolCancelled } = this.options.progress();
    // A result must come after an input.
    const input = toolInput ?? (toolResult && (this.sentProgress.get('input') ?? partialInput ?? {}));
    // If the real input comes after its stand-in, the result must follow it again.
    if (toolInput && this.hasStandIn && !equal(input, this.sentProgress.get('input')))
      this.sentProgress.delete('result');
    this.hasStandIn = !toolInput;
    if (input) this.sendOnce('input', input, { arguments: input });
    else if (partialInput) this.sendOnce('input-partial', partialInput, { arguments: partialInput });
    const reason = typeof toolCancelled === 'string' ? toolCancelled : undefined;
    if (toolResult) this.sendOnce('result', toolResult, toolResult);
    else if (toolCancelled) this.sendOnce('cancelled', toolCancelled, { reason });
    // The next call that this frame shows may end as the last one did.
    if (!toolResult) this.sentProgress.delete('result');
    if (!toolCancelled) this.sentProgress.delete('cancelled');
  }

  private sendOnce(step: string, value: unknown, params: object): void {
    const before = this.sentProgress.get(step);
    this.sentProgress.set(step, value);
    if (!equal(value, before)) this.notify(`ui/notifications/tool-${step}`, params);
  }
}
