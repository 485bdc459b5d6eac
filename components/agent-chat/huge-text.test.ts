import { expect } from 'chai';
import { at, draw, text } from '../../catalog/surface.harness.js';
import { deepAll, fixture, frame, until } from '../../test/support/dom.js';
import { mountChat } from './chat.harness.js';

const words = {
  'combining marks': '\u0301',
  Arabic: 'م',
  Thai: 'ก',
  Chinese: '中',
  Devanagari: 'कि',
  emoji: '👩\u200d💻',
  'two directions': 'aم',
};
const wordOf = (letters) => letters.repeat(300_000 / letters.length);

/** All of the word is in the page, in short sheets. */
async function expectSheets(root, word) {
  const sheets = () => deepAll(root, 'span[style*=content-visibility]');
  await until(() => sheets().length);
  await frame();
  const all = sheets().map((sheet) => sheet.textContent);
  expect(all.join('').includes(word)).to.equal(true);
  expect(Math.max(...all.map((each) => [...each].length))).to.be.at.most(2001);
}

const places = {
  "a user's bubble": ({ emit }, content) =>
    emit({ type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'u', role: 'user', content }] }),
  'a code block': (run, word) => run.say('a', `~~~\n${word}\n~~~`),
  'an error': ({ emit }, message) => emit({ type: 'RUN_ERROR', message }),
  "a tool's name": (run, word) => run.call('c', word, {}),
  'a question': (run, message) => run.finish({ type: 'interrupt', interrupts: [{ id: 'i', reason: 'ask', message }] }),
};

async function showInChat(send, word) {
  const { chat, run } = mountChat();
  void chat.send('Hi');
  send(await run(), word);
  await expectSheets(chat, word);
}

describe('a huge word is whole, in sheets that are laid out apart', () => {
  it('before the markdown parser has loaded', async () => {
    const { Markdown, markdownChunk } = await import('../../src/browser/markdown/index.js');
    const owner = fixture('<div></div>');
    expect(markdownChunk.value).to.equal(undefined);
    const markdown = new Markdown(owner, { owner });
    markdown.update('\u0301'.repeat(6000));
    expect([...owner.querySelectorAll('span[style]')].map((sheet) => sheet.textContent.length)).to.eql([
      2000, 2000, 2000,
    ]);
    await markdown.updateComplete;
  });

  for (const [name, letters] of Object.entries(words))
    it(`in a reply of ${name}`, () => showInChat((run, word) => run.say('a', word), wordOf(letters)));

  for (const [name, send] of Object.entries(places)) it(`in ${name}`, () => showInChat(send, wordOf('م')));

  it("in a surface's Text", async () => {
    await draw([text('root', at('/word'))], { word: wordOf('م') });
    await expectSheets(document.body, wordOf('م'));
  });
});
