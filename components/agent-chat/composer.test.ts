import { expect } from 'chai';
import { click, fixture, press, type, until } from '../../test/support/dom.js';
import { drive, heard, mountChat, settle, shifted } from './chat.harness.js';

function transfer(...files) {
  const data = new DataTransfer();
  for (const file of files) data.items.add(file);
  return data;
}

function choose(chat, ...files) {
  const input = chat.shadowRoot.querySelector('input[type=file]');
  input.files = transfer(...files).files;
  input.dispatchEvent(new Event('change'));
}

describe('the composer', () => {
  it('keeps a draft as its writer signs in, and drops it for the next person', async () => {
    const provider = fixture('<agent-provider endpoint="/agent"><agent-chat></agent-chat></agent-provider>');
    const { chat, input, part } = drive(provider.firstElementChild);
    await click(input);
    await type('secret');
    choose(chat, new File(['pay'], 'salary.txt'));
    await until(() => part('attachment'));
    provider.storageKey = 'ann';
    await settle();
    expect([input.value, !!part('attachment')]).to.eql(['secret', true]);
    provider.storageKey = 'bob';
    await until(() => !input.value && !part('attachment'), 'an empty composer');
  });

  it('sends on Enter, breaks and grows on Shift+Enter, and shows the answer', async () => {
    const { input, run, shows, button } = mountChat();
    await click(input);
    const { offsetHeight } = input;
    await type('one');
    await shifted('Enter');
    await type('two');
    expect(input.offsetHeight).to.be.above(offsetHeight);
    await press('Enter');
    const first = await run();
    expect(first.input.messages[0].content).to.equal('one\ntwo');
    expect(input.value).to.equal('');
    await button('Stop');
    first.say('a', 'Hello there');
    first.finish();
    await shows('Hello there');
    await button('Send');
  });

  for (const [when, init] of [
    ['during', { isComposing: true }],
    ['just after', { keyCode: 229 }],
  ]) {
    it(`sends nothing on an Enter ${when} a composition, and sends on the next`, async () => {
      const { chat, input, run } = mountChat();
      await click(input);
      await type('谢谢');
      const enter = new KeyboardEvent('keydown', { key: 'Enter', cancelable: true, ...init });
      input.dispatchEvent(enter);
      expect([enter.defaultPrevented, input.value, chat.messages]).to.eql([false, '谢谢', []]);
      await press('Enter');
      expect((await run()).input.messages[0].content).to.equal('谢谢');
    });
  }

  it('sends no blank message', async () => {
    const { chat, input } = mountChat();
    await click(input);
    await type('  ');
    await press('Enter');
    expect(chat.agent.status).to.equal('idle');
  });

  it('stops without an error, and keeps what came', async () => {
    const { chat, run, shows, button, part, text } = mountChat();
    const errors = heard(chat, 'agent-error');
    const sent = chat.send('Go');
    (await run()).start('a');
    (await run()).write('a', 'Half');
    await shows('Half');
    await click(await button('Stop'));
    await sent;
    expect([errors, part('error')]).to.eql([[], undefined]);
    expect(text()).to.include('Half');
  });

  it('shows queued messages, and sends those that were not withdrawn', async () => {
    const { chat, input, run, button, all } = mountChat();
    void chat.send('First');
    await click(input);
    for (const text of ['Second', 'Third']) {
      await type(text);
      await press('Enter');
    }
    await until(() => all('[part=queued]').length === 2);
    await click(await button('Withdraw'));
    (await run()).finish();
    expect((await run(1)).input.messages.map(({ content }) => content)).to.eql(['First', 'Second']);
  });

  it('keeps text and files after a failed send, and retries without a copy', async () => {
    const { chat, input, run, refusals, button, part, text } = mountChat();
    const errors = heard(chat, 'agent-error');
    refusals.push(401);
    choose(chat, new File(['hi'], 'BÁO CÁO.PDF'));
    await click(input);
    await type('Read this');
    await until(() => part('attachment') && part('send').ariaDisabled === 'false');
    await press('Enter');
    const retry = await button('Retry');
    expect(text()).to.include('Read this').and.include('BÁO CÁO.PDF');
    expect(errors[0]).to.include({ status: 401, code: 'HTTP_ERROR' });
    await click(retry);
    expect((await run()).input.messages.map(({ content }) => content)).to.eql([
      [
        { type: 'text', text: 'Read this' },
        {
          type: 'document',
          source: { type: 'data', value: 'aGk=', mimeType: 'application/pdf' },
          metadata: { filename: 'BÁO CÁO.PDF' },
        },
      ],
    ]);
  });

  it('sends files with no type, an upper-case extension or a name in any script', async () => {
    const { chat, run, part, all } = mountChat();
    const office = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
    const files = [
      ['照片.JPG', '', 'image', 'image/jpeg'],
      ['تقرير.DOCX', '', 'document', office],
      ['ghi âm.Mp3', 'application/octet-stream', 'audio', 'audio/mpeg'],
      ['запись.webm', 'video/webm;codecs=vp8,opus', 'video', 'video/webm'],
      ['README.MD', '', 'document', 'text/markdown'],
      ['png', '', 'document', 'application/octet-stream'],
      ['a.constructor', '', 'document', 'application/octet-stream'],
    ];
    choose(chat, ...files.map(([name, type]) => new File(['hi'], name, { type })));
    await until(() => all('[part=attachment]').length === files.length && part('send').ariaDisabled === 'false');
    await click(part('send'));
    expect((await run()).input.messages[0].content).to.eql(
      files.map(([filename, , type, mimeType]) => ({
        type,
        source: { type: 'data', value: 'aGk=', mimeType },
        metadata: { filename },
      })),
    );
  });

  it('refuses by name a file past the size limit, and one past the count', async () => {
    const { chat, part, all } = mountChat();
    const small = Array.from({ length: 21 }, (_, at) => new File(['x'], `${at + 1}.txt`));
    choose(chat, new File([new Uint8Array(20_000_001)], 'big.bin'), ...small);
    await until(() => all('[part=attachment]').length === 20);
    expect(part('composer').textContent).to.include('big.bin is larger than 20 MB').and.include('21.txt');
  });

  it('goes on after a 413 without the large part', async () => {
    const { chat, run, refusals, button } = mountChat();
    refusals.push(413);
    await chat.send([
      { type: 'text', text: 'Look' },
      { type: 'document', source: { type: 'data', value: 'A'.repeat(9000), mimeType: 'text/plain' } },
    ]);
    await click(await button('Go on without the large part'));
    expect(JSON.stringify((await run()).input))
      .to.include('Look')
      .and.not.include('AAAA');
  });

  it('holds back both Enter and Send during an upload, while typing goes on', async () => {
    const { chat, input, run, part, all } = mountChat();
    let finish;
    chat.upload = (_, { onProgress }) => new Promise((resolve) => (onProgress(0.5), (finish = resolve)));
    choose(chat, new File(['x'], 'a.txt', { type: 'text/plain' }));
    await until(() => all('progress')[0]?.value === 0.5);
    await click(input);
    await type('Here');
    await press('Enter');
    await click(part('send'));
    expect([chat.messages, input.value]).to.eql([[], 'Here']);
    finish('https://files.test/a.txt');
    await until(() => part('send').ariaDisabled === 'false');
    await click(part('send'));
    expect((await run()).input.messages[0].content[1].source).to.include({
      type: 'url',
      value: 'https://files.test/a.txt',
    });
  });

  it('takes pasted and dropped files, names refused ones, and removes one', async () => {
    const { input, part, all, button } = mountChat('accept=".txt, IMAGE/*" max-file-size="1000"');
    // Firefox's constructor drops the files of a `clipboardData`.
    const clipboardData = transfer(new File(['x'], 'shot.png', { type: 'image/png' }));
    input.dispatchEvent(Object.assign(new Event('paste'), { clipboardData }));
    await until(() => all('[part=attachment] img').length);
    const dropped = transfer(
      new File(['x'], 'A.TXT'),
      new File(['x'], 'run.exe'),
      new File(['x'.repeat(1001)], 'big.txt'),
    );
    part('panel').dispatchEvent(new DragEvent('drop', { dataTransfer: dropped, cancelable: true }));
    await until(() => all('[part=attachment]').length === 2);
    expect(part('composer').textContent)
      .to.include('run.exe is not an accepted type')
      .and.include('big.txt is larger than 1 kB');
    await click(await button('Remove shot.png'));
    expect(all('[part=attachment] bdi').map((name) => name.textContent)).to.eql(['A.TXT']);
  });

  it('names a file whose upload failed, and takes none when attachments are off', async () => {
    const { chat, part, buttons } = mountChat();
    chat.upload = () => Promise.reject(new Error('disk full'));
    choose(chat, new File(['x'], 'a.txt'));
    await until(() => part('composer').textContent.includes('a.txt could not be attached: disk full'));
    chat.noAttachments = true;
    part('panel').dispatchEvent(new DragEvent('drop', { dataTransfer: transfer(new File(['x'], 'b.txt')) }));
    await settle();
    expect([buttons('Attach files'), part('attachment')]).to.eql([[], undefined]);
  });

  it('sends a suggestion, and offers new ones after an answer', async () => {
    const { chat, run, button, buttons } = mountChat(`suggestions='[{"title":"Plan","message":"Plan a trip"}]'`);
    await click(await button('Plan'));
    expect((await run()).input.messages[0].content).to.equal('Plan a trip');
    (await run()).finish();
    await button('Send');
    chat.suggestions = [{ title: 'Plan', message: 'Plan a trip' }];
    await chat.updateComplete;
    expect(buttons('Plan')).to.eql([]);
    chat.suggestions = ['Book it'];
    await button('Book it');
  });
});
