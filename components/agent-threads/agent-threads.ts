import { PanelElement } from '../../src/browser/panel-element.js';
import { lazy } from '../../src/lazy.js';

const code = lazy(() => import('./panel.js'));

/**
 * Lists the conversations in the agent's store or on its CopilotKit runtime, with what that source can do:
 * new, switch, rename, delete and export.
 *
 * @tagname agent-threads
 * @csspart new - The button that starts a conversation.
 * @csspart list - The list.
 * @csspart thread - One conversation.
 * @csspart current - The open conversation.
 * @fires {CustomEvent<{ threadId: string }>} agent-thread-select - The user chose a conversation, or a new one.
 */
export class AgentThreads extends PanelElement {
  protected readonly code = code;
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-threads': AgentThreads;
  }
  interface GlobalEventHandlersEventMap {
    'agent-thread-select': CustomEvent<{ threadId: string }>;
  }
}
