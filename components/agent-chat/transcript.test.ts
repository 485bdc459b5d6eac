import { sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html, render } from 'lit';
import { click, deepAll, deepText, fixture, press, type, until } from '../../test/support/dom.js';
import { scripted } from '../../test/support/scripted-agent.js';
import { heard, history, mountChat, settle } from './chat.harness.js';

const distanceFromEnd = ({ scrollHeight, clientHeight, scrollTop }) => scrollHeight - clientHeight - scrollTop;

/** A chat with a history, in the middle of an answer `a`. */
async function streaming(count = 30) {
  const ui = mountChat('style="height:400px"');
  ui.chat.messages = history(count);
  const sent = ui.chat.send('More');
  const run = await ui.run();
  run.start('a');
  let lines = 0;
  async function grow() {
    run.write('a', `Paragraph ${++lines}.\n\n`);
    await ui.shows(`Paragraph ${lines}.`);
    await settle();
  }
  await grow();
  return { ...ui, run, sent, grow };
}

describe('following an answer', () => {
  it('stays at the end, lets go after the slightest move up, and resumes by the jump button', async () => {
    const { scroller, grow, button, part } = await streaming();
    await grow();
    expect(distanceFromEnd(scroller)).to.be.below(2);
    const top = (scroller.scrollTop -= 6);
    await grow();
    expect(scroller.scrollTop).to.equal(top);
    await click(await button('Go to the latest message'));
    await grow();
    expect(distanceFromEnd(scroller)).to.be.below(2);
    expect(part('jump')).to.equal(undefined);
  });

  it('goes on following when content shrinks and grows again within a frame', async () => {
    const { scroller, grow, all, part } = await streaming();
    const { style } = all('[part~=message]').at(-1);
    style.minHeight = '300px';
    await settle();
    style.minHeight = '100px';
    expect(distanceFromEnd(scroller)).to.be.below(2);
    style.minHeight = '140px';
    await grow();
    expect(distanceFromEnd(scroller)).to.be.below(2);
    expect(part('jump')).to.equal(undefined);
  });

  it('leaves what the reader opens in its place', async () => {
    const { chat, part, shows } = mountChat('style="height:400px"');
    const reasoning = { id: 'r', role: 'reasoning', content: `${'Step\n\n'.repeat(60)}Done` };
    chat.messages = [...history(9), reasoning, { id: 'a', role: 'assistant', content: 'Answer' }];
    const summary = await until(() => part('reasoning')?.querySelector('summary'));
    await settle();
    const { top } = summary.getBoundingClientRect();
    await click(summary);
    await shows('Done');
    await settle();
    expect(summary.getBoundingClientRect().top).to.be.closeTo(top, 2);
  });

  it('goes on following when what the reader opens fits', async () => {
    const { chat, part, shows } = mountChat();
    chat.messages = [{ id: 'r', role: 'reasoning', content: 'Short' }];
    await click(await until(() => part('reasoning')?.querySelector('summary')));
    await shows('Short');
    await settle();
    expect(part('jump')).to.equal(undefined);
  });

  it('is left and rejoined by keyboard', async () => {
    const { scroller, grow, part } = await streaming();
    scroller.focus();
    await press('Home');
    await until(() => !scroller.scrollTop && part('jump'));
    await grow();
    expect(scroller.scrollTop).to.equal(0);
    await press('End');
    await until(() => !part('jump'));
    await grow();
    expect(distanceFromEnd(scroller)).to.be.below(2);
  });

  it('holds the place when something above changes height', async () => {
    const { scroller, all, part } = await streaming();
    const rows = all('[part~=message]');
    scroller.scrollTop += rows[16].getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    await until(() => part('jump'));
    await settle();
    const { top } = rows[16].getBoundingClientRect();
    rows[14].style.height = '500px';
    await settle();
    expect(rows[16].getBoundingClientRect().top).to.be.closeTo(top, 1);
  });

  it('opens a long thread at its end with few rows, and goes on following', async () => {
    const { chat, scroller, grow } = await streaming(2000);
    await grow();
    expect(deepAll(chat, '[part~=message]').length).to.be.below(60);
    expect(distanceFromEnd(scroller)).to.be.below(2);
  });

  it('touches only the open message for a token, and does not render the element', async () => {
    const { chat, grow, all } = await streaming();
    const row = all('[part~=message]').at(-1);
    const outside = [];
    new MutationObserver((records) =>
      outside.push(...records.filter(({ target }) => !row.contains(target) && target.role !== 'status')),
    ).observe(chat.shadowRoot, { subtree: true, childList: true, attributes: true, characterData: true });
    let renders = 0;
    chat.addController({ hostUpdated: () => renders++ });
    await grow();
    await grow();
    expect([outside, renders]).to.eql([[], 0]);
  });

  it('has the last token on screen when send settles', async () => {
    const { run, sent, text } = await streaming();
    for (const delta of ['one ', 'two ', 'three']) run.write('a', delta);
    run.finish();
    await sent;
    expect(text()).to.include('one two three');
  });

  it('loads older messages and keeps the place', async () => {
    const { chat, scroller, button, shows, all, buttons } = mountChat('style="height:400px"');
    chat.store = { load: async (_, page) => (page ? history(20, 'old') : { messages: history(20), cursor: 'c' }) };
    chat.threadId = 't';
    const older = await button('Show earlier messages');
    await settle();
    scroller.scrollTop = 0;
    await settle();
    const [first] = all('[part~=message]');
    const { top } = first.getBoundingClientRect();
    await click(older);
    await shows('Line old0.');
    await settle();
    expect(first.getBoundingClientRect().top).to.be.closeTo(top, 2);
    expect(buttons('Show earlier messages')).to.eql([]);
  });
});

