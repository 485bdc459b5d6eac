import { ContextProvider } from '@lit/context';
import { expect } from 'chai';
import { LitElement } from 'lit';
import { fixture } from '../../test/support/dom.js';
import { AgentClient } from '../agent/client.js';
import { AgentController } from './agent-controller.js';
import { agentContext } from './context.js';

let count = 0;

function counter(options) {
  class Counter extends LitElement {
    controller = new AgentController(this, options);
    render() {
      return this.controller.agent?.state.n;
    }
    async shown() {
      await this.updateComplete;
      return this.shadowRoot.textContent;
    }
  }
  customElements.define(`test-counter-${++count}`, Counter);
  return new Counter();
}

describe('AgentController', () => {
  it('updates its host for its topics only', async () => {
    const agent = new AgentClient({ state: { n: 1 } });
    const host = fixture('<div></div>').appendChild(counter({ agent: () => agent, on: ['state'] }));
    expect(await host.shown()).to.equal('1');
    agent.messages = [{ id: 'a', role: 'user', content: 'hi' }];
    expect(host.isUpdatePending).to.equal(false);
    agent.setState({ n: 2 });
    expect(await host.shown()).to.equal('2');
  });

  it('lets go while detached, and catches up afterwards', async () => {
    const agent = new AgentClient({ state: { n: 1 } });
    const parent = fixture('<div></div>');
    const host = parent.appendChild(counter({ agent }));
    await host.shown();
    host.remove();
    agent.setState({ n: 2 });
    expect([host.isUpdatePending, agent.observers.size]).to.deep.equal([false, 0]);
    parent.append(host);
    expect(await host.shown()).to.equal('2');
  });

  it('follows the agent that is provided around it', async () => {
    const [first, second] = [1, 2].map((n) => new AgentClient({ state: { n } }));
    const parent = fixture('<div></div>');
    const provider = new ContextProvider(parent, { context: agentContext, initialValue: first });
    const host = parent.appendChild(counter());
    expect(await host.shown()).to.equal('1');
    provider.setValue(second);
    expect(await host.shown()).to.equal('2');
    second.setState({ n: 3 });
    expect([await host.shown(), first.observers.size]).to.deep.equal(['3', 0]);
  });
});
