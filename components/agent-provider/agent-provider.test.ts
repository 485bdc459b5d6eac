import { ContextConsumer } from '@lit/context';
import { expect } from 'chai';
import { LitElement } from 'lit';
import { click, fixture, type, until } from '../../test/support/dom.js';
import { drive, heard, history, mountChat, scriptedAgent, settle } from '../agent-chat/chat.harness.js';
import { AgentChat, AgentClient, agentContext, defineElements } from '../index.js';

customElements.define(
  'agent-reader',
  class extends LitElement {
    consumer = new ContextConsumer(this, { context: agentContext, subscribe: true });
  },
);

describe('<agent-provider>', () => {
  it('shares its agent and labels, and each element hears each event once', async () => {
    const provider = fixture(
      '<agent-provider endpoint="/a"><agent-chat></agent-chat><agent-chat></agent-chat><agent-chat endpoint="/b"></agent-chat></agent-provider>',
    );
    const [first, second, apart] = provider.children;
    const { fetch, run } = scriptedAgent();
    Object.assign(provider, { options: { fetch }, labels: { send: 'Go' } });
    const types = ['agent-run-start', 'agent-state-change', 'agent-custom', 'agent-run-end'];
    const events = [provider, first, second].flatMap((target) => types.map((name) => heard(target, name)));
    await drive(second).button('Go');
    const sent = first.send('Hi');
    (await run()).emit({ type: 'STATE_SNAPSHOT', snapshot: { n: 1 } }, { type: 'CUSTOM', name: 'ping', value: 2 });
    (await run()).finish();
    await sent;
    await drive(second).shows('Hi');
    expect(events.map(({ length }) => length)).to.eql(Array(12).fill(1));
    expect([events[1][0], events[2][0]]).to.eql([{ state: { n: 1 } }, { name: 'ping', value: 2 }]);
    expect(apart.messages).to.eql([]);
  });

  it('reaches children that were there before it upgraded, with properties set before that', async () => {
    const provider = fixture(
      '<late-agent-provider><agent-reader></agent-reader><agent-chat><agent-reader></agent-reader></agent-chat></late-agent-provider>',
    );
    const lateChat = fixture('<late-agent-chat thread-id="t"></late-agent-chat>');
    const agent = (provider.agent = new AgentClient());
    lateChat.messages = history(2);
    defineElements({ prefix: 'late' });
    expect(lateChat.agent.messages).to.eql(history(2));
    await until(() => [...provider.querySelectorAll('agent-reader')].every(({ consumer }) => consumer.value === agent));
  });

  it('keeps no chat that was discarded', async () => {
    const provider = fixture('<agent-provider></agent-provider>');
    provider.agent.messages = history(2);
    await settle();
    const { size } = provider.agent.observers;
    for (let count = 0; count < 100; count++) {
      const chat = provider.appendChild(document.createElement('agent-chat'));
      await chat.updateComplete;
      chat.remove();
    }
    await settle();
    expect(provider.agent.observers.size).to.equal(size);
  });
});

