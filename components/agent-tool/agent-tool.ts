import type { PropertyDeclarations, PropertyValues } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import type { Tool } from '../../src/agent/types.js';
import { AgentPart, forms } from '../../src/browser/agent-part.js';
import { flag } from '../../src/browser/flag.js';
import { toKitError } from '../../src/errors.js';
import type { Schema } from '../../src/schema.js';

/**
 * Gives the agent a page tool for as long as this element is in the page.
 *
 * @tagname agent-tool
 */
export class AgentTool extends AgentPart {
  static override properties: PropertyDeclarations = {
    name: {},
    label: {},
    description: {},
    for: {},
    submit: { type: Boolean, converter: flag },
    needsApproval: { type: Boolean, converter: flag, attribute: 'needs-approval' },
    parameters: { attribute: false },
    handler: { attribute: false },
    view: { attribute: false },
  };

  /** The tool's name. The default is the form's `toolname`. */
  declare name?: string;
  /** What the default card calls the tool, in place of its name. */
  declare label?: string;
  /** What the tool is for. The default is the form's `tooldescription`. */
  declare description?: string;
  /** The id of a form whose fields are the parameters. A call fills it. */
  declare for?: string;
  /** Submits the form too, after the user's approval. The form's `toolautosubmit` does the same. */
  submit = false;
  /** Asks the user before each call. */
  needsApproval = false;
  /** JSON Schema or a Standard Schema, for a tool without `for`. */
  declare parameters?: Schema;
  /** Runs a call, for a tool without `for`. */
  declare handler?: Tool['handler'];
  /** Draws the tool's calls in the chat. */
  declare view?: Tool['view'];

  protected override outdates(changed: PropertyValues): boolean {
    // The rest is read at each use, and a template may pass a new function each time it renders.
    return ['name', 'label', 'for', 'view'].some((name) => changed.has(name));
  }

  protected attach(agent: AgentClient): () => void {
    let isAttached = true;
    let remove: (() => void) | undefined;
    let registered: string | null | undefined;
    const register = (name?: string | null): void => {
      remove?.();
      registered = name;
      remove = name ? agent.addTool(this.tool(name)) : undefined;
    };
    // A stored call may wait for its approval, so the tool must be known before any run.
    register(this.name || this.find(this.for)?.getAttribute('toolname'));
    // A form is described at each run, since its fields change and the code for it loads on first use.
    const unhook = agent.addRequestHook(async ({ tools }) => {
      if (!this.for) return;
      const stale = tools.findIndex(({ name }) => name === registered);
      if (stale >= 0) tools.splice(stale, 1);
      try {
        const described = (await forms.load()).describeForm(this.form(), this);
        if (!isAttached) return;
        if (described.name !== registered) register(described.name);
        tools.push(described);
      } catch (error) {
        agent.thread.warn(toKitError(error, 'INVALID_SETTING'));
      }
    });
    return () => {
      isAttached = false;
      remove?.();
      unhook();
    };
  }

  private form(): Element {
    return this.target(this.for!);
  }

  private tool(name: string): Tool {
    const submits = (): boolean => !!this.for && (this.submit || flag(this.form().getAttribute('toolautosubmit')));
    const fill: Tool['handler'] = async (input, { signal }) =>
      (await forms.load()).useForm(this.form(), input, submits(), signal);
    const current = (): Partial<Tool> => (this.for ? { handler: fill } : this);
    return {
      name,
      label: this.label,
      view: this.view,
      needsApproval: () => this.needsApproval || submits(),
      get description() {
        return current().description;
      },
      get parameters() {
        return current().parameters;
      },
      get handler() {
        return current().handler;
      },
    };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-tool': AgentTool;
  }
}
