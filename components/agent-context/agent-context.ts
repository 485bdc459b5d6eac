import type { PropertyDeclarations } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import { AgentPart, forms } from '../../src/browser/agent-part.js';
import { toKitError } from '../../src/errors.js';

/**
 * Tells the agent something about the page at each run, for as long as this element is in the page.
 *
 * @tagname agent-context
 */
export class AgentContext extends AgentPart {
  static override properties: PropertyDeclarations = {
    description: {},
    for: {},
    value: {},
  };

  /** What the value is. */
  description = '';
  /** The id of a form, whose values are sent, or of another element, whose text is. */
  declare for?: string;
  /** A value, or a function that gives one. Without this and `for`, the element's own text is sent. */
  declare value?: unknown;

  protected attach(agent: AgentClient): () => void {
    const description = (): string => this.description;
    return agent.addContext({
      get description() {
        return description();
      },
      value: () => this.read().catch((error: unknown) => agent.thread.warn(toKitError(error, 'CONTEXT_FAILED'))),
    });
  }

  private async read(): Promise<unknown> {
    if (this.for) return (await forms.load()).readElement(this.target(this.for));
    if (this.value === undefined) return this.textContent.trim() || undefined;
    return typeof this.value === 'function' ? this.value() : this.value;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-context': AgentContext;
  }
}
