import { expect } from 'chai';
import fc from 'fast-check';
import { components as definitions } from '../../catalog/basic/contents.js';
import { basicCatalog } from '../../catalog/basic/index.js';
import { at, call, draw, text } from '../../catalog/surface.harness.js';
import { smallValue } from '../../src/json/json.harness.js';
import { deepAll, deepText, fixture, frame, until } from '../../test/support/dom.js';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { heard, mountChat } from '../agent-chat/chat.harness.js';

const listOf = (length, make = (_index) => 0) => Array.from({ length }, (_, index) => make(index));
const stack = (id, children, component = 'Column') => ({ id, component, children });
const chain = (length, childrenOf, kind?) =>
  listOf(length, (level) => stack(`c${level}`, childrenOf(`c${level + 1}`), kind));
const over = (path) => (componentId) => ({ componentId, path });
const inRows = (leaf) => [...chain(1, over('/rows'), 'Row'), { ...leaf, id: 'c1' }];
const write = (path, value) => ({ version: '1.0', updateDataModel: { surfaceId: 's', path, value } });
const fields = (length) => listOf(length, (index) => ({ key: `k${index}` }));
const creation = (components, dataModel = {}) => ({
  version: '1.0',
  createSurface: {
    surfaceId: 's',
    catalogId: basicCatalog.id,
    dataModel,
    components: [stack('root', ['c0', 'ok']), text('ok', at('/ok')), ...components],
  },
});

/** Each case: what the error says, the components below `c0`, their data, and further messages. */
const cases = {
  'a tree thousands deep': [/limit of 100 levels/, chain(5000, (next) => [next])],
  'shared children that multiply': [/limit of 2000 repeats/, chain(40, (next) => [next, next])],
  'short templates that multiply': [/limit of 1000000 rows/, chain(12, over('/rows')), { rows: listOf(10) }],
  'long templates that multiply': [/limit of 1000000 rows/, chain(3, over('/rows')), { rows: listOf(50_000) }],
  'a long template under shared children': [
    /repeats data past the limit/,
    [...chain(9, (next) => [next, next]), stack('c9', over('/rows')('c10'))],
    { rows: listOf(50_000) },
  ],
  'one list bound thousands of times': [
    /repeats data past the limit/,
    [text('c0', call('and', { values: listOf(5000, () => at('/rows')) }))],
    { rows: listOf(50_000) },
  ],
  'a long expression in every row': [
    /repeats data past the limit/,
    inRows(text('', call('formatString', { value: `\${${' '.repeat(9000)}/none}` }))),
    { rows: listOf(1000) },
  ],
  'a table of empty cells': [
    /limit of 100000 cells/,
    [{ id: 'c0', component: 'Table', columns: fields(5000), rows: listOf(200, () => ({})) }],
  ],
  'a chart of empty points': [
    /limit of 100000 cells/,
    [{ id: 'c0', component: 'Chart', x: 'x', series: fields(1000), data: listOf(1000, () => ({})) }],
  ],
  'a chart of endless series': [
    /400 series are past the limit of 300/,
    [{ id: 'c0', component: 'Chart', x: 'x', series: fields(400), data: [{}] }],
  ],
  'a pie of endless slices': [
    /400 slices are past the limit of 300/,
    [{ id: 'c0', component: 'Chart', variant: 'pie', x: 'x', series: fields(1), data: listOf(400, () => ({})) }],
  ],
  'many long options': [
    /limit of 150000 characters in one component/,
    [
      {
        id: 'c0',
        component: 'ChoicePicker',
        value: [],
        options: listOf(200, (n) => ({ label: 'word '.repeat(190), value: `${n}` })),
      },
    ],
  ],
  'a Row of endless children': [/limit of 5000 items/, inRows(text('', 'a')), { rows: listOf(100_000) }],
  'an endless horizontal List': [
    /limit of 5000 items/,
    [{ ...stack('c0', over('/rows')('c1'), 'List'), direction: 'horizontal' }, text('c1', 'a')],
    { rows: listOf(100_000) },
  ],
  'endless tabs': [
    /limit of 5000 items/,
    [{ id: 'c0', component: 'Tabs', tabs: listOf(6000, () => ({ title: 'a', child: 'ok' })) }],
  ],
  'dense markdown in every row': [/limit of 40000 marks/, inRows(text('', '[ '.repeat(400))), { rows: listOf(5000) }],
  'an endless word in a label': [
    /limit of 1000 letters/,
    [{ id: 'c0', component: 'CheckBox', value: true, label: 'م'.repeat(500_000) }],
  ],
  'a huge array index': [/limit of 100000\./, [], {}, write('/rows/4294967294', 1)],
  'an index far past the end': [/limit of 1000 empty/, inRows(text('', 'Row')), {}, write('/rows/99999', 1)],
  'a prototype path': [/may not name "__proto__"/, [], {}, write('/__proto__/polluted', 1)],
  'a runaway pattern': [/limit of 500000 steps/, [text('c0', call('regex', { value: 'a', pattern: '(){999999999}' }))]],
  'a slow pattern in every row': [
    /limit of 5000000 steps/,
    inRows(text('', call('regex', { value: 'a', pattern: '(){100000}' }))),
    { rows: listOf(1000) },
  ],
  'a runaway expression': [/limit of 100 levels/, [text('c0', call('formatString', { value: '${'.repeat(4000) }))]],
};

