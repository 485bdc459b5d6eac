import type { LitElement } from 'lit';
import type { AgentClient } from '../agent/client.js';
import type { KitError } from '../errors.js';
import type { Lazy } from '../lazy.js';
import { AgentPart } from './agent-part.js';

/** What a panel element shows for one agent. */
export interface Panel {
  render(): unknown;
  destroy(): void;
}

export interface PanelModule {
  /** Gives the host its styles too. */
  createPanel(host: LitElement, agent: AgentClient): Panel;
}

/** An element whose code is fetched only when a page uses it. */
export abstract class PanelElement extends AgentPart {
  protected abstract readonly code: Lazy<PanelModule>;
  private panel?: Panel;

  protected attach(agent: AgentClient): () => void {
    let attached = true;
    const show = ({ createPanel }: PanelModule): void => {
      if (!attached) return;
      this.panel = createPanel(this, agent);
      this.requestUpdate();
    };
    this.code.load().then(show, (error: KitError) => agent.thread.warn(error));
    return () => {
      attached = false;
      this.panel?.destroy();
      this.panel = undefined;
    };
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await this.code.load().catch(() => {});
    return super.getUpdateComplete();
  }

  protected override render(): unknown {
    return this.panel?.render();
  }
}
