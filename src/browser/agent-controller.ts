import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { AgentClient } from '../agent/client.js';
import type { SubscribeOptions } from '../agent/subscribe.js';
import { agentContext } from './context.js';

export interface AgentControllerOptions<Agent> extends SubscribeOptions {
  /** The client, or a function that is read before each update. The default is that of the provider or chat around the host. */
  agent?: Agent | (() => Agent | undefined);
}

/** Updates a Lit element when its agent changes, for as long as the element is connected. */
export class AgentController<Agent extends AgentClient = AgentClient> implements ReactiveController {
  private readonly provided?: { value?: unknown };
  private subscription?: { agent: Agent; stop(): void };

  constructor(
    private readonly host: ReactiveElement,
    private readonly options: AgentControllerOptions<Agent> = {},
  ) {
    if (!options.agent) this.provided = new ContextConsumer(host, { context: agentContext, subscribe: true });
    host.addController(this);
  }

  get agent(): Agent | undefined {
    const { agent } = this.options;
    return typeof agent === 'function' ? agent() : (agent ?? (this.provided?.value as Agent | undefined));
  }

  hostConnected(): void {
    // The update subscribes, and shows what changed while the host was away.
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    this.follow(this.host.isConnected ? this.agent : undefined);
  }

  hostDisconnected(): void {
    this.follow(undefined);
  }

  private follow(agent: Agent | undefined): void {
    if (agent === this.subscription?.agent) return;
    this.subscription?.stop();
    this.subscription = agent && { agent, stop: agent.subscribe(() => this.host.requestUpdate(), this.options) };
  }
}
