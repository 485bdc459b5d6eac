import { ContextConsumer } from '@lit/context';
import { css, LitElement, type PropertyValues, type PropertyDeclarations } from 'lit';
import type { AgentClient } from '../agent/client.js';
import { KitError } from '../errors.js';
import { lazy } from '../lazy.js';
import { agentContext } from './context.js';

export const forms = lazy(() => import('./forms/for-agent.js'));

/** An element that is attached to the nearest chat's or provider's agent for as long as it is in the page. */
export abstract class AgentPart extends LitElement {
  static override properties: PropertyDeclarations = {
    agent: { attribute: false },
  };

  // Under a provider it would otherwise take a cell of the page's grid.
  static override styles = css`
    :host {
      display: none;
    }
  `;

  /** The agent to use in place of the nearest chat's or provider's. */
  declare agent?: AgentClient;

  private readonly provided = new ContextConsumer(this, { context: agentContext, subscribe: true });
  private attached?: { agent: AgentClient; detach(): void };

  /** Returns the undo function. */
  protected abstract attach(agent: AgentClient): () => void;

  /** Whether these changes call for attaching afresh. */
  protected outdates(_changed: PropertyValues): boolean {
    return false;
  }

  /** The element with this id, looked for each time, since pages replace their content. */
  protected find(id = ''): Element | null {
    return (this.getRootNode() as Document).getElementById?.(id) ?? document.getElementById(id);
  }

  protected target(id: string): Element {
    const element = this.find(id);
    if (element) return element;
    throw new KitError('TARGET_NOT_FOUND', `<${this.localName} for="${id}"> finds no element with that id.`);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.follow();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.follow();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.follow(this.outdates(changed));
  }

  private follow(afresh = false): void {
    const agent = this.isConnected ? (this.agent ?? this.provided.value) : undefined;
    if (agent === this.attached?.agent && !afresh) return;
    this.attached?.detach();
    this.attached = agent && { agent, detach: this.attach(agent) };
  }
}
