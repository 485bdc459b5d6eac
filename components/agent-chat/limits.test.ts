import { expect } from 'chai';
import { click, fixture, until } from '../../test/support/dom.js';
import { heard, mountChat } from './chat.harness.js';

describe("the chat's limits", () => {
  it('cut a long value in a card, except while it asks for approval, and show many fields as JSON', async () => {
    const { chat, run, part, button, all } = mountChat();
    const output = Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`field${at}`, at]));
    chat.agent.addTool({ name: 'post', needsApproval: true, handler: () => output });
    void chat.send('Go');
    (await run()).call('c', 'post', { text: `${'word '.repeat(4000)}end` });
    (await run()).finish();
    const approve = await button('Approve');
    expect(all('dd')[0].textContent).to.have.length(20_003);
    await click(approve);
    await run(1);
    await click(part('tool').querySelector('summary'));
    expect(JSON.parse((await until(() => all('pre')[0])).textContent)).to.eql(output);
    expect(all('dd')[0].textContent).to.equal(`${'word '.repeat(4000)}…`);
  });

  it('read out the start of a long reply, and send the start of a long text with a mark', async () => {
    fixture(`<p id="long">${'word '.repeat(50_000)}</p>`);
    const { chat, run, status } = mountChat('', '<agent-context for="long"></agent-context>');
    const sent = chat.send('Go');
    expect((await run()).input.context[0].value).to.equal(`${'word '.repeat(40_000)}\n[cut after 200000 characters]`);
    (await run()).say('a', 'word '.repeat(300));
    (await run()).finish();
    await sent;
    expect(status.textContent).to.have.length(1000);
  });

  it('refuse a form of endless options or fields by name, and show many questions in turn', async () => {
    const { chat, run, part, button, all, shows } = mountChat();
    const listOf = (length, make) => Array.from({ length }, (_, at) => make(at));
    const schemas = [
      { enum: listOf(10_000, String) },
      { properties: Object.fromEntries(listOf(1000, (at) => [at, {}])) },
      { type: 'string', default: 'م'.repeat(500_000) },
      ...listOf(100, () => ({ enum: listOf(250, String) })),
    ];
    const interrupts = schemas.map((responseSchema, at) => ({
      id: `i${at}`,
      reason: 'ask',
      message: `Question ${at}?`,
      responseSchema,
    }));
    void chat.send('Go');
    (await run()).finish({ type: 'interrupt', interrupts });
    for (const at of [0, 1, 2]) {
      await shows(`Question ${at}?`);
      expect(part('interrupt').innerText).to.contain('past the limit of 10000 options');
      expect(all('.question .field')).to.eql([]);
      await click(await button('Cancel'));
    }
    await shows('Question 25?');
    expect(chat.shadowRoot.querySelectorAll('.question')).to.have.length(23);
    chat.shadowRoot.querySelector('.question button').click();
    await shows('Question 26?');
  });

  it('hold when max-file-size is no number, which is reported', async () => {
    const { chat, part } = mountChat('max-file-size="50MB"');
    const errors = heard(chat, 'agent-error');
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(20_000_001)], 'big.bin'));
    Object.assign(chat.shadowRoot.querySelector('[type=file]'), { files: dataTransfer.files }).dispatchEvent(
      new Event('change'),
    );
    await until(() => part('composer').textContent.includes('larger than 20 MB') && errors.length);
    expect(errors[0].message).to.equal('max-file-size takes a number of bytes above 0, with no unit.');
  });
});
