import { AgentClient } from '../../src/agent/client.js';
import { toolPropsReader } from '../../src/agent/tool-props.js';
import { callsOf, textOf } from '../../src/agent/transcript.js';

/** A page with one page tool and a store that outlives a reload. */
export class Page {
  /** The call id of each run of the page tool's handler. */
  handled = [];
  #saved;

  constructor({ endpoint, protocol }, options = {}) {
    this.options = { endpoint, protocol, threadId: crypto.randomUUID(), ...options };
    this.#open();
  }

  #open() {
    const store = {
      load: async () => this.#saved && JSON.parse(this.#saved),
      save: async (_, { messages, state, pending }) => {
        if (this.agent === agent) this.#saved = JSON.stringify({ messages, state, pending });
      },
    };
    const agent = (this.agent = new AgentClient({ store, ...this.options }));
    agent.addTool({
      name: 'highlight',
      parameters: { type: 'object', properties: { target: { type: 'string' } }, required: ['target'] },
      handler: ({ target }, { toolCallId }) => {
        this.handled.push(toolCallId);
        return `marked ${target}`;
      },
    });
  }

  /** Drops the client, as closing a page does, and opens another on what was stored. */
  async reload() {
    const closed = this.agent;
    this.#open();
    closed.loop.abort(false);
    await this.agent.ready;
  }

  until(condition) {
    const { agent } = this;
    return new Promise((resolve) => {
      const check = () => condition(agent) && (stop(), resolve());
      const stop = agent.observe(check);
      check();
    });
  }

  settled() {
    return this.until(({ status }) => status !== 'running');
  }

  /** What the view of the latest tool call is given. */
  get call() {
    return toolPropsReader(this.agent, this.agent.messages.flatMap(callsOf).at(-1).id)();
  }

  /** The transcript, a line for each message. */
  get lines() {
    return this.agent.messages.map(
      (message) => `${message.role}: ${textOf(message.content) || callsOf(message)[0]?.function.name}`,
    );
  }
}
