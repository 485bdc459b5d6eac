import { expect } from 'chai';
import { axeFindings, click, press, until } from '../../../test/support/dom.js';
import { hasMarkdown } from './has-markdown.js';
import { markdownChunk } from './index.js';
import { draw, mount, shape, texts } from './markdown.harness.js';

const FENCE = '```';
const fenced = (language, code) => `${FENCE}${language}\n${code}\n${FENCE}`;

describe('markdown in any language', () => {
  it('takes prices, ranges and escaped brackets for text', async () => {
    const container = await draw('Basic is $9, Pro is $29, 20~30度，40~50度 \\[1\\]');
    expect(container.textContent).to.equal('Basic is $9, Pro is $29, 20~30度，40~50度 [1]');
    expect(texts(container, '.math, del')).to.deep.equal([]);
  });

  it('takes price ranges for text, and spaced formulas for maths', async () => {
    for (const text of ['Ramiro ($$), Belcanto ($$$$)', 'From $$ to $$$', '$$-$$$', '$$ or $$', '人均$$，另一家$$'])
      expect((await draw(text)).textContent).to.equal(text);
    expect(texts(await draw('So $$ x y $$, $$f(x)$$, $$.5 + ab $$ and $$\\text{速度}$$'), 'math')).to.have.length(4);
  });

  it('emphasises next to punctuation in Vietnamese and Arabic', async () => {
    expect(texts(await draw('**Lưu ý:**ngày mai و**"كلمة"** هنا'), 'strong')).to.deep.equal(['Lưu ý:', '"كلمة"']);
  });

  it('ends a link where Chinese follows its path, unless the path is a title', async () => {
    const container = await draw('见https://example.org/faq然后回复 https://example.org/wiki/Java虚拟机');
    expect(texts(container, 'a')).to.deep.equal(['https://example.org/faq', 'https://example.org/wiki/Java虚拟机']);
  });

  it('does not let a leading address decide the direction', async () => {
    const container = await draw('https://example.org/ مرحبا');
    expect([...container.querySelectorAll('p, a')].map(({ dir }) => dir)).to.deep.equal(['rtl', 'ltr']);
  });

  it('draws raw HTML that leaves out its optional end tags', async () => {
    const container = await draw(`${'<ruby>漢<rt>かん</ruby>'.repeat(40)}\n\n<dl>${'<dt>a<dd>b'.repeat(40)}</dl>`);
    expect(['rt', 'dd'].map((tag) => texts(container, tag).length)).to.deep.equal([40, 40]);
  });

  it('emphasises next to CJK punctuation', async () => {
    const container = await draw('**提醒：**明天**开会**，これは*「重要」*です~~旧。~~新 **"인용"**은');
    expect(texts(container, 'strong, em, del')).to.deep.equal(['提醒：', '开会', '「重要」', '旧。', '"인용"']);
    expect(container.textContent).not.to.match(/[*~]/);
  });

  it('ends a bare link where the sentence goes on', async () => {
    const container = await draw(
      '见https://example.org/faq，然后回复www.example.org即可 https://example.org/维基。https://example.org/a، ثم',
    );
    expect(texts(container, 'a')).to.deep.equal([
      'https://example.org/faq',
      'www.example.org',
      'https://example.org/维基',
      'https://example.org/a',
    ]);
  });

  it('gives each block its own direction', async () => {
    const container = await draw(`Hello\n\n\`npm\` مرحبا\n\n- مرحبا\n- Tiếng Việt\n\n${fenced('', 'مرحبا')}`);
    const directions = [...container.querySelectorAll('p, ul, li, pre')].map(
      (node) => getComputedStyle(node).direction,
    );
    expect(directions).to.deep.equal(['ltr', 'rtl', 'rtl', 'rtl', 'ltr', 'ltr']);
  });

  it('reads a BOM and CRLF like clean text', async () => {
    expect(texts(await draw('\ufeff# A\r\n\r\nb\r\n'), 'h1, p')).to.deep.equal(['A', 'b']);
  });
});

