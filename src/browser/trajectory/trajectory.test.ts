import { expect } from 'chai';
import fc from 'fast-check';
import { click, fixture, type, until } from '../../../test/support/dom.js';
import { fuzzOptions } from '../../../test/support/fuzz.js';
import { call, say, scriptedAgent } from '../../../test/support/scripted-agent.js';
import { recordTrajectory } from './index.js';

const address = location.href;
afterEach(() => history.replaceState(null, '', address));

function record(agent, options = {}) {
  const events = [];
  const errors = [];
  const stop = recordTrajectory(agent, {
    sink: (batch) => events.push(...batch),
    onError: ({ code }) => errors.push(code),
    ...options,
  });
  return {
    events,
    errors,
    stop,
    named: (name) => events.filter((event) => event.name === name).map(({ value }) => value),
  };
}

describe('recordTrajectory', () => {
  it('puts the user and the agent on one timeline, through shadow roots', async () => {
    const { agent } = scriptedAgent([say('Looking'), call('find', { city: 'Hue' })]);
    agent.addTool({ name: 'find', handler: () => ({ count: 2 }) });
    const root = fixture('<my-form></my-form>').attachShadow({ mode: 'open' });
    root.innerHTML = `<label>Name <input></label><input data-trajectory="record" aria-label="City"><button>Go</button>
      <p data-trajectory="ignore"><button>Private</button></p>`;
    const { events, stop, named } = record(agent);
    for (const [index, text] of ['Private name', 'Hue'].entries()) {
      root.querySelectorAll('input')[index].focus();
      await type(text);
    }
    for (const button of root.querySelectorAll('button')) await click(button);
    history.pushState(null, '', '?step=2&who=Private+name');
    await agent.send('Find hotels');
    stop();
    expect(events.map(({ name }) => name).join(' ')).to.equal(
      'page input input click navigation thread.linked agent.message agent.run agent.message tool.call agent.run tool.call agent.run agent.message agent.run',
    );
    expect(named('input').map(({ value }) => value)).to.deep.equal(['[redacted]', 'Hue']);
    expect(named('click')[0].target).to.deep.equal({ tag: 'button', label: 'Go', within: ['my-form'] });
    expect(named('tool.call')).to.containSubset([
      { name: 'find', arguments: { city: 'Hue' } },
      { result: { count: 2 } },
    ]);
    expect(JSON.stringify(events)).to.include('step=2').and.not.include('Private');
  });

  it('records requests only if asked, never its own, and restores what it wrapped', async () => {
    const wrapped = () => [fetch, XMLHttpRequest.prototype.open, XMLHttpRequest.prototype.send, history.pushState];
    const before = wrapped();
    const quiet = record(scriptedAgent().agent);
    expect(fetch).to.equal(before[0]);
    quiet.stop();
    const events = [];
    const { stop } = record(scriptedAgent().agent, {
      network: true,
      sink: (batch) => (events.push(...batch), fetch('/package.json?own')),
    });
    dispatchEvent(new Event('pagehide'));
    await fetch('/package.json?key=abc');
    const request = new XMLHttpRequest();
    request.open('get', '/LICENSE');
    await new Promise((resolve) => (request.send(), request.addEventListener('loadend', resolve)));
    stop();
    const seen = events
      .slice(1)
      .map(({ value }) => [value.method, value.url.replace(location.origin, ''), value.status]);
    expect(seen).to.deep.equal([
      ['GET', '/package.json?key=[redacted]', 200],
      ['GET', '/LICENSE', 200],
    ]);
    expect(wrapped()).to.deep.equal(before);
  });

  it('drops and reports an event over 16 KB of UTF-8, and lets beforeSend edit or drop', async () => {
    const { agent } = scriptedAgent([say('谢'.repeat(6000))]);
    const beforeSend = (event) =>
      event.name === 'agent.run' ? null : { ...event, value: { ...event.value, app: 'shop' } };
    const { errors, stop, named } = record(agent, { beforeSend });
    await agent.send('a '.repeat(6000));
    stop();
    expect(errors).to.deep.equal(['EVENT_TOO_LARGE']);
    expect([named('agent.message').map(({ role, app }) => role + app), named('agent.run')]).to.deep.equal([
      ['usershop'],
      [],
    ]);
  });

  it('drops megabytes of text unread, and a run of one letter as it would any text', async () => {
    const { agent } = scriptedAgent([say('ann@example.org '.repeat(200_000)), say('a'.repeat(20_000))]);
    const { errors, stop } = record(agent, {
      beforeSend: (event) => void expect(event.value.text ?? '').to.not.include('ann@'),
    });
    await agent.send('Go');
    stop();
    expect(errors).to.deep.equal(['EVENT_TOO_LARGE', 'EVENT_TOO_LARGE']);
  });

  it('records messages that come by a snapshot or an edit, once each', async () => {
    const snapshot = { type: 'MESSAGES_SNAPSHOT', messages: [] };
    const { agent } = scriptedAgent([snapshot], [say('Again')]);
    agent.addRequestHook(
      ({ messages }) => (snapshot.messages = [...messages, { id: 'a', role: 'assistant', content: 'Whole' }]),
    );
    const { stop, named } = record(agent);
    await agent.send('First');
    await agent.edit(agent.messages[0].id, 'Second');
    stop();
    expect(named('agent.message').map(({ text }) => text)).to.deep.equal(['First', 'Whole', 'Second', 'Again']);
  });

  it('knows a secret field by its label, and a password that was filled in earlier', async () => {
    const { agent } = scriptedAgent([call('check', { digits: 737, said: 'swordfish' })]);
    const form = fixture(
      `<form data-trajectory="record"><label>CVC <input></label><input type="password" value="swordfish"></form>`,
    );
    form.addEventListener('submit', (event) => event.preventDefault());
    const { stop, named } = record(agent);
    form.querySelector('input').focus();
    await type('737');
    form.requestSubmit();
    await agent.send('Pay');
    stop();
    expect(named('input')[0]).to.not.have.property('value');
    expect(named('tool.call')[0].arguments).to.deep.equal({ digits: '[redacted]', said: '[redacted]' });
  });

  it('sends in batches, keeps a bounded queue, and tries a failed batch again', async () => {
    const sizes = [];
    let failing = true;
    const sink = (batch) => (failing ? Promise.reject(new Error('down')) : sizes.push(batch.length));
    const { errors, stop } = record(scriptedAgent().agent, { sink });
    const button = fixture('<button>Go</button>');
    for (let count = 0; count < 1500; count++) button.click();
    await until(() => errors.includes('TRAJECTORY_NOT_DELIVERED'));
    failing = false;
    stop();
    expect(sizes).to.deep.equal(Array(20).fill(50));
    expect(errors).to.have.members(['TRAJECTORY_QUEUE_FULL', 'TRAJECTORY_NOT_DELIVERED']);
  });

  it('lets no planted secret through', async () => {
    const digits = (count) => fc.stringMatching(new RegExp(`^[1-9][0-9]{${count - 1}}$`));
    const patterned = fc.oneof(
      fc.stringMatching(/^[a-z][a-z0-9.+]{3,12}@[a-z]{3,9}\.(com|co\.uk|vn)$/),
      fc
        .tuple(digits(2), digits(3), digits(4), fc.constantFrom(' ', '-', '.'))
        .map(([a, b, c, gap]) => `+${a} ${b}${gap}${b}${gap}${c}`),
      fc.tuple(digits(4), digits(4), fc.constantFrom(' ', '-', '')).map(([a, b, gap]) => [a, b, b, a].join(gap)),
      fc.stringMatching(/^(sk-|ghp_|xoxb-)[A-Za-z0-9]{20,40}$/),
      fc.stringMatching(/^eyJ[\w-]{10,20}\.[\w-]{10,30}\.[\w-]{10,20}$/),
      fc.stringMatching(/^[0-9a-f]{32}$/),
    );
    const shapeless = fc.stringMatching(/^zq[a-z !&]{4,10}[a-z]$/);
    const field = fc.constantFrom(
      'type="password"',
      'autocomplete="one-time-code"',
      'autocomplete="cc-csc"',
      'name="apiKey"',
    );
    await fc.assert(
      fc.asyncProperty(
        patterned,
        shapeless,
        shapeless.map((text) => `k${text.slice(1)}`),
        field,
        async (secret, typed, keyed, attributes) => {
          const { agent } = scriptedAgent([
            say(`Got ${secret}.`),
            call('save', { note: [secret], password: keyed, [secret]: 1 }),
          ]);
          agent.addTool({ name: 'save', handler: () => ({ echo: `was ${typed}`, nested: { access_token: keyed } }) });
          const { events, stop } = record(agent, { network: true });
          const form = fixture(
            `<div data-trajectory="record"><input ${attributes}><input><a href="#">${secret}</a></div>`,
          );
          for (const [index, value] of [typed, secret].entries()) {
            Object.assign(form.children[index], { value }).dispatchEvent(new Event('input', { bubbles: true }));
          }
          form.onclick = (event) => event.preventDefault();
          form.lastChild.click();
          const query = new URLSearchParams({ q: secret, again: typed, token: keyed });
          history.pushState(null, '', `/${encodeURIComponent(secret)}?${query}#${query}`);
          await fetch(`/package.json?${query}`, { headers: { authorization: keyed } });
          await agent.send(`Use ${secret}, then ${typed}, at https://ann:${encodeURIComponent(keyed)}@example.org/`);
          stop();
          history.replaceState(null, '', address);
          const text = JSON.stringify(events);
          expect(events.length).to.be.above(10);
          for (const planted of [secret, typed, keyed]) {
            for (const spelling of [
              planted,
              encodeURIComponent(planted),
              new URLSearchParams({ '': planted }).toString().slice(1),
            ]) {
              expect(text).to.not.include(spelling);
            }
          }
        },
      ),
      fuzzOptions(30),
    );
  });
});
