import { expect } from 'chai';
import { click, press, type, until } from '../../test/support/dom.js';
import { at, call, draw, drawInput, text } from '../surface.harness.js';

const needed = { '@checks': [{ condition: call('required', { value: at('/value') }), message: 'Fill this in' }] };
const options = [
  { label: 'Tea', value: 't' },
  { label: 'Coffee', value: 'c' },
];

describe('TextField', () => {
  it('keeps focus, caret and text while the surface updates, and sends nothing', async () => {
    const { one, send, surface, actions, stored } = await drawInput({ component: 'TextField', label: 'Name' }, '');
    const input = one('input');
    await click(input);
    await type('ac');
    await press('ArrowLeft');
    await send('updateComponents', {
      components: [{ id: 'input', component: 'TextField', label: 'Full name', value: at('/value') }],
    });
    await type('b');
    expect(surface.shadowRoot.activeElement).to.equal(input);
    expect(input.labels[0].textContent).to.equal('Full name');
    expect(actions).to.eql([]);
    expect(await stored()).to.equal('abc');
  });

  it('shows its checks only from the first blur on', async () => {
    const { one } = await drawInput({ component: 'TextField', label: 'Name', ...needed }, '');
    expect(one('.messages, [aria-invalid]')).to.equal(undefined);
    await click(one('input'));
    await press('Tab');
    await until(() => one('[aria-invalid=true]'));
    expect(one(`[id="${one('input').getAttribute('aria-describedby')}"]`).textContent).to.equal('Fill this in');
    await click(one('input'));
    await type('a');
    await until(() => !one('.messages, [aria-invalid]'));
  });

  it('does not lose the click that blurs it', async () => {
    const checks = [1, 2, 3].map((line) => ({ condition: false, message: `Line ${line}` }));
    const { one, actions } = await drawInput({ component: 'TextField', label: 'Name', '@checks': checks }, '');
    await click(one('input'));
    await click(one('.button'));
    await until(() => actions.length && one('.messages'));
  });

  for (const [variant, selector] of Object.entries({
    longText: 'textarea',
    number: '[type=number]',
    obscured: '[type=password]',
  })) {
    it(`writes a string as ${variant}`, async () => {
      const { one, stored } = await drawInput({ component: 'TextField', label: 'Amount', variant }, '');
      await click(one(selector));
      await type('-1.50');
      expect(await stored()).to.equal('-1.50');
    });
  }

  it('applies validationRegexp', async () => {
    const { one } = await drawInput({ component: 'TextField', label: 'Code', validationRegexp: '^\\d+$' }, '');
    await click(one('input'));
    await type('x');
    await until(() => one('[aria-invalid=true]'));
  });
});

it('CheckBox writes a boolean', async () => {
  const { one, stored } = await drawInput({ component: 'CheckBox', label: 'Agree' }, false);
  await click(one('label'));
  expect(await stored()).to.equal(true);
});

it('Slider moves by one of its steps', async () => {
  const { one, stored } = await drawInput({ component: 'Slider', min: 10, max: 20, steps: 4 }, 10);
  one('input').focus();
  await press('ArrowRight');
  expect(await stored()).to.equal(12.5);
});

describe('DateTimeInput', () => {
  it('shows a date and returns it unchanged', async () => {
    const { one, stored } = await drawInput({ component: 'DateTimeInput' }, '2027-01-31');
    expect(one('input').value).to.equal('2027-01-31');
    expect(await stored()).to.equal('2027-01-31');
    one('input').focus();
    await press('ArrowDown');
    expect(await stored()).to.match(/^2027-(12-31|01-30)$/);
    await press('ArrowUp');
    expect([one('input').value, await stored()]).to.eql(['2027-01-31', '2027-01-31']);
  });

  it('edits a timestamp as it was written', async () => {
    const { one, stored } = await drawInput(
      { component: 'DateTimeInput', enableDate: true, enableTime: true },
      '2027-03-03T23:30:00-08:00',
    );
    one('input').focus();
    await press('ArrowUp');
    expect(await stored()).to.match(/^2027-(04-03|03-04)T23:30:00$/);
  });
});

