import { setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import { axeFindings, click, fixture, press, until } from '../../test/support/dom.js';
import { mountChat, settle } from './chat.harness.js';

const PIXEL = 'R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';
const call = (id) => ({ id, type: 'function', function: { name: id, arguments: '{"a":1}' } });

const EVERY_KIND = [
  {
    id: 'u',
    role: 'user',
    content: [
      { type: 'text', text: 'Look' },
      { type: 'image', source: { type: 'data', value: PIXEL, mimeType: 'image/gif' } },
      { type: 'document', source: { type: 'data', value: '', mimeType: 'text/plain' } },
    ],
  },
  { id: 'r', role: 'reasoning', content: 'Hm' },
  {
    id: 'a',
    role: 'assistant',
    content: '**So** [a](https://a.test) ![b](https://b.test/c.png)\n\n```js\nlet a;\n```',
    toolCalls: [call('good'), call('bad')],
  },
  { id: 't1', role: 'tool', toolCallId: 'good', content: 'Fine' },
  { id: 't2', role: 'tool', toolCallId: 'bad', content: '', error: 'Broken' },
  { id: 's', role: 'activity', activityType: 'source-url', content: { url: 'https://a.test' } },
];

afterEach(async () => {
  document.documentElement.style.colorScheme = '';
  await setViewport({ width: 800, height: 600 });
});

describe('layouts', () => {
  it('has a sensible height inline, and takes the one that the page gives', () => {
    const { chat } = mountChat();
    expect(chat.offsetHeight).to.be.within(400, 600);
    chat.parentElement.style.cssText = 'display:grid;height:900px';
    expect(chat.offsetHeight).to.equal(900);
    chat.parentElement.style.cssText = 'height:300px';
    expect(chat.offsetHeight).to.equal(300);
  });

  for (const layout of ['popup', 'SideBar']) {
    it(`opens a ${layout} into its text field, and returns the focus on Escape`, async () => {
      const { chat, button, input, focused, part } = mountChat(`layout="${layout}"`);
      await click(await button('Open chat'));
      expect([chat.hasAttribute('open'), focused()]).to.eql([true, input]);
      input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', isComposing: true, bubbles: true }));
      expect(chat.open).to.equal(true);
      await press('Escape');
      expect([chat.open, focused()]).to.eql([false, part('launcher')]);

      const own = fixture('<button>Help</button>');
      own.onclick = () => (chat.open = true);
      await click(own);
      await click(await button('Close chat'));
      expect(document.activeElement).to.equal(own);
    });
  }

  it('leaves the focus alone when it starts open', async () => {
    const { focused } = mountChat('layout="popup" open');
    await settle();
    expect(focused()).to.equal(null);
  });

  it('fills a phone, follows its visible height and keeps the focus in', async () => {
    await setViewport({ width: 360, height: 700 });
    const { part, focused } = mountChat('layout="popup" open');
    fixture('<button>Behind</button>');
    await until(() => part('panel').style.length);
    await setViewport({ width: 360, height: 380 });
    await until(() => part('panel').offsetHeight === 380);
    expect(part('panel').offsetWidth).to.equal(360);
    part('send').focus();
    await press('Tab');
    expect(focused().ariaLabel).to.equal('Close chat');
  });

  it('puts threads beside a wide chat, and behind a button in a narrow one', async () => {
    const { chat, part, button } = mountChat('', '<nav slot="threads">List</nav>');
    await until(() => part('threads') && part('composer') && !part('header'));
    chat.style.width = '360px';
    await click(await button('Conversations'));
    expect([!!part('threads'), !!part('composer')]).to.eql([true, false]);
    chat.agent.newThread();
    await until(() => part('composer') && !part('threads'));
  });

  it('returns from a narrow list to the text field, even for the open conversation', async () => {
    const { chat, part, button, input, focused } = mountChat(
      `style="width:360px" persist="tab" storage-key="${crypto.randomUUID()}"`,
      '<agent-threads slot="threads"></agent-threads>',
    );
    chat.messages = [{ id: 'u', role: 'user', content: 'Hue' }];
    await click(await button('Conversations'));
    await click(await button('Hue'));
    await until(() => !part('threads') && focused() === input);
  });

  it("speaks the nearest language, with the page's wording on top", async () => {
    const { chat, button, input } = mountChat('lang="vi"');
    await button('Gửi');
    chat.labels = { placeholder: 'Ask' };
    chat.lang = 'zh-TW';
    await button('傳送');
    expect(input.placeholder).to.equal('Ask');
  });
});

describe('axe', () => {
  for (const layout of ['inline', 'sidebar', 'popup']) {
    it(`finds nothing ${layout}, in light, dark and right-to-left`, async () => {
      await setViewport({ width: 800, height: 1800 });
      const { chat, run, button, part } = mountChat(
        `layout="${layout}" open style="--agent-chat-height:1700px" suggestions='["Hi"]'`,
      );
      async function check() {
        for (const [scheme, dir] of [
          ['light', 'ltr'],
          ['dark', 'ltr'],
          ['light', 'rtl'],
        ]) {
          document.documentElement.style.colorScheme = scheme;
          chat.dir = dir;
          expect(await axeFindings(chat)).to.eql([]);
        }
      }
      await check();
      chat.messages = EVERY_KIND;
      chat.agent.addTool({ name: 'pay', needsApproval: true, handler() {} });
      void chat.send('Pay');
      (await run()).call('c', 'pay', {});
      (await run()).finish({ type: 'interrupt', interrupts: [{ id: 'i', reason: 'ask' }] });
      await button('Approve');
      await until(() => part('interrupt') && part('code-block'));
      await check();
      void chat.send('Next');
      void chat.send('Queued');
      (await run(1)).start('cut');
      (await run(1)).write('cut', 'Half');
      (await run(1)).cut();
      await until(() => part('error') && part('queued'));
      await check();
    });
  }
});
