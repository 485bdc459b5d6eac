import { expect } from 'chai';
import { AgentClient } from '../../src/agent/client.js';
import { define } from '../../src/browser/define.js';
import { axeFindings, click, deep, deepAll, deepText, fixture, press, type, until } from '../../test/support/dom.js';
import { scripted } from '../../test/support/scripted-agent.js';
import { AgentThreads } from './agent-threads.js';

define('agent-threads', AgentThreads);

async function setUp(options = { persist: 'local', storageKey: crypto.randomUUID() }) {
  const agent = new AgentClient({ transport: scripted(), ...options });
  const element = Object.assign(fixture('<agent-threads></agent-threads>'), { agent });
  const titles = () => deepAll(element, '.title').map((button) => deepText(button).trim());
  const act = async (name) => {
    const button = await until(() => deep(element, `[aria-label="${name}"]`));
    button.focus();
    await press('Enter');
  };
  await element.updateComplete;
  return { agent, element, titles, act };
}

describe('<agent-threads>', () => {
  it('lists, starts and switches conversations', async () => {
    const { agent, element, titles } = await setUp();
    await agent.send('Hue');
    await click(await until(() => deep(element, '[part=new]')));
    await agent.send('Hanoi');
    await until(() => titles().join() === 'Hanoi,Hue');
    await click(deepAll(element, '.title')[1]);
    await until(
      () => agent.messages[0]?.content === 'Hue' && deepText(deep(element, '[aria-current=true]')).includes('Hue'),
    );
    expect(await axeFindings(element)).to.deep.equal([]);
  });

  it('tells the page of a choice, even of the open conversation', async () => {
    const { agent, element } = await setUp();
    const chosen = [];
    element.addEventListener('agent-thread-select', ({ detail }) => chosen.push(detail.threadId));
    await agent.send('Hue');
    const first = agent.threadId;
    await click(await until(() => deep(element, '.title')));
    await click(deep(element, '[part=new]'));
    expect(chosen).to.deep.equal([first, agent.threadId]);
  });

  it('renames, exports and deletes by keyboard', async () => {
    const { agent, element, titles, act } = await setUp();
    await agent.send('Hue');
    await act('Rename: Hue');
    await until(() => deep(element, 'input:focus'));
    await type('Spring/trip');
    await press('Enter');
    await until(() => titles()[0] === 'Spring/trip');

    let saved;
    const { click: original } = HTMLElement.prototype;
    HTMLAnchorElement.prototype.click = function () {
      saved = fetch(this.href).then(async (response) => [this.download, await response.json()]);
    };
    await act('Export: Spring/trip');
    const [name, file] = await until(() => saved).finally(() => (HTMLAnchorElement.prototype.click = original));
    expect([name, file.messages]).to.deep.equal(['Spring_trip.json', agent.messages]);

    await act('Delete: Spring/trip');
    await click(await until(() => deep(element, 'button.danger')));
    await until(() => deepText(element).includes('No conversations yet'));
    expect(agent.messages).to.deep.equal([]);
  });

  it('offers only what its source can do, and says why a listing fails', async () => {
    const transport = { ...scripted(), listThreads: async () => [{ id: 'a', title: '<b>One</b>' }] };
    const { agent, element, titles } = await setUp({ transport });
    await until(() => titles()[0] === '<b>One</b>');
    expect(deepAll(element, 'button')).to.have.length(2);
    transport.listThreads = () => Promise.reject(new Error('Sign in first'));
    agent.newThread();
    await until(() => deep(element, '[role=alert]')?.textContent === 'Sign in first');
  });
});
