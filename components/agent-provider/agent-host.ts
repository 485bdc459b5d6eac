import { ContextProvider, ContextRoot } from '@lit/context';
import { LitElement, type PropertyValues, type PropertyDeclarations } from 'lit';
import type { Catalog } from '../../src/a2ui/catalog.js';
import { AgentClient } from '../../src/agent/client.js';
import type { AgentOptions, Notice, ThreadStore } from '../../src/agent/types.js';
import { agentContext, type Settings, settingsContext } from '../../src/browser/context.js';
import { flag } from '../../src/browser/flag.js';
import { choice } from '../../src/choice.js';
import { messageOf, toKitError } from '../../src/errors.js';
import { equal, isObject } from '../../src/json/values.js';
import { type Protocol, PROTOCOLS } from '../../src/transport/transport.js';
import { installA2ui } from '../a2ui-surface/install.js';
import { installGenerativeUi } from '../generative-ui/install.js';
import { installMcpApps } from '../mcp-app-frame/install.js';
import { eventFor } from './events.js';

let contextRoot: ContextRoot | undefined;

/** The connected chats that use an agent from further up. */
const borrowers = new WeakMap<AgentClient, AgentHost[]>();

/** Whether two values are the same, or are fresh copies of the same plain object or array. */
const isSame = (a: unknown, b: unknown): boolean =>
  a === b || ((a?.constructor === Object || Array.isArray(a)) && equal(a, b));

const sameItems = (a: readonly unknown[] = [], b: readonly unknown[] = []): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at]);

/** What `<agent-provider>` and `<agent-chat>` share: an agent, its settings, its events and its context. */
export abstract class AgentHost extends LitElement {
  static override properties: PropertyDeclarations = {
    endpoint: {},
    protocol: {},
    agentId: { attribute: 'agent-id' },
    threadId: { attribute: 'thread-id' },
    credentials: {},
    persist: {},
    storageKey: { attribute: 'storage-key' },
    generativeUi: { attribute: 'generative-ui' },
    mediaHosts: { attribute: 'media-hosts' },
    sandboxUrl: { attribute: 'sandbox-url' },
    headers: { attribute: false },
    store: { attribute: false },
    options: { attribute: false },
    catalogs: { attribute: false },
    labels: { type: Object },
    agent: { attribute: false, noAccessor: true },
  };

  /** The agent's address. */
  declare endpoint?: string;
  /** What the endpoint speaks. The default is `ag-ui`. */
  declare protocol?: Protocol;
  /** The agent's name on a CopilotKit runtime. */
  declare agentId?: string;
  /** The conversation to show. Changing it switches to another. */
  declare threadId?: string;
  /** Whether requests carry cookies, as in `fetch`. */
  declare credentials?: RequestCredentials;
  /** Keeps history in this tab or in this browser. Needs `storage-key`. */
  declare persist?: 'tab' | 'local';
  /** Says whose history is stored, such as a user id. */
  declare storageKey?: string;
  /** Offers the agent a tool that draws A2UI. A list of component names offers only those. */
  declare generativeUi?: boolean | string;
  /** The hosts whose images, audio and video load without a click. */
  declare mediaHosts?: string;
  /** The address of `sandbox.html`, for MCP widgets on a page with a strict policy. */
  declare sandboxUrl?: string;
  /** Request headers, or a function that is awaited for each request. */
  declare headers?: AgentOptions['headers'];
  /** The page's own place for history. */
  declare store?: ThreadStore;
  /** Any other `AgentClient` options, such as `fetch`, `transport` or `forwardedProps`. */
  declare options?: AgentOptions;
  /** A2UI catalogs beside the default one. */
  declare catalogs?: readonly Catalog[];
  /** The page's own wording, by label name. */
  declare labels?: Settings['labels'];

  /** @internal */
  settings: Settings = {};
  /** What a provider further up hands down. @internal */
  protected outer: { agent?: AgentClient; settings?: Settings } = {};
  private own?: AgentClient;
  private given?: AgentClient;
  private current?: AgentClient;
  private applied: Record<string, unknown> = {};
  private leave?: () => void;
  private withdrawUi?: () => void;
  private readonly complaints = new Set<string>();
  private readonly agentProvider = new ContextProvider(this, { context: agentContext });
  private readonly settingsProvider = new ContextProvider(this, { context: settingsContext });

  /** The `AgentClient`. Set it to use one of your own. */
  get agent(): AgentClient {
    return this.sync();
  }

  set agent(agent: AgentClient | undefined) {
    this.given = agent;
    this.requestUpdate();
  }

  override connectedCallback(): void {
    // Holds the requests of children that upgrade before their provider.
    if (!contextRoot) (contextRoot = new ContextRoot()).attach(document.documentElement);
    super.connectedCallback();
    // At once, so that properties set before the upgrade are in force when the page's next line runs.
    this.requestUpdate();
    this.performUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An agent that outlives this element must not hold on to it.
    if (this.current === this.own) return;
    this.leave?.();
    this.leave = undefined;
  }

  protected override willUpdate(_changed: PropertyValues): void {
    this.sync();
  }