describe("living in someone else's page", () => {
  it('uses the current endpoint and headers for the next request', async () => {
    const { chat, run } = mountChat();
    chat.setAttribute('endpoint', '/other');
    chat.headers = async () => ({ authorization: 'new' });
    void chat.send('Hi');
    const { url, headers } = await run();
    expect([url, headers.get('authorization')]).to.eql(['/other', 'new']);
  });

  it('resets nothing for fresh but equal objects, proxies among them', async () => {
    const { chat, fetch, shows, all, input } = mountChat('thread-id="t"');
    const load = async () => [];
    const bind = () =>
      Object.assign(chat, {
        labels: new Proxy({ send: 'Gửi' }, {}),
        headers: { a: 'b' },
        catalogs: [],
        options: { fetch },
        store: { load },
      });
    bind();
    await chat.agent.ready;
    chat.messages = new Proxy(history(2), {});
    await shows('Line m1.');
    await click(input);
    await type('draft');
    const rows = all('[part~=message]');
    const { thread } = chat.agent;
    bind().messages = history(2);
    await settle();
    expect(all('[part~=message]')).to.have.ordered.members(rows);
    expect([chat.agent.thread === thread, input.value]).to.eql([true, 'draft']);
  });

  it('survives being detached in mid-answer', async () => {
    const { chat, run, shows, button } = mountChat();
    const home = chat.parentElement;
    const sent = chat.send('Hi');
    (await run()).say('a', 'Before');
    await shows('Before');
    chat.remove();
    (await run()).say('b', 'Meanwhile');
    (await run()).finish();
    await sent;
    home.append(chat);
    await shows('Meanwhile');
    await button('Send');
  });

  it('switches conversation with thread-id, and restores one with persist', async () => {
    const { chat, shows, text, run } = mountChat(`persist="TAB" storage-key="${Math.random()}" thread-id="one"`);
    const sent = chat.send('Remember me');
    (await run()).finish();
    await sent;
    chat.setAttribute('thread-id', 'two');
    await until(() => !text().includes('Remember me'));
    chat.setAttribute('thread-id', 'one');
    await shows('Remember me');
  });

  it('lists the right words for a wrong one, and says why persist needs a key', async () => {
    const errors = heard(mountChat('layout="drawer" persist="local"').chat, 'agent-error');
    await until(() => errors.length === 2);
    expect(errors[0].message).to.include('inline, sidebar, popup');
    expect(errors[1].code).to.equal('STORAGE_KEY_MISSING');
  });

  it('takes every word in any letter case', async () => {
    const { chat, run, part } = mountChat(
      'layout="PopUp" open protocol="AG-UI" credentials="Include" persist="TAB" storage-key="k" generative-ui="text, CARD"',
    );
    const errors = heard(chat, 'agent-error');
    void chat.send('Hi');
    const [tool] = (await run()).input.tools;
    expect(JSON.stringify((await run()).input))
      .to.include('Card')
      .and.not.include('Slider');
    expect(chat.agent.options).to.include({ protocol: 'ag-ui', credentials: 'include', persist: 'tab' });
    expect([tool.name, getComputedStyle(part('panel')).position, errors]).to.eql(['render_ui', 'fixed', []]);
  });

  for (const [attribute, right] of [
    ['protocol="grpc"', 'ag-ui, copilotkit, ai-sdk'],
    ['credentials="all"', 'omit, same-origin, include'],
    ['persist="session"', 'tab, local'],
    ['generative-ui="Txt"', 'Text, '],
    ['suggestions="Plan, Book"', 'a JSON array'],
    ['suggestions="[null]"', 'a JSON array'],
    [`labels="{ send: 'Go' }"`, 'a JSON object'],
  ]) {
    it(`says what is right for ${attribute}, and still takes a message`, async () => {
      const { chat, shows } = mountChat(attribute);
      const errors = heard(chat, 'agent-error');
      void chat.send('Hi');
      await shows('Hi');
      expect((await until(() => errors[0])).message).to.include(right);
    });
  }

  it('reads "false", "no", "off" and "0" in a boolean attribute as off', () => {
    for (const [tag, attribute, property = attribute] of [
      ['agent-chat', 'open'],
      ['agent-chat', 'no-attachments', 'noAttachments'],
      ['agent-tool', 'submit'],
      ['agent-tool', 'needs-approval', 'needsApproval'],
      ['mcp-app-frame', 'strict'],
    ]) {
      const read = (value) => fixture(`<${tag} ${attribute}="${value}"></${tag}>`)[property];
      const on = ['', 'TRUE', attribute];
      expect([...on, 'false', 'False', 'no', 'OFF', '0'].filter(read)).to.eql(on);
    }
  });

  it('keeps its own wording for a label that is no text', async () => {
    const { chat, button } = mountChat();
    chat.labels = { send: () => 'Go', attach: 'Add' };
    await button('Add');
    await button('Send');
  });

  it('can be defined twice, warns of a foreign tag, and adds no styles to the page', () => {
    const { warn } = console;
    const warnings = [];
    console.warn = (text) => warnings.push(text);
    customElements.define('taken-agent-chat', class extends HTMLElement {});
    defineElements();
    defineElements({ prefix: 'taken-' });
    console.warn = warn;
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('taken-agent-chat');
    expect(mountChat().chat).to.be.instanceOf(AgentChat);
    expect([document.styleSheets.length, document.adoptedStyleSheets.length]).to.eql([0, 0]);
  });
});
