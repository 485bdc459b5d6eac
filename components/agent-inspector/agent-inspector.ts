import { css } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import { PanelElement } from '../../src/browser/panel-element.js';
import { lazy } from '../../src/lazy.js';

const code = lazy(() => import('./panel.js'));

/**
 * Shows a developer what the agent did: events, timing, requests, state, surfaces and widgets.
 *
 * @tagname agent-inspector
 */
export class AgentInspector extends PanelElement {
  // It has its room before its code, so that the page does not jump.
  static override styles = css`
    :host(:not([hidden])) {
      display: block;
      height: 28rem;
    }
  `;

  protected readonly code = code;

  protected override attach(agent: AgentClient): () => void {
    const detach = super.attach(agent);
    // A request waits for the panel's code, so that the first run is seen too.
    const unhook = agent.addRequestHook(() => code.load().catch(() => {}));
    return () => {
      unhook();
      detach();
    };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-inspector': AgentInspector;
  }
}