const ways = {
  async 'on its own'(messages) {
    const surface = fixture('<a2ui-surface></a2ui-surface>');
    const errors = heard(surface, 'a2ui-error');
    surface.process(messages);
    return { element: surface, errors };
  },
  async 'streamed into a chat'(messages) {
    const { chat, run } = mountChat();
    const errors = heard(chat, 'a2ui-error');
    void chat.send('Hi');
    const { emit, finish } = await run();
    const activity = { messageId: 'a', activityType: 'a2ui-surface' };
    emit({ type: 'ACTIVITY_SNAPSHOT', ...activity, content: { a2ui_operations: [] } });
    for (const value of messages) {
      emit({ type: 'ACTIVITY_DELTA', ...activity, patch: [{ op: 'add', path: '/a2ui_operations/-', value }] });
      await frame();
    }
    finish();
    return { element: chat, errors };
  },
};

for (const [way, show] of Object.entries(ways)) {
  describe(`a surface ${way}`, () => {
    for (const [name, [cause, components, data, ...more]] of Object.entries(cases)) {
      it(`refuses ${name} by name, draws little and goes on`, async () => {
        const { element, errors } = await show([creation(components, data), ...more, write('/ok', 'Still here')]);
        await until(() => errors.length && deepText(element).includes('Still here'));
        expect(errors[0].message).to.match(cause);
        expect(errors.length).to.be.below(3);
        expect(deepAll(element, '*').length).to.be.below(2500);
        expect({}.polluted).to.equal(undefined);
      });
    }
  });
}

it("a patch of a chat's surface cannot reach a prototype, and the surface stays", async () => {
  const { chat, run, shows } = mountChat();
  const errors = heard(chat, 'agent-error');
  void chat.send('Hi');
  const { emit, finish } = await run();
  const activity = { messageId: 'a', activityType: 'a2ui-surface' };
  const add = (path, value) => emit({ type: 'ACTIVITY_DELTA', ...activity, patch: [{ op: 'add', path, value }] });
  emit({ type: 'ACTIVITY_SNAPSHOT', ...activity, content: { a2ui_operations: [creation([])] } });
  add('/__proto__/polluted', 1);
  add('/a2ui_operations/0/constructor/prototype/polluted', 1);
  add('/a2ui_operations/-', write('/ok', 'Still here'));
  finish();
  await shows('Still here');
  expect([errors.length, {}.polluted]).to.eql([2, undefined]);
});

