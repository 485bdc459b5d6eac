import { AgentClient } from '/product/agentic-elements.js';

export const mount = () => ({
  async send(messages) {
    const agent = new AgentClient({ endpoint: '/agent' });
    agent.messages = messages;
    await agent.run();
    return agent.messages.at(-1).content;
  },
});
