import { css, html, type TemplateResult } from 'lit';
import { AgentHost } from './agent-host.js';

/**
 * Makes an agent and shares it with the elements inside. It draws nothing of its own.
 *
 * @tagname agent-provider
 * @slot - The part of the page that uses the agent.
 * @fires {CustomEvent<AgentEventDetails["agent-run-start"]>} agent-run-start - A request to the agent has begun.
 * @fires {CustomEvent<AgentEventDetails["agent-run-end"]>} agent-run-end - A run has ended, well or not.
 * @fires {CustomEvent<AgentEventDetails["agent-state-change"]>} agent-state-change - The shared state has changed.
 * @fires {CustomEvent<AgentEventDetails["agent-error"]>} agent-error - Something failed.
 * @fires {CustomEvent<AgentEventDetails["agent-custom"]>} agent-custom - The agent sent a `CUSTOM` event.
 */
export class AgentProvider extends AgentHost {
  static override styles = css`
    :host(:not([hidden])) {
      display: contents;
    }
  `;

  protected override render(): TemplateResult {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-provider': AgentProvider;
  }
}