describe('announcements', () => {
  it('read an answer that is out of view, without marks or buttons', async () => {
    const { scroller, status, run, sent, part } = await streaming(100);
    scroller.scrollTop = 0;
    await until(() => part('jump'));
    await settle();
    run.write('a', '- **Bo**ld\n- Two\n\n```\ncode\n```');
    run.finish();
    await sent;
    expect(status.textContent).to.equal('Paragraph 1. Bold Two code');
  });

  it('come once for a start, an end, a question and a failure', async () => {
    const { chat, status, run, shows, refusals, part } = mountChat();
    const said = [];
    new MutationObserver((records) =>
      records.forEach(({ addedNodes }) => addedNodes.forEach((node) => said.push(node.data))),
    ).observe(status, { childList: true });
    let sent = chat.send('Hi');
    await until(() => part('working'));
    (await run()).start('a');
    for (const word of ['One', ' two']) {
      (await run()).write('a', word);
      await shows(word);
    }
    expect(part('working')).to.equal(undefined);
    (await run()).finish();
    await sent;
    sent = chat.send('Book');
    (await run(1)).finish({ type: 'interrupt', interrupts: [{ id: 'i', reason: 'ask' }] });
    await sent;
    refusals.push(500);
    await chat.send('Again');
    await settle();
    const working = 'Working on a reply';
    expect(said).to.eql([working, 'One two', working, 'Waiting for your answer', working, chat.agent.error.message]);
  });
});

