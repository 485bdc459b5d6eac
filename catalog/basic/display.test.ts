import { expect } from 'chai';
import { click, press, until } from '../../test/support/dom.js';
import { at, call, draw, text } from '../surface.harness.js';

describe('Text', () => {
  it('moves between plain text, headings and restricted markdown', async () => {
    const { one, write } = await draw([{ component: 'Text', text: at('/t') }], { t: '## Title' });
    expect(one('h2').textContent).to.equal('Title');
    await write('/t', '**Bold** <b>tag</b> [link](https://example.com)');
    expect(one('strong').textContent).to.equal('Bold');
    expect(one('.text').textContent.trim()).to.equal('Bold <b>tag</b> link');
    expect(one('a, b, h2')).to.equal(undefined);
    await write('/t', { a: 1 });
    expect(one('.text').textContent).to.equal('{"a":1}');
  });

  it('keeps a phone number in order in a right-to-left page', async () => {
    const { one } = await draw([{ component: 'Text', text: '+1 (555) 234' }], {}, 'dir="rtl"');
    const left = (offset) => {
      const range = new Range();
      range.setStart(one('.text').firstChild, offset);
      range.setEnd(one('.text').firstChild, offset + 1);
      return range.getBoundingClientRect().left;
    };
    expect(left(0)).to.be.below(left(11));
  });

  for (const [lang, expected] of Object.entries({
    vi: ['1.234,5', '1.234\u00a0₫', 'other'],
    'ar-EG': ['١٬٢٣٤٫٥', '\u200f١٬٢٣٤\u00a0₫', 'few'],
  })) {
    it(`formats numbers, currency and plurals in ${lang}`, async () => {
      const texts = [
        text('number', call('formatNumber', { value: 1234.5 })),
        text('price', call('formatCurrency', { value: 1234, currency: 'VND', decimals: 0 })),
        text('count', call('pluralize', { value: 3, few: 'few', other: 'other' })),
      ];
      const view = await draw(
        [{ component: 'Row', children: texts.map(({ id }) => id) }, ...texts],
        {},
        `lang="${lang}"`,
      );
      expect(view.texts('.text')).to.eql(expected);
    });
  }

  it('lets an endless word in a joining script break', async () => {
    const { all } = await draw([text('root', 'م'.repeat(3500))]);
    expect(all('span[style]')).to.have.length(2);
  });

  it('reads ~1 in a path as a slash and ~0 as a tilde', async () => {
    const { texts } = await draw([text('root', at('/rates/km~1h/~01'))], { rates: { 'km/h': { '~1': 'Found' } } });
    expect(texts('.text')).to.eql(['Found']);
  });
});

it('Row shares its width by weight, round a Card and a Divider', async () => {
  const { one } = await draw([
    { component: 'Row', children: ['a', 'line', 'card'] },
    { ...text('a', 'A'), weight: 3 },
    { id: 'line', component: 'Divider', axis: 'vertical' },
    { id: 'card', component: 'Card', child: 'b', weight: 1 },
    text('b', 'B'),
  ]);
  expect(one('.text').offsetWidth).to.be.above(2 * one('.card').offsetWidth);
  expect(one('hr').offsetHeight).to.be.above(one('hr').offsetWidth);
});

it('List keeps its rows as it grows, and draws only part of a long one', async () => {
  const { all, write } = await draw(
    [{ component: 'List', children: { componentId: 't', path: '/n' } }, text('t', at('.'))],
    { n: ['first'] },
  );
  const [first] = all('[role=listitem]');
  await write(
    '/n',
    Array.from({ length: 5000 }, (_, index) => `Row ${index}`),
  );
  await until(() => all('[role=listitem]').length >= 10);
  expect(all('[role=listitem]')[0]).to.equal(first);
  expect(all('[role=listitem]').length).to.be.within(10, 500);
});

