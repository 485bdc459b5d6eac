import { PanelElement } from '../../src/browser/panel-element.js';
import { lazy } from '../../src/lazy.js';

const code = lazy(() => import('./panel.js'));

/**
 * Shows a developer what the agent did: events, timing, requests, state, surfaces and widgets.
 *
 * @tagname agent-inspector
 */
export class AgentInspector extends PanelElement {
  protected readonly code = code;
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-inspector': AgentInspector;
  }
}
