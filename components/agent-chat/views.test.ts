import { expect } from 'chai';
import { LitElement } from 'lit';
import { heard, mountChat } from './chat.harness.js';

describe("a page's views", () => {
  const textIn = ({ text }) => text.trim();
  customElements.define(
    'lit-view',
    class extends LitElement {
      static properties = { content: {} };
      render = () => textIn(this.content);
    },
  );
  customElements.define(
    'plain-view',
    class extends HTMLElement {
      set content(content) {
        this.textContent = textIn(content);
      }
    },
  );
  const mount = (host, first) => {
    const update = ({ content }) => void (host.textContent = textIn(content));
    update(first);
    return { update, destroy: () => host.replaceChildren() };
  };
  for (const [kind, view] of Object.entries({
    'a function': ({ content }) => textIn(content),
    'a mount object': { mount },
    'a custom element': 'plain-view',
    'a Lit element': 'lit-view',
  })) {
    it(`are reported when ${kind} fails on a later update, and come back with the next`, async () => {
      const { chat, run, shows, text } = mountChat();
      const errors = heard(chat, 'agent-error');
      chat.agent.addActivityView('note', view);
      void chat.send('Go');
      const { emit } = await run();
      const show = (text) =>
        emit({ type: 'ACTIVITY_SNAPSHOT', messageId: 'n', activityType: 'note', content: { text } });
      show('First');
      await shows('First');
      show(2);
      await shows('This could not be shown.');
      expect(errors[0].code).to.equal('VIEW_FAILED');
      show('Third');
      await shows('Third');
      expect(text()).to.not.include('could not');
    });
  }
});
