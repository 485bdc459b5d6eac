import { expect } from 'chai';
import fc from 'fast-check';
import { fuzzOptions } from '../../../test/support/fuzz.js';
import { lexBlocks } from './lexer.js';
import { Sections } from './sections.js';
import { mount, shape } from './markdown.harness.js';

const spec = await (await fetch('/node_modules/commonmark-spec/spec.txt')).text();
const examples = [];
let section;
for (const [, source, html, heading] of spec.matchAll(/^`{32} example\n([^]*?)^\.\n([^]*?)^`{32}$|^#{1,6} (.*)$/gm)) {
  if (heading) section = heading;
  else examples.push({ section, source: source.replaceAll('→', '\t'), html: html.replaceAll('→', '\t') });
}

/** What a reader gets, without our wrappers and presentational attributes. */
function meaning(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches('.code-header')) return '';
  const inner = [...node.childNodes].map(meaning).join('');
  if (node.matches('.code, .table, .media')) return inner;
  if (node.matches('pre')) {
    const code = node.matches('.code pre') ? node.textContent : node.textContent.replace(/\n$/, '');
    return `\n<pre ${node.firstElementChild?.className}>${encodeURI(code)}</pre>\n`;
  }
  const address = node.getAttribute('href') ?? node.getAttribute('src');
  const target = address === null ? '' : decodeURI(URL.parse(address, document.baseURI)?.href ?? address);
  const details = [target, ...['title', 'alt', 'start'].map((name) => node.getAttribute(name) ?? '')].join('|');
  const tag = node.localName;
  return /^(p|li|[ou]l|h\d|hr|br|blockquote|div|t\w+)$/.test(tag)
    ? `\n<${tag} ${details}>\n${inner}\n</${tag}>\n`
    : `<${tag} ${details}>${inner}</${tag}>`;
}
const meaningOf = (parent) =>
  [...parent.childNodes]
    .map(meaning)
    .join('')
    .replace(/[ \t\n]+/g, ' ')
    .trim();

const fragments = [
  '\n¦\n\n¦\r\n¦\r¦ ¦    ¦\t¦word¦中文：¦مرحبا¦😀¦- ¦1. ¦> ¦# ¦- [x] ¦===¦---¦| a | b |\n¦|-|-|\n',
  '*¦**¦_¦~~¦`¦```¦```js\n¦\n```\n¦\\¦[¦]¦(/a)¦[a]¦\n[a]: /b\n¦https://example.org/a¦$$¦\n$$\n¦\n\\[\n¦\\]¦\\(¦\\)¦x^2',
  '&copy;¦&amp¦<b>¦</b>¦<details>\n\n¦</details>¦<!--¦-->¦/* c',
  'let a = "s";\n'.repeat(20),
].flatMap((line) => line.split('¦'));
const piece = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...fragments) },
  fc.constantFrom(...examples.map(({ source }) => source)),
);

const fuzzing = fuzzOptions(300);

describe('markdown conformance', () => {
  it('passes the recorded number of CommonMark examples', async () => {
    const { markdown, container } = await mount({ mediaHosts: 'self' });
    const failures = {};
    for (const { section, source, html } of examples) {
      markdown.update(source);
      await markdown.updateComplete;
      const expected = meaningOf(new DOMParser().parseFromString(`<body>${html}`, 'text/html').body);
      if (meaningOf(container) === expected) continue;
      failures[section] = (failures[section] ?? 0) + 1;
    }
    expect(examples).to.have.length(652);
    expect(failures).to.deep.equal({
      Tabs: 1,
      'HTML blocks': 18,
      'Link reference definitions': 1,
      'Code spans': 1,
      'Emphasis and strong emphasis': 2,
      Links: 4,
      Autolinks: 8,
      'Raw HTML': 11,
      'Hard line breaks': 2,
    });
  });

  it('draws streamed text like whole text, however it was split', async () => {
    const streamed = await mount();
    const whole = await mount();
    const property = fc.asyncProperty(
      fc.array(piece, { maxLength: 30, size: 'max' }),
      fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 1 }),
      async (pieces, steps) => {
        const text = pieces.join('');
        streamed.markdown.destroy();
        whole.markdown.destroy();
        for (let at = 0, step = 0; at < text.length; at += steps[step++ % steps.length]) {
          streamed.markdown.update(text.slice(0, at), false);
        }
        expect(shape(await streamed.show(text))).to.equal(shape(await whole.show(text)));
      },
    );
    await fc.assert(property, fuzzing);
    expect([...streamed.errors, ...whole.errors]).to.deep.equal([]);
  });

  it('draws any unfinished text the same however it came, and hides nothing of what is finished', async () => {
    const streamed = await mount();
    const whole = await mount();
    const property = fc.asyncProperty(
      fc.array(piece, { maxLength: 12, size: 'max' }),
      fc.nat(),
      async (pieces, cut) => {
        const tail = pieces.join('');
        const text = `First **words**\n\nThen ${tail.slice(0, cut % (tail.length + 1))}`;
        streamed.markdown.destroy();
        whole.markdown.destroy();
        for (let at = 0; at < text.length; at += 5) streamed.markdown.update(text.slice(0, at), false);
        const container = await streamed.show(text, false);
        expect(shape(container)).to.equal(shape(await whole.show(text, false)));
        expect(container.textContent).to.match(/^First wordsThen/);
      },
    );
    await fc.assert(property, fuzzOptions(150));
    expect([...streamed.errors, ...whole.errors]).to.deep.equal([]);
  });

  it('cuts text into sections only where the lexer would start a new block anyway', () => {
    const outline = (source) =>
      lexBlocks(source)
        .tokens.filter(({ type }) => type !== 'space' && type !== 'def')
        .map(({ type, raw, loose }) => [type, raw.trim(), loose]);
    // The lexer merges repeated definitions, and unlike the specification lets only `</style>` close `<style>`.
    const sources = examples.map(({ source }) => source).filter((source) => !/\]:|<style/.test(source));
    const property = fc.property(fc.array(fc.constantFrom(...sources), { maxLength: 6 }), (pieces) => {
      const text = pieces.join('\n');
      const sections = new Sections();
      const parts = [...sections.append(text).map(({ source }) => source), sections.tail];
      expect(JSON.stringify(parts.flatMap(outline))).to.equal(JSON.stringify(outline(text)));
    });
    fc.assert(property, fuzzing);
  });
});
