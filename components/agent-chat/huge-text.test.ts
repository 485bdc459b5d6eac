import { expect } from 'chai';
import { at, draw, text } from '../../catalog/surface.harness.js';
import { click, deepAll, fixture, frame, until } from '../../test/support/dom.js';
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
    // The runner never ends if a failure holds a module.
    expect(!!markdownChunk.value).to.equal(false);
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

const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));
const longText = (index) => `${index} ${'word '.repeat(3000)}`.trim();

/** All of `texts` are in the page, and the browser has skipped the layout of most. */
async function expectMostSkipped(root, selector, texts) {
  const all = () => deepAll(root, selector);
  await until(() => all().length >= texts.length);
  await frame();
  const whole = all()
    .map((each) => each.textContent)
    .join('');
  expect(texts.every((each) => whole.includes(each))).to.equal(true);
  const isSkipped = (element) => element.textContent && !element.innerText;
  await until(() => all().filter(isSkipped).length > all().length / 2, 'most to be skipped');
}

describe('many texts that are each within the limits are whole, and laid out as they come into view', () => {
  const texts = listOf(80, longText);

  it("in a surface's Row", async () => {
    const children = texts.map((words, index) => text(`t${index}`, words));
    const { errors } = await draw([
      { id: 'root', component: 'Row', children: children.map(({ id }) => id) },
      ...children,
    ]);
    await expectMostSkipped(document.body, '.text', texts);
    expect(errors).to.eql([]);
  });

  it('in a Table', async () => {
    await draw([{ component: 'Table', columns: [{ key: 'a' }], rows: texts.map((a) => ({ a })) }]);
    await expectMostSkipped(document.body, 'td', texts);
  });

  it('in a reply, whose rest is plain', async () => {
    const { chat, run, all, part } = mountChat();
    void chat.send('Hi');
    (await run()).say('a', texts.join('\n\n'));
    (await run()).finish();
    await until(() => all('p.plain span[style*=content-visibility]').length);
    expect(all('p:not(.plain)').filter((each) => part('text').contains(each))).to.have.length(26);
    expect(texts.every((each) => part('text').textContent.includes(each))).to.equal(true);
  });

  it('in the cards of many tool calls', async () => {
    const { chat, run } = mountChat();
    void chat.send('Hi');
    const names = listOf(200, (index) => `tool${index}`);
    const toolCalls = names.map((name) => ({ id: name, type: 'function', function: { name, arguments: '{}' } }));
    (await run()).emit({ type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'a', role: 'assistant', toolCalls }] });
    await expectMostSkipped(chat, '.card', names);
  });
});

describe('a huge error', () => {
  it('scrolls in its box, and leaves Retry and the composer in view', async () => {
    const { chat, run, part, button, input } = mountChat('style="width: 360px; height: 480px"');
    void chat.send('Hi');
    (await run()).emit({ type: 'RUN_ERROR', message: `Traceback:\n${longText(0)}` });
    const retry = await button('Retry');
    const words = part('error').firstElementChild;
    expect(words.textContent).to.contain(`Traceback:\n${longText(0)}`);
    // WebKit's innerText drops a line break that it draws, so the lines are measured.
    const start = new Range();
    start.setStart(words.lastChild, 0);
    start.setEnd(words.lastChild, 'Traceback:\n0'.length);
    const lines = [...start.getClientRects()];
    expect(lines.at(-1).top).to.be.above(lines[0].top);
    expect(words.scrollHeight).to.be.above(words.clientHeight);
    for (const each of [retry, input])
      expect(each.getBoundingClientRect().bottom).to.be.below(chat.getBoundingClientRect().bottom);
    await click(retry);
    await run(1);
  });
});