describe('ChoicePicker', () => {
  it('appends new picks, and keeps those that the filter hides', async () => {
    const { one, all, texts, stored } = await drawInput(
      { component: 'ChoicePicker', options, variant: 'multipleSelection', displayStyle: 'chips', filterable: true },
      [],
    );
    await click(all('.option')[1]);
    await click(one('[type=search]'));
    await type('TE');
    expect(texts('.option')).to.eql(['Tea']);
    await click(one('.option'));
    expect(await stored()).to.eql(['c', 't']);
  });

  it('keeps rows and surfaces apart', async () => {
    const components = [
      { component: 'List', children: { componentId: 'pick', path: '/rows' } },
      { id: 'pick', component: 'ChoicePicker', options, value: at('pick') },
    ];
    const views = [await draw(components, { rows: [{}, {}] }), await draw(components, { rows: [{}] })];
    for (const { all } of views) for (const radio of all('[value=t]')) await click(radio);
    expect(views.map(({ all }) => all(':checked').length)).to.eql([2, 1]);
  });
});

describe('Button', () => {
  it('says why its checks disable it', async () => {
    const { one, write, actions } = await draw([
      { component: 'Button', child: 'go', action: { event: { name: 'go' } }, ...needed },
      text('go', 'Go'),
    ]);
    expect(one('button').disabled).to.equal(true);
    expect(one('.messages').textContent).to.equal('Fill this in');
    await write('/value', 'x');
    await click(one('button'));
    expect(actions.map(({ name }) => name)).to.eql(['go']);
  });

  it('refuses to open a script address', async () => {
    const action = { functionCall: call('openUrl', { url: ' JavaScript:void 0' }) };
    const { one, errors } = await draw([{ component: 'Button', child: 'go', action }, text('go', 'Go')]);
    await click(one('button'));
    expect((await until(() => errors[0])).message).to.contain('only http');
  });
});

it('ChoicePicker stops at the number of picks that v0.8 allows', async () => {
  const view = await draw([text('root', '')]);
  const options = ['a', 'b', 'c'].map((value) => ({ value, label: { literalString: value } }));
  const MultipleChoice = { options, selections: { path: '/picks' }, maxAllowedSelections: 2 };
  view.surface.process([
    { surfaceUpdate: { surfaceId: 'old', components: [{ id: 'pick', component: { MultipleChoice } }] } },
    { beginRendering: { surfaceId: 'old', root: 'pick' } },
  ]);
  await view.surface.updateComplete;
  const boxes = view.all('input');
  for (const index of [0, 1, 2]) await click(boxes[index]);
  expect(boxes.map(({ checked }) => checked)).to.eql([true, true, false]);
  for (const index of [0, 2]) await click(boxes[index]);
  expect(boxes.map(({ checked }) => checked)).to.eql([false, true, true]);
});

it('labels reword the messages of failed checks, over any translation', async () => {
  const rules = [call('length', { value: 'a', min: 3 }), call('required', { value: '' })];
  const view = await draw(
    [
      { component: 'Column', children: ['code', 'go', 'stop'] },
      { id: 'code', component: 'TextField', label: 'Code', validationRegexp: '^\\d+$' },
      ...Object.entries({ go: rules, stop: [false] }).map(([id, conditions]) => ({
        id,
        component: 'Button',
        child: 'words',
        action: { event: { name: id } },
        '@checks': conditions.map((condition) => ({ condition })),
      })),
      text('words', 'Go'),
    ],
    {},
    'lang="vi"',
  );
  await click(view.one('input'));
  await type('x');
  view.surface.labels = { checkFormat: 'Digits only', checkMinLength: '{limit} or more', checkFailed: 'Not yet' };
  await view.surface.updateComplete;
  expect(view.texts('.messages')).to.eql(['Digits only', '3 or more\nTrường này là bắt buộc.', 'Not yet']);
});

it("Button gives a reason, in the page's language, when its check has none", async () => {
  const button = { component: 'Button', child: 'words', action: { event: { name: 'go' } } };
  const view = await draw(
    [{ ...button, '@checks': [{ condition: at('/agreed') }] }, text('words', 'Go')],
    {},
    'lang="vi"',
  );
  expect(view.texts('.messages')).to.eql(['Có mục còn thiếu hoặc không hợp lệ.']);
});