it('Icon is decoration, with a neutral shape for an unknown name', async () => {
  const { one, write, errors } = await draw([{ component: 'Icon', name: at('/name') }], { name: 'constructor' });
  expect(one('path').getAttribute('d')).to.match(/^M/);
  expect(one('svg').ariaHidden).to.equal('true');
  await write('/name', { svgPath: 'M0 0h9' });
  expect(one('path').getAttribute('d')).to.equal('M0 0h9');
  expect(errors).to.eql([]);
});

for (const component of ['Image', 'Video', 'AudioPlayer']) {
  it(`${component} asks before it loads from an unlisted host`, async () => {
    const { one } = await draw([{ component, url: '/media' }]);
    expect(one('button').textContent).to.contain(location.host);
    expect(one('[src]')).to.equal(undefined);
  });
}

it('Image stays when only its description changes', async () => {
  const url = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>';
  const { one, write } = await draw([{ component: 'Image', url, description: at('/alt'), fit: 'scaleDown' }]);
  const image = one('img');
  await write('/alt', 'A dot');
  expect([image.isConnected, image.alt, getComputedStyle(image).objectFit]).to.eql([true, 'A dot', 'scale-down']);
});

it('Tabs follow the arrow keys in the reading direction, and keep their choice', async () => {
  const tabs = [
    { title: at('/title'), child: 'a' },
    { title: 'Two', child: 'b' },
    { title: 'Three', child: 'a' },
  ];
  const { one, texts, write } = await draw(
    [{ component: 'Tabs', tabs }, text('a', 'A'), text('b', 'B')],
    { title: 'One' },
    'dir="rtl"',
  );
  await click(one('[role=tab]'));
  await press('ArrowLeft');
  await write('/title', 'First');
  expect(texts('[aria-selected=true], [role=tabpanel]:not([hidden])')).to.eql(['Two', 'B']);
});

it('Modal opens, fires the action of its trigger and gives the focus back', async () => {
  const { one, actions, surface } = await draw(
    [
      { component: 'Modal', trigger: 'open', content: 'words' },
      { id: 'open', component: 'Button', child: 'words', action: { event: { name: 'opened' } } },
      text('words', 'Details'),
    ],
    {},
    'lang="vi"',
  );
  await click(one('.button'));
  expect([one('dialog').open, actions.length, one('.dialog-close').ariaLabel]).to.eql([true, 1, 'Đóng']);
  await press('Escape');
  await until(() => !one('dialog').open);
  expect(surface.shadowRoot.activeElement).to.equal(one('.button'));
});

it('Modal opens from the keyboard when its trigger is text', async () => {
  const { one } = await draw([{ component: 'Modal', trigger: 'words', content: 'words' }, text('words', 'Details')]);
  (await until(() => one('[role=button]'))).focus();
  await press('Enter');
  expect(one('dialog').open).to.equal(true);
});

it('Row breaks no number to honour a weight', async () => {
  const cells = [
    { ...text('a', 'Cap'), weight: 9 },
    { ...text('b', '$850,000,000,000.00'), weight: 1 },
  ];
  const view = await draw([{ component: 'Row', children: ['a', 'b'], align: 'center' }, ...cells]);
  const [name, figure] = view.all('.text');
  expect(figure.offsetHeight).to.equal(name.offsetHeight);
});

it('Column skips the cards that are out of view, and still reaches them by keyboard', async () => {
  const field = { id: 'field', component: 'TextField', label: 'Note' };
  const column = { component: 'Column', children: { componentId: 'card', path: '/rows' } };
  const view = await draw([column, { id: 'card', component: 'Card', child: 'field' }, field], {
    rows: Array(40).fill(0),
  });
  const last = view.all('input').at(-1);
  const isLaidOut = () => last.checkVisibility({ contentVisibilityAuto: true });
  await until(() => !isLaidOut());
  view.all('input').at(-2).focus();
  await press('Tab');
  expect(view.surface.shadowRoot.activeElement).to.equal(last);
  await until(isLaidOut);
});