  /** Reads an attribute that is one of a few words. A wrong one is reported once. @internal */
  protected word<T extends string>(name: string, value: string | undefined, words: readonly T[]): T | undefined {
    try {
      return choice(name, value, words);
    } catch (error) {
      this.complain(messageOf(error));
      return undefined;
    }
  }

  /** Reports once that a setting is not what it `takes`. Lit reads an attribute that is no JSON as `null`. @internal */
  refuse(name: string, value: unknown, takes: string): void {
    if (value != null || this.hasAttribute(name)) this.complain(`${name} takes ${takes}.`);
  }

  /** Reports a fault that the conversation survives. @internal */
  report(error: unknown, code: string): void {
    this.agent.thread.warn(toKitError(error, code));
  }

  private complain(message: string): void {
    if (!this.complaints.has(message)) queueMicrotask(() => this.report(message, 'INVALID_SETTING'));
    this.complaints.add(message);
  }

  private sync(): AgentClient {
    const { outer } = this;
    const hasConnection = this.endpoint || this.options?.endpoint || this.options?.transport;
    const options = this.readOptions();
    const agent = this.given ?? (hasConnection ? undefined : outer.agent) ?? (this.own ??= new AgentClient(options));
    if (agent !== this.current) {
      this.leave?.();
      this.leave = undefined;
      this.applied = {};
      this.current = agent;
    }
    this.configure(agent, options);
    this.shareSettings();
    if (!this.leave && (this.isConnected || agent === this.own)) this.join(agent);
    this.offerUi(this.leave && agent);
    this.agentProvider.setValue(agent);
    return agent;
  }

  private readOptions(): AgentOptions {
    const { endpoint, agentId, storageKey, headers, store } = this;
    const named = {
      endpoint,
      agentId,
      storageKey,
      headers,
      store,
      threadId: this.threadId || undefined,
      // A wrong protocol goes through, so that sending fails with its name and nothing is sent in another.
      protocol: this.word('protocol', this.protocol, PROTOCOLS) ?? this.protocol,
      credentials: this.word('credentials', this.credentials, ['omit', 'same-origin', 'include']),
      persist: this.word('persist', this.persist, ['tab', 'local']),
    };
    return { ...this.options, ...Object.fromEntries(Object.entries(named).filter(([, value]) => value != null)) };
  }

  /** Passes on only what changed here, which leaves alone what the page or a provider has set on the agent. */
  private configure(agent: AgentClient, options: AgentOptions): void {
    const before = this.applied;
    const next = (this.applied = options as Record<string, unknown>);
    const changed = Object.keys({ ...before, ...next }).filter((name) => !isSame(before[name], next[name]));
    if (changed.length) agent.configure(Object.fromEntries(changed.map((name) => [name, next[name]])));
  }

  private shareSettings(): void {
    const outer = this.outer.settings ?? {};
    const { catalogs: known, ...before } = this.settings;
    const catalogs = this.catalogs ?? outer.catalogs;
    if (!isObject(this.labels)) this.refuse('labels', this.labels, 'a JSON object of texts');
    const next = {
      mediaHosts: this.mediaHosts ?? outer.mediaHosts,
      sandboxUrl: this.sandboxUrl ?? outer.sandboxUrl,
      labels: { ...outer.labels, ...this.labels },
    };
    if (equal(before, next) && sameItems(known, catalogs)) return;
    this.settings = { ...next, catalogs: sameItems(known, catalogs) ? known : catalogs && [...catalogs] };
    this.settingsProvider.setValue(this.settings);
  }

  private join(agent: AgentClient): void {
    const undo = [agent.observe((notice) => this.fire(notice, agent)), () => this.offerUi()];
    this.leave = () => undo.forEach((each) => each());
    if (agent === this.outer.agent) {
      borrowers.set(agent, [...(borrowers.get(agent) ?? []), this]);
      undo.push(() =>
        borrowers.set(
          agent,
          borrowers.get(agent)!.filter((each) => each !== this),
        ),
      );
    } else {
      undo.push(...[installA2ui, installMcpApps].map((install) => install(agent, this, () => this.settings)));
    }
  }

  /** Keeps `render_ui` on the agent for as long as there is one and `generative-ui` is on. */
  private offerUi(agent?: AgentClient): void {
    if (agent && flag(String(this.generativeUi ?? false))) {
      this.withdrawUi ??= installGenerativeUi(
        agent,
        () => this.settings,
        () => this.generativeUi,
      );
    } else {
      this.withdrawUi?.();
      this.withdrawUi = undefined;
    }
  }

  /** Each chat hears an event once, and so does the provider: the first chat's event bubbles up to it. */
  private fire(notice: Notice, agent: AgentClient): void {
    const event = eventFor(notice, agent);
    if (!event) return;
    const chats = borrowers.get(agent) ?? [];
    const bubbles = (chats[0] ?? this) === this;
    if (bubbles && notice.type === 'error' && !notice.fatal) console.warn(notice.error);
    if (bubbles || chats.includes(this))
      this.dispatchEvent(new CustomEvent(event[0], { detail: event[1], bubbles, composed: bubbles }));
  }
}
