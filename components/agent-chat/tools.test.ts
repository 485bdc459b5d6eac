import { expect } from 'chai';
import { html } from 'lit';
import { click, deepText, press, type, until } from '../../test/support/dom.js';
import { heard, mountChat, settle } from './chat.harness.js';

const asking = (interrupt) => ({ type: 'interrupt', interrupts: [{ id: 'i', reason: 'ask', ...interrupt }] });

describe('the default tool card', () => {
  it("goes through a server tool's states, approval included", async () => {
    const { chat, run, part, button, shows, focused } = mountChat();
    const reaches = (state) => until(() => part('tool')?.dataset.state === state, state);
    void chat.send('Book');
    const first = await run();
    first.emit(
      { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'book' },
      { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"city":"Hu' },
    );
    await reaches('input-streaming');
    first.emit({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: 'ế"}' }, { type: 'TOOL_CALL_END', toolCallId: 'c' });
    await reaches('input-available');
    first.finish(asking({ toolCallId: 'c', message: 'It costs 40.' }));
    await reaches('approval-requested');
    expect(deepText(part('tool')))
      .to.match(/city\s*Huế/)
      .and.include('It costs 40.');
    expect(part('interrupt')).to.equal(undefined);
    (await button('Approve')).focus();
    await press('Enter');
    await reaches('approval-responded');
    expect(focused()).to.not.equal(null);
    (await run(1)).emit({ type: 'TOOL_CALL_RESULT', messageId: 't', toolCallId: 'c', content: 'Room 12' });
    await reaches('output-available');
    await click(part('tool').querySelector('summary'));
    await shows('Room 12');
  });

  it("shows a page tool's label, which the agent never gets", async () => {
    const { chat, run, shows, text } = mountChat(
      '',
      '<agent-tool name="ship_it" label="Send the parcel"></agent-tool>',
    );
    chat.agent.addTool({ name: 'refund_it', label: 'Refund the order', needsApproval: true, handler() {} });
    void chat.send('Go');
    const first = await run();
    for (const name of ['ship_it', 'refund_it']) first.call(name, name, {});
    await shows('Send the parcel');
    await shows('Refund the order');
    expect(text()).to.not.include('_it');
    expect(JSON.stringify(first.input))
      .to.include('ship_it')
      .and.not.match(/parcel|order/);
  });

  it('shows a denial and a failure', async () => {
    const { chat, run, all, button, shows } = mountChat();
    let paid = 0;
    chat.agent.addTool({ name: 'pay', needsApproval: true, handler: () => paid++ });
    chat.agent.addTool({ name: 'look', handler: () => Promise.reject(new Error('No signal')) });
    void chat.send('Go');
    for (const name of ['pay', 'look']) (await run()).call(name, name, {});
    (await run()).finish();
    await click(await button('Deny'));
    await run(1);
    await shows('No signal');
    expect([paid, ...all('[part=tool]').map(({ dataset }) => dataset.state)]).to.eql([
      0,
      'output-denied',
      'output-error',
    ]);
  });

  it('offers Retry and Cancel for a tool that a reload cut short', async () => {
    const attributes = `persist="tab" storage-key="${Math.random()}" thread-id="t"`;
    const before = mountChat(attributes);
    let started = false;
    before.chat.agent.addTool({ name: 'pay', handler: () => new Promise(() => (started = true)) });
    void before.chat.send('Pay');
    (await before.run()).call('c', 'pay', {});
    (await before.run()).finish();
    await until(() => started);
    await before.chat.agent.thread.save();
    before.chat.remove();

    const { chat, button, shows, run } = mountChat(attributes);
    let paid = 0;
    chat.agent.addTool({ name: 'pay', handler: () => ++paid });
    await shows('Interrupted');
    await button('Cancel');
    expect(paid).to.equal(0);
    await click(await button('Retry'));
    expect((await run()).input.messages.at(-1)).to.include({ role: 'tool', content: '1' });
  });
});

describe("a page's views", () => {
  it('live in the light DOM, answer their call, and stay after the tool has gone', async () => {
    const { chat, run, shows } = mountChat();
    const remove = chat.agent.addTool({
      name: 'pick',
      view: ({ output, respond }) =>
        output ? `Picked ${output}` : html`<button @click=${() => respond('red')}>Red</button>`,
    });
    void chat.send('Pick');
    (await run()).call('c', 'pick', {});
    (await run()).finish();
    await until(() => chat.agent.status === 'waiting');
    await click(await until(() => chat.querySelector('button')));
    await run(1);
    remove();
    await shows('Picked red');
  });

  it('are not updated by the tokens of their message, and are destroyed with a discarded chat', async () => {
    const { chat, run, shows } = mountChat();
    const log = [];
    chat.agent.addToolView('*', {
      mount: () => (log.push('mount'), { update: () => log.push('update'), destroy: () => log.push('destroy') }),
    });
    void chat.send('Go');
    const first = await run();
    first.emit({ type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'x', parentMessageId: 'a', delta: '{}' });
    first.start('a');
    first.write('a', 'One');
    await shows('One');
    await until(() => log.length);
    log.length = 0;
    first.write('a', ' two');
    await shows('two');
    chat.remove();
    await until(() => log.length);
    expect(log).to.eql(['destroy']);
  });

  it('can report a failure after they were drawn', async () => {
    const { chat, shows } = mountChat();
    let report;
    const mount = (host, props, onError) => ((report = onError), { update() {}, destroy() {} });
    chat.agent.addActivityView('late', { mount });
    chat.messages = [{ id: 'a', role: 'activity', activityType: 'late', content: {} }];
    await until(() => report);
    await settle();
    report(new Error('Late'));
    await shows(chat.words.viewFailed);
  });

  it('cannot break the chat by throwing', async () => {
    const { chat, shows } = mountChat();
    const errors = heard(chat, 'agent-error');
    chat.agent.addActivityView('x', () => JSON.parse('{'));
    chat.messages = [
      { id: 'x', role: 'activity', activityType: 'x', content: {} },
      { id: 'a', role: 'assistant', content: 'After' },
    ];
    await shows('After');
    await shows('This could not be shown.');
    expect(errors.map(({ code }) => code)).to.eql(['VIEW_FAILED']);
  });

  it('are reported when they return a promise, a function or a plain object', async () => {
    const { chat, shows, text } = mountChat();
    const errors = heard(chat, 'agent-error');
    const views = [async () => 'Late', () => () => 'Inner', () => ({ type: 'p' }), () => ['Fine', 1], () => null];
    views.forEach((view, at) => chat.agent.addActivityView(`v${at}`, view));
    chat.messages = views.map((_, at) => ({ id: `v${at}`, role: 'activity', activityType: `v${at}`, content: {} }));
    await shows('Fine1');
    expect(text()).to.not.match(/object|Inner/);
    expect(errors.map(({ message }) => message)).to.eql(
      Array(3).fill('A view must return a template, a node or a string.'),
    );
  });

  it('of a link or a code block leave its text when they fail', async () => {
    const { chat, shows, all } = mountChat();
    chat.linkView = () => JSON.parse('{');
    chat.codeViews = { chart: () => JSON.parse('{') };
    chat.messages = [{ id: 'a', role: 'assistant', content: '[Guide](https://docs.test)\n\n```chart\n1,2\n```' }];
    await shows('Guide');
    expect(all('pre').map(({ textContent }) => textContent)).to.eql(['1,2']);
  });

  for (const toolCallId of [undefined, 'c']) {
    it(`can answer a question ${toolCallId ? 'about a call ' : ''}again after an answer that is not JSON`, async () => {
      const { chat, run } = mountChat();
      const errors = heard(chat, 'agent-error');
      let answer;
      chat.interruptView = ({ respond }) => ((answer = respond), '');
      chat.agent.addToolView('*', chat.interruptView);
      const sent = chat.send('Go');
      if (toolCallId) (await run()).call(toolCallId, 'book', {});
      (await run()).finish({ type: 'interrupt', interrupts: [{ id: 'i', reason: 'ask', toolCallId }] });
      await sent;
      (await until(() => answer))({ seats: 1n });
      await until(() => errors.length);
      expect(errors[0].message).to.include('cannot be sent as JSON');
      answer({ seats: 1 });
      expect((await run(1)).input.resume[0].payload).to.eql({ seats: 1 });
    });
  }
});

describe('a question from the agent', () => {
  it('gets a form from its schema, which checks and types the answer', async () => {
    const { chat, run, runs, all, button } = mountChat();
    const properties = {
      nights: { type: 'integer' },
      size: { enum: [1, 2], default: 2 },
      late: { type: 'boolean' },
      tags: { type: 'array' },
      note: { type: 'string' },
    };
    void chat.send('Book');
    (await run()).finish(asking({ responseSchema: { type: 'object', properties, required: ['nights'] } }));
    await click(await button('Submit'));
    const [nights, late, tags] = all('[part=interrupt] input');
    await click(nights);
    await type('3');
    await click(late);
    await click(tags);
    await type('["a"');
    await press('Enter');
    expect([runs.length, tags.validationMessage]).to.eql([1, 'Enter valid JSON.']);
    await type(']');
    await press('Enter');
    expect((await run(1)).input.resume).to.eql([
      { interruptId: 'i', status: 'resolved', payload: { nights: 3, size: 2, late: true, tags: ['a'] } },
    ]);
  });

  it('comes back filled in, if its answer may have arrived', async () => {
    const { chat, run, runs, all, button, shows } = mountChat();
    const properties = { seat: { type: 'string' }, meal: { type: 'boolean', default: true } };
    void chat.send('Book');
    (await run()).finish(asking({ responseSchema: { type: 'object', properties } }));
    await button('Submit');
    const [seat, meal] = all('[part=interrupt] input');
    await click(meal);
    await click(seat);
    await type('4A');
    await press('Enter');
    (await run(1)).cut();
    await click(await button('Retry'));
    await shows('may have arrived');
    expect(runs.length).to.equal(2);
    await click(await button('Submit'));
    expect((await run(2)).input.resume[0].payload).to.eql({ seat: '4A', meal: false });
  });

  it('can be cancelled, or asked by a view of the page', async () => {
    const { chat, run, button } = mountChat();
    void chat.send('Book');
    (await run()).finish(asking({}));
    await click(await button('Cancel'));
    expect((await run(1)).input.resume[0].status).to.equal('cancelled');
    chat.interruptView = ({ interrupt, respond }) =>
      html`<button @click=${() => respond(7)}>${interrupt.message}</button>`;
    (await run(1)).finish(asking({ id: 'j', message: 'Seven?' }));
    await click(await button('Seven?'));
    expect((await run(2)).input.resume[0].payload).to.equal(7);
    await until(() => !chat.querySelector('button'));
  });
});

describe('a large tool result', () => {
  it('is not drawn again for the text deltas that follow it', async () => {
    const { chat, run, shows } = mountChat();
    let draws = 0;
    chat.agent.addToolView('search', ({ output }) => (draws++, `Found ${output?.length}`));
    void chat.send('Search');
    const live = await run();
    live.emit(
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'search', delta: '{}' },
      {
        type: 'TOOL_CALL_RESULT',
        messageId: 't',
        toolCallId: 'c',
        content: JSON.stringify(Array(100_000).fill('row')),
      },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'Start ' },
    );
    await shows('Found 100000');
    await shows('Start');
    const before = draws;
    for (const mark of ['one', 'two', 'three']) {
      live.emit(
        ...[...Array(1000).fill('a '), `${mark} `].map((delta) => ({
          type: 'TEXT_MESSAGE_CHUNK',
          messageId: 'a',
          delta,
        })),
      );
      await shows(`a ${mark}`);
    }
    expect(draws).to.equal(before);
  });
});