describe('messages', () => {
  it('marks an answer that was cut, and replaces it on Retry', async () => {
    const { chat, run, shows, button, text } = mountChat();
    void chat.send('Hi');
    (await run()).start('a');
    (await run()).write('a', 'Partial');
    (await run()).cut();
    await shows('This answer is incomplete');
    await click(await button('Retry'));
    (await run(1)).say('b', 'Whole');
    await shows('Whole');
    expect(text()).to.not.match(/Partial|incomplete/);
  });

  it("each have buttons, and those of a turn's last answer come under its last item once it has ended", async () => {
    const { chat, run, shows, all, buttons, button } = mountChat();
    chat.agent.addActivityView('form', () => 'A form');
    void chat.send('Hi');
    (await run()).say('a', 'One');
    (await run()).say('b', 'Two');
    (await run()).emit({ type: 'ACTIVITY_SNAPSHOT', messageId: 'f', activityType: 'form', content: {} });
    await shows('A form');
    expect(all('.activity .actions')).to.eql([]);
    (await run()).finish();
    await until(() => buttons('Regenerate').length === 2);
    const feedback = heard(chat, 'agent-feedback');
    for (const thumb of buttons('Good answer')) await click(thumb);
    expect(feedback.map(({ messageId }) => messageId)).to.eql(['a', 'b']);
    expect(
      all('[part~=message]')
        .at(-1)
        .contains(await button('Regenerate')),
    ).to.equal(true);
    void chat.send('More');
    await shows('More');
    expect(buttons('Regenerate')).to.have.length(2);
  });

  it('stay when a template binds the same starting history again, and go for an empty list', async () => {
    const { chat, run, shows } = mountChat();
    chat.messages = history(2);
    const sent = chat.send('More');
    (await run()).say('a', 'Reply');
    chat.messages = history(2);
    await shows('Reply');
    (await run()).finish();
    await sent;
    expect(chat.messages).to.have.length(4);
    chat.messages = [];
    expect(chat.messages).to.eql([]);
  });

  for (const start of [history(2), []])
    it(`stay when one list of ${start.length} is set at every render, and go back to it through the agent`, async () => {
      const { chat, run } = mountChat();
      chat.messages = start;
      const sent = chat.send('More');
      (await run()).finish();
      await sent;
      chat.messages = start;
      expect(chat.messages).to.have.length(start.length + 1);
      chat.agent.messages = start;
      expect(chat.messages).to.eql(start);
    });

  it('of a stored thread stay when the starting history is set again, which only a new thread takes', async () => {
    const { chat, run } = mountChat('thread-id="first"');
    const stored = history(2, 'stored');
    chat.store = { load: async (id) => (id === 'old' ? stored : []), save: async () => {} };
    const start = history(2);
    chat.messages = start;
    await chat.updateComplete;
    const { agent } = chat;
    agent.threadId = 'old';
    chat.messages = start;
    await agent.ready;
    chat.messages = start;
    expect(chat.messages).to.eql(stored);

    agent.newThread();
    chat.messages = start;
    const sent = chat.send('More');
    (await run()).finish();
    await sent;
    chat.messages = start;
    expect(chat.messages.map(({ content }) => content)).to.eql(['Line m0.', 'Line m1.', 'More']);
  });

  it('stay when a Lit template renders again with the same list, also one that came late', async () => {
    const stage = fixture('<div></div>');
    const draw = (messages) => render(html`<agent-chat .messages=${messages}></agent-chat>`, stage);
    const start = history(2);
    draw(undefined);
    draw(start);
    const chat = stage.querySelector('agent-chat');
    chat.options = { transport: scripted() };
    await chat.send('More');
    draw(start);
    expect(chat.messages).to.have.length(4);
  });

  it('keep a rating with its answer when the turn goes on', async () => {
    const { chat, all, button, shows } = mountChat();
    chat.messages = history(2);
    await click(await button('Good answer'));
    chat.messages = [...history(2), { id: 'later', role: 'assistant', content: 'Later' }];
    await shows('Later');
    const rated = all('[aria-pressed=true]').map((thumb) => deepText(thumb.closest('.message')).trim());
    expect(rated).to.eql(['Line m1.']);
  });

  it('go on when the store fails, with a warning that can be dismissed', async () => {
    const { chat, run, shows, part, button } = mountChat();
    chat.store = { load: async () => [], save: () => Promise.reject(new Error('Full')) };
    void chat.send('Hi');
    (await run()).say('a', 'Hello');
    (await run()).finish();
    await shows('Hello');
    await click(await button('Dismiss'));
    expect(part('warning')).to.equal(undefined);
  });

  it('can be copied, rated, regenerated and edited', async () => {
    const { chat, run, button, focused, shows, text } = mountChat();
    const feedback = heard(chat, 'agent-feedback');
    const copied = [];
    navigator.clipboard.writeText = async (value) => void copied.push(value);
    chat.messages = history(2);
    await click(await button('Copy message'));
    delete navigator.clipboard.writeText;
    expect(copied).to.eql(['Line m1.']);
    await click(await button('Good answer'));
    await click(await button('Good answer'));
    expect(feedback.map(({ messageId, rating }) => [messageId, rating])).to.eql([
      ['m1', 'up'],
      ['m1', null],
    ]);

    await click(await button('Regenerate'));
    expect((await run()).input.messages).to.have.length(1);
    (await run()).finish();
    await click(await button('Edit'));
    await until(() => focused()?.matches('.editor textarea'));
    await press('Escape');
    expect(focused().ariaLabel).to.equal('Edit');
    await press('Enter');
    await until(() => focused()?.matches('.editor textarea'));
    await type(' More');
    await press('Enter');
    expect((await run(1)).input.messages.map(({ content }) => content)).to.eql(['Line m0. More']);
    await shows('Line m0. More');
    expect(text().match(/Line m0/g)).to.have.length(1);
    await sendMouse({ type: 'move', position: [0, 0] });
  });

  it('are not removed by Regenerate on an earlier answer until the user agrees', async () => {
    const { chat, run, runs, buttons, button, focused, shows } = mountChat();
    chat.messages = history(4);
    await shows('Line m3.');
    await click(buttons('Regenerate')[0]);
    await shows('The messages after this one will be removed.');
    expect(focused().textContent).to.equal('Cancel');
    await press('Escape');
    expect([focused().ariaLabel, chat.messages.length, runs.length]).to.eql(['Regenerate', 4, 0]);
    await press('Enter');
    await until(() => focused().textContent === 'Cancel');
    await press('Tab');
    await press('Enter');
    expect((await run()).input.messages.map(({ id }) => id)).to.eql(['m0']);
    await button('Stop');
  });

  it('that an edit would remove are mentioned in the editor', async () => {
    const { chat, buttons, button, shows, text } = mountChat();
    chat.messages = history(4);
    await click(await button('Edit'));
    await button('Cancel');
    expect(text()).to.not.include('will be removed');
    await click(buttons('Edit')[0]);
    await shows('will be removed');
  });

  it('shows reasoning on demand, steps, subagents and sources, and asks before loading a foreign file', async () => {
    const { chat, run, shows, part, text, all } = mountChat();
    void chat.send('Hi');
    const activity = (messageId, activityType, content) => ({
      type: 'ACTIVITY_SNAPSHOT',
      messageId,
      activityType,
      content,
    });
    (await run()).emit(
      { type: 'STEP_STARTED', stepName: 'search' },
      { type: 'STEP_STARTED', stepName: 'compare' },
      { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r', delta: 'Let me think' },
      { type: 'SUBAGENT_STARTED', subagentRunId: 's', name: 'Researcher' },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', subagentRunId: 's', delta: 'Found it' },
      { type: 'SUBAGENT_FINISHED', subagentRunId: 's' },
      activity('s1', 'source-url', { url: 'https://docs.test/a', title: 'Guide' }),
      activity('s2', 'source-url', { url: 'javascript:void 0', title: 'Trap' }),
      activity('f', 'file', { url: 'https://files.test/p.png', mediaType: 'image/png' }),
    );
    (await run()).finish();
    await until(() => part('media-placeholder'));
    expect(deepText(part('subagent'))).to.match(/Researcher.*Done.*Found it/s);
    expect(deepText(part('steps'))).to.match(/search.*compare/s);
    expect(all('a').map(({ href }) => href)).to.eql(['https://docs.test/a']);
    expect(deepText(part('source'))).to.match(/Guide\s*docs\.test/);
    expect(all('img')).to.eql([]);
    expect(text()).to.not.include('Let me think');
    await click(part('reasoning').querySelector('summary'));
    await shows('Let me think');
  });

  it("uses the page's views for a message, a link and a code block, and its avatar", async () => {
    const { chat, shows } = mountChat('', '<b slot="avatar">A</b>');
    chat.linkView = ({ text }) => html`<cite>${text}</cite>`;
    chat.codeViews = { chart: ({ code }) => html`<output>${code}</output>` };
    chat.messages = [{ id: 'a', role: 'assistant', content: '[Guide](https://docs.test)\n\n```chart\n1,2\n```' }];
    await until(() => chat.querySelector('cite') && chat.querySelector('output'));
    expect(chat.querySelectorAll('b')).to.have.length(2);
    chat.messageView = ({ message }) => `<${message.role}>`;
    await shows('<assistant>');
    expect(chat.querySelector('cite')).to.equal(null);
  });
});