describe('the limits of a surface', () => {
  it('end templates that repeat too many components, and spare those that read their own items', async () => {
    const orders = [
      stack('orders', over('/orders')('order')),
      stack('order', over('lines')('line')),
      text('line', at('.')),
    ];
    const data = { rows: listOf(500), orders: [{ lines: ['a'] }, { lines: ['b'] }] };
    const view = await draw([stack('root', ['c0', 'orders']), ...chain(2, over('/rows'), 'Row'), ...orders], data);
    expect(view.errors.map(({ message }) => message).join()).to.match(/limit of 20000 repeated/);
    expect(view.texts('.text')).to.eql(['a', 'b']);
  });

  it('let every row of a long list share options, an inline image and a check of the whole list', async () => {
    const url = `data:image/png;base64,${'A'.repeat(20_000)}`;
    const view = await draw(
      [
        stack('root', over('/rows')('row')),
        stack('row', ['pick', 'icon', 'count']),
        { id: 'pick', component: 'ChoicePicker', value: [], options: at('/options') },
        { id: 'icon', component: 'Image', url },
        text('count', call('required', { value: at('/rows') })),
      ],
      {
        rows: listOf(300, (id) => ({ id, name: `Row ${id}` })),
        options: listOf(12, (month) => ({ label: `Month ${month}`, value: String(month) })),
      },
      'hidden',
    );
    expect([view.errors, view.all('.choice-picker').length]).to.eql([[], 300]);
  });

  it('let a dashboard show one large list in a dozen ways', async () => {
    const rows = at('/rows');
    const tables = listOf(12, (n) => ({ id: `t${n}`, component: 'Table', rows, columns: [{ key: 'id' }] }));
    const data = { rows: listOf(3000, (id) => ({ id, region: 'North', product: 'Tea', price: 2, sold: 3 })) };
    const view = await draw(
      [
        stack(
          'root',
          tables.map(({ id }) => id),
        ),
        ...tables,
      ],
      data,
      'hidden',
    );
    expect([view.errors, view.all('table').length]).to.eql([[], 12]);
  });

  it('keep a template from flooding the agent with calls', async () => {
    const surface = fixture('<a2ui-surface></a2ui-surface>');
    const [errors, sent] = [heard(surface, 'a2ui-error'), heard(surface, 'a2ui-message')];
    surface.process(creation(inRows(text('', call('lookUp', { row: call('@index') }))), { rows: listOf(1500) }));
    await surface.updateComplete;
    expect(sent.filter((message) => message.callAgentFunction)).to.have.length(1000);
    expect(errors[0].message).to.match(/limit of 1000 calls/);
    surface.process({ version: '1.0', deleteSurface: { surfaceId: 's' } });
  });
});

it('any component takes any data without a crash', async () => {
  const surface = fixture('<a2ui-surface></a2ui-surface>');
  const errors = heard(surface, 'a2ui-error');
  const keys = ['key', 'label', 'value', 'title', 'child', 'svgPath', 'tone'];
  const record = fc.dictionary(fc.constantFrom(...keys), smallValue);
  const value = fc.oneof(smallValue, record, fc.array(fc.option(record)), fc.constantFrom(-1, 1e308, '# *a*', 'ok'));
  const holds = async (name, values) => {
    const { properties } = definitions.find((each) => each.name === name).props;
    const names = Object.keys(properties);
    const fixed = { child: 'ok', children: ['ok'], action: { event: { name: 'go' } } };
    const props = names.map((prop, index) => [prop, fixed[properties[prop].a2ui] ?? at(`/values/${index}`)]);
    surface.messages = [
      creation([{ id: 'c0', component: name, ...Object.fromEntries(props) }], { values, ok: 'Fine' }),
    ];
    await surface.updateComplete;
    if (name === 'Chart') await frame();
    expect(deepText(surface)).to.contain('Fine');
    const crash = errors.splice(0).find(({ code }) => code === 'RENDER_ERROR');
    if (crash) expect.fail(crash.message);
  };
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...definitions.map(({ name }) => name)), fc.array(value, { minLength: 7 }), holds),
    { ...fuzzOptions(150), includeErrorInReport: true },
  );
});