describe('streaming markdown', () => {
  it('never shows unfinished syntax', async () => {
    const text = `# Title\n\nSome **bold *and* more**, \`code\`, ~~gone~~, [a link](https://example.org/a_(b)) &amp; \\(x\\) ![](a.png) <b>tag</b>.\n\n- one\n  - **two**\n- [x] three\n\n| a | b |\n|---|:-:|\n| **c** | d |\n\n${fenced('js', 'let a')}\n\n$$\ny\n$$\n\n> end`;
    const { show } = await mount();
    for (let length = 1; length <= text.length; length++) {
      const shown = (await show(text.slice(0, length), false)).textContent;
      expect(shown, text.slice(0, length)).not.to.match(/[#*`~[\]|$\\<>-]|&a|http/);
    }
  });

  it('leaves finished blocks and earlier colouring alone', async () => {
    const { show, container } = await mount();
    let text = `First **one**\n\n${FENCE}js\nconst a = 1;\n`;
    await show(text, false);
    const before = [...container.querySelectorAll('*')];
    expect(texts(container, '.hl-kwd')).to.deep.equal(['const']);
    for (let line = 0; line < 100; line++) await show((text += `let b${line} = "x";\n`), false);
    const changes = [];
    const observer = new MutationObserver((records) => changes.push(...records));
    observer.observe(container, { subtree: true, childList: true, characterData: true, attributes: true });
    await show(`${text}done\n${FENCE}`);
    expect(changes.length + observer.takeRecords().length).to.be.within(1, 3);
    expect(before.every((node) => node.isConnected)).to.equal(true);
  });

  it('colours a long block that arrives whole over several tasks, with all its text there at once', async () => {
    const { show, markdown, container } = await mount();
    await show(fenced('js', 'let a'));
    const code = Array.from({ length: 1000 }, (_, line) => `let value${line} = compute(${line});`).join('\n');
    markdown.update(`${fenced('js', code)}\n\nAfter`);
    expect(texts(container, 'pre')).to.deep.equal([code]);
    expect(texts(container, '.hl-kwd').length).to.be.within(1, 500);
    await markdown.updateComplete;
    expect(texts(container, 'pre')).to.deep.equal([code]);
    expect(texts(container, '.hl-kwd')).to.have.length(1000);
  });

  for (const [open, close] of [
    ['$$', '$$'],
    ['\\[', '\\]'],
  ]) {
    it(`holds back a formula in ${open} with blank lines until it closes`, async () => {
      const text = `So\n${open}\na\n\n=\n\nb \\\\[2pt]\n\nc\n${close}\n\nEnd`;
      const { show } = await mount();
      for (let length = 1; length < text.length; length++)
        expect((await show(text.slice(0, length), false)).textContent, text.slice(0, length)).not.to.contain('$');
      const container = await show(text);
      expect(texts(container, 'math')).to.have.length(1);
      expect(texts(container, 'p')).to.deep.equal(['So', 'End']);
    });
  }

  it('colours markup, with its styles and scripts, while a tag of many attributes is still open', async () => {
    const code = `<!-- a --><style>b { color: red }</style>\n<script type="module">let c</script>\n<input${'\n    hidden'.repeat(40)}`;
    const container = await (await mount()).show(`${FENCE}html\n${code}`, false);
    expect(texts(container, 'pre')).to.deep.equal([code]);
    expect(texts(container, '.hl-cmnt, .hl-var, .hl-kwd')).to.include.members(['<!-- a -->', 'style', 'color', 'let']);
    expect(texts(container, '.hl-str')).to.include('"module"');
  });

  it('colours wide lines a few at a time', async () => {
    const container = await draw(fenced('js', `${'a'.repeat(1900)}\n`.repeat(32)));
    expect(texts(container, '.lines')).to.have.length(16);
  });

  it('colours a comment that spans many lines', async () => {
    const container = await draw(fenced('js', `/*\n${'const\n'.repeat(100)}*/ let a`));
    expect(texts(container, '.hl-kwd')).to.deep.equal(['let']);
  });

  for (const [name, start, rest] of [
    ['the paragraph grows', 'pick me', ' and **more**\n\nNext'],
    ['the list turns loose', '- pick me\n', '\n- two'],
    ['the paragraph turns into a heading', 'pick me\n', '===\n'],
  ]) {
    it(`keeps a selection when ${name}`, async () => {
      const { show, container } = await mount();
      await show(start, false);
      const text = container.querySelector('p, li').firstChild;
      getSelection().setBaseAndExtent(text, 0, text, 4);
      await show(start + rest);
      expect(getSelection().toString()).to.equal('pick');
    });
  }

  it('applies a late link definition, and starts over when the text is replaced', async () => {
    const { show } = await mount();
    await show('See [it].\n\nMore\n\n', false);
    expect(texts(await show('See [it].\n\nMore\n\n[it]: https://example.org'), 'a')).to.deep.equal(['it']);
    expect((await show('See [it].')).textContent).to.equal('See [it].');
  });

  it('gathers updates to a very long block, but draws the last at once', async () => {
    const { markdown, container } = await mount();
    const long = 'word '.repeat(4000);
    markdown.update(long, false);
    markdown.update(`${long}next`, false);
    expect(container.textContent).not.to.contain('next');
    await markdown.updateComplete;
    expect(container.textContent).to.contain('next');
    markdown.update(`${long}next last`);
    expect(container.textContent).to.contain('last');
  });

  it('shows plain text when its chunk fails, reports that, and tries again', async () => {
    const { show, errors } = await mount();
    const working = { ...markdownChunk };
    Object.assign(markdownChunk, { value: undefined, load: () => Promise.reject(new Error('offline')) });
    try {
      expect((await show('**a**', false)).textContent).to.equal('**a**');
      expect(errors).to.have.length(1);
    } finally {
      Object.assign(markdownChunk, working);
    }
    expect(texts(await show('**a** b'), 'strong')).to.deep.equal(['a']);
  });
});

describe('markdown content', () => {
  it('typesets the three kinds of formula, and shows a bad one as source', async () => {
    const container = await draw(
      '\\(a_1\\) and $$b$$\n\\[\nc\n=\n- d\n\\]\n\n\\(\\nope\\) \\(\\href{https://example.org}{x}\\)',
    );
    expect(texts(container, 'math')).to.have.length(3);
    expect(texts(container, '.math code')).to.deep.equal(['\\nope', '\\href{https://example.org}{x}']);
  });

  it('loses nothing of a footnote, or after a formula that never closes', async () => {
    expect(texts(await draw('A[^1]\n\n[^1]: Source'), 'p')).to.deep.equal(['A[^1]', '[^1]: Source']);
    expect(texts(await draw('$$\na\n\n**b**\n\nc'), 'p')).to.deep.equal(['$$\na', 'b', 'c']);
  });

  it('keeps allowed HTML around markdown, and other tags as text', async () => {
    const container = await draw(
      '<details><summary>More</summary>\n\n**List<String>** H<sub>2</sub>O &copy; &nothing;\n\n</details>',
    );
    expect(texts(container, 'details p')).to.deep.equal(['List<String> H2O © &nothing;']);
    expect(texts(container, 'details sub')).to.deep.equal(['2']);
  });

  it('lets nothing fetch or run', async () => {
    const container = await draw(
      '![](/p?d=private) [a](javascript:void0) [b](&#106;avascript:void0)\n\n<div style="background:url(/p)" class="code" onclick="void0"><img src="/p" srcset="/p 2x"><a href="data:text/html,a">c</a><video poster="/p"></video><svg><image href="/p"/></svg><style>@import "/p"</style><table background="/p"></table></div>',
    );
    expect(texts(container, 'img, a, video, svg, style, [style], [onclick], [background], .code')).to.deep.equal([]);
    expect(texts(container, 'button.media-placeholder')).to.have.length(2);
  });

  it('reduces links, images and HTML to text when restricted', async () => {
    const container = await draw('**a** [b](https://example.org) ![c](/p) <i>d</i>', { restricted: true });
    expect(container.textContent).to.equal('a b c <i>d</i>');
    expect(texts(container, 'strong, a, i, .media')).to.deep.equal(['a']);
  });

  it('puts page views of links and code in the light DOM, and removes them', async () => {
    const { show, owner, markdown } = await mount({
      linkView: ({ href, text }) => `${text} at ${href}`,
      codeViews: { mermaid: ({ code, complete }) => `${code} ${complete}` },
    });
    await show(`[a](https://example.org)\n\n${FENCE}Mermaid\ngraph`, false);
    expect(texts(owner, 'div')).to.deep.equal(['a at https://example.org/', 'graph false']);
    await show(`[a](https://example.org)\n\n${fenced('Mermaid', 'graph TD')}`);
    expect(owner.lastChild.textContent).to.equal('graph TD true');
    markdown.destroy();
    expect(owner.children).to.have.length(0);
  });

  it('copies code exactly', async () => {
    const code = 'a < b\n\n\tc\n'.repeat(30).trim();
    const container = await draw(fenced('py', code));
    let copied;
    navigator.clipboard.writeText = async (text) => void (copied = text);
    await click(container.querySelector('button'));
    await until(() => container.querySelector('button').textContent === 'Copied');
    delete navigator.clipboard.writeText;
    expect(copied).to.equal(code);
  });

  for (const scheme of ['light', 'dark']) {
    it(`scrolls wide content by keyboard and satisfies axe, ${scheme}`, async () => {
      const { show, owner, root } = await mount();
      owner.style.cssText = `width: 300px; color-scheme: ${scheme}; background: var(--_background)`;
      const wide = 'wide'.repeat(40);
      const container = await show(
        `| | b |\n|-|-|\n| ${wide} | c |\n\n${fenced('js', `const a = f("s", 1, B) // ${wide}`)}\n\n- [ ] [a](/a) ![b](/b)\n\n> \`q\`\n\n$$x$$`,
      );
      expect(container.scrollWidth).to.equal(300);
      container.querySelector('.table').focus();
      await press('Tab');
      await press('Tab');
      expect(root.activeElement.localName).to.equal('pre');
      expect(await axeFindings(owner)).to.deep.equal([]);
    });
  }

  it('tells plain text from markdown', () => {
    expect(['Total: $9 (net)', 'a < b', '3.5 kg', '+1', '-5 °C', '#1'].filter(hasMarkdown)).to.deep.equal([]);
    expect(['# a', '*a*', '1. a', '- a', '---', '>a', 'a &amp; b', '$$x$$'].every(hasMarkdown)).to.equal(true);
  });
});

describe('markdown past its limits', () => {
  const cases = {
    'nested quotes': '>'.repeat(5000),
    'nested lists': '- '.repeat(5000),
    'unclosed emphasis': '*a **b _c '.repeat(1500),
    'nested emphasis': '*a **b '.repeat(700) + 'b** a* '.repeat(700),
    'unclosed brackets': '[a]('.repeat(12_000),
    'a 1 MB word': 'a'.repeat(1_000_000),
    'an endless mailbox name': `${'a'.repeat(200_000)}@`,
    'an endless run of marks': `a${'*'.repeat(50_000)}`,
    'a huge table': `${'|a'.repeat(1000)}\n${'|-'.repeat(1000)}\n${'b\n'.repeat(1000)}`,
    'a table of missing cells': `${'|a'.repeat(200)}\n${'|-'.repeat(200)}\n${'b\n'.repeat(200)}`,
    'an endless run of dollars': '$'.repeat(60_000),
    'an endless address': `https://example.org/${'.'.repeat(60_000)}`,
    'a long address that is used over and over': `[a]: /${'b'.repeat(30_000)}\n\n${'[a] '.repeat(2000)}`,
    'a quoted list that keeps leaving out its mark': '> - a\nb\n'.repeat(8000),
    'formulas with no blank line between them': 'a\n$$\n'.repeat(12_000),
    'nested tags': '<div>'.repeat(4000),
    'unclosed tags before many paragraphs': Array.from({ length: 1500 }, (_, at) => `<p><b title=${at}>`).join(''),
    'a formula that asks for endless columns': '$$\\begin{alignedat}{99999999}a&b\\end{alignedat}$$ ',
    'runaway maths': `$$\\def\\a{\\a\\a}\\a$$ $$${'{'.repeat(4000)}$$ `,
  };
  for (const [name, text] of Object.entries(cases)) {
    it(`shows ${name} with few nodes, and formats what follows`, async () => {
      const container = await draw(`${text}end\n\n**after**`);
      expect(container.textContent).to.contain('end');
      // Sheets of plain text, which are laid out only in view, are counted apart.
      expect(container.querySelectorAll(':not(span[style])').length).to.be.below(20);
      expect(container.querySelectorAll('span[style]').length).to.be.at.most(text.length / 1000);
      expect(texts(container, 'strong')).to.deep.equal(['after']);
    });

    it(`streams ${name} to the same end`, async () => {
      const { markdown, show } = await mount();
      for (const share of [0.3, 0.6, 1]) markdown.update(text.slice(0, text.length * share), false);
      const whole = `${text}end\n\n**after**`;
      expect(shape(await show(whole)) === shape(await draw(whole))).to.equal(true);
    });
  }

  const blocks = {
    'list items': '- a\n',
    'loose list items': '- a\n\n',
    paragraphs: 'a\n\n',
    headings: '# a\n',
    quotes: '> a\n\n',
    'code blocks': '~~~\na\n~~~\n',
    'line breaks': 'a  \n',
    'paragraphs full of marks': `${'*a* '.repeat(1000)}\n\n`,
  };
  for (const [name, block] of Object.entries(blocks)) {
    it(`shows 1 MB of ${name} with a bounded number of nodes, whole and streamed`, async () => {
      const text = `**before**\n\n${block.repeat(1_000_000 / block.length)}end`;
      const [whole, streamed] = [await mount(), await mount()];
      // Nodes are counted here, which needs no layout.
      whole.owner.style.display = streamed.owner.style.display = 'none';
      for (const share of [0.001, 0.3, 1]) streamed.markdown.update(text.slice(0, text.length * share), false);
      const container = await whole.show(text);
      expect(container.querySelectorAll('*').length).to.be.below(22_000);
      expect([texts(container, 'strong'), container.textContent.slice(-3)]).to.eql([['before'], 'end']);
      expect((await streamed.show(text)).textContent === container.textContent).to.equal(true);
    });
  }

  it('breaks up an endless word in a joining script, and no ordinary text', async () => {
    const [prose, word] = ['مرحبا '.repeat(500).trim(), 'م'.repeat(5500)];
    const container = await draw(`${prose}\n\n${word}`);
    expect(container.textContent === prose + word).to.equal(true);
    expect(texts(container, 'span[style]').map(({ length }) => length)).to.eql([2000, 2000, 1500]);
  });

  it('still typesets an ordinary alignedat', async () => {
    expect(texts(await draw('$$\\begin{alignedat}{2}a&=b\\end{alignedat}$$'), 'math')).to.have.length(1);
  });
});
