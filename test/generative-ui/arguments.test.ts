import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { ArgumentStream, readArguments } from '../../components/generative-ui/arguments.js';
import { definitionOf } from '../../components/generative-ui/definition.js';
import { mistakesIn } from '../../components/generative-ui/mistakes.js';
import { repairComponent } from '../../components/generative-ui/repair.js';
import { vocabularyOf } from '../../components/generative-ui/vocabulary.js';
import { MAX_UI_COMPONENTS } from '../../src/limits.js';
import { fuzzOptions } from '../support/fuzz.js';

const vocabulary = await vocabularyOf(() => ({ subset: true }));
const fuzz = fuzzOptions(200);
const mistakes = (components, dataModel?) => mistakesIn(readArguments({ components, dataModel }, 's'), [], vocabulary);
const repaired = (component) => repairComponent({ id: 'a', ...component }, vocabulary);
const root = { id: 'root', component: 'Text', text: 'Hi' };

test('the schema keeps to what every provider takes, and stays small', () => {
  const { description, parameters } = definitionOf(vocabulary);
  const check = ({ type, description: _text, properties, required: _names, items, ...rest }) => {
    assert.deepEqual(rest, {});
    assert.match(type, /^(object|array|string)$/);
    if (type === 'array') check(items);
    if (type === 'object') assert.ok(Object.values(properties).map(check).length);
  };
  check(parameters);
  assert.ok(description.length < 1024);
  assert.ok(JSON.stringify(parameters).length < 5500);
});

test('any split of the arguments gives whole components, in order', () => {
  const lists = fc.array(fc.dictionary(fc.string(), fc.jsonValue()));
  fc.assert(
    fc.property(lists, fc.integer({ min: 1, max: 40 }), (components, step) => {
      const text = JSON.stringify({ surfaceId: 's', components, dataModel: { components: [1] } });
      const stream = new ArgumentStream('call');
      for (let end = step; end < text.length + step; end += step) stream.read(text.slice(0, end), true);
      assert.deepEqual(stream.value, readArguments(text, 'call'));
    }),
    fuzz,
  );
});

test('no value makes the checks throw', () => {
  const props = fc.dictionary(
    fc.constantFrom('text', 'children', 'action', 'rows', 'tabs', 'props', 'checks'),
    fc.jsonValue(),
  );
  const component = fc.tuple(fc.constantFrom(...vocabulary.components.keys()), props);
  fc.assert(
    fc.property(component, fc.jsonValue(), ([name, given], other) => {
      assert.ok(Array.isArray(mistakes([{ ...given, id: 'root', component: name }, other], other)));
    }),
    fuzz,
  );
});

test('slips with one reading are forgiven', () => {
  for (const components of [JSON.stringify([root]), [JSON.stringify(root)], root, { root }]) {
    assert.deepEqual(mistakes(components, '{"a":1}'), []);
  }
  assert.deepEqual(repaired({ type: 'text', props: '{"text":7}', variant: 'H1' }), {
    id: 'a',
    component: 'Text',
    text: '7',
    variant: 'h1',
  });
  assert.deepEqual(repaired({ component: 'Row', children: '["b"]', align: null }), {
    id: 'a',
    component: 'Row',
    children: ['b'],
  });
  assert.deepEqual(
    repaired({ component: 'Text', text: { call: 'capitalize', args: { value: { path: '/x' } } } }).text,
    {
      '@call': 'capitalize',
      args: { value: { '@path': '/x' } },
    },
  );
  assert.deepEqual(
    repaired({ component: 'Button', action: { name: 'go', context: { path: { path: '/x' } } } }).action,
    {
      event: { name: 'go', context: { path: { '@path': '/x' } } },
    },
  );
});

test('the data may come under another name or as text, whole or streaming', () => {
  for (const data of [{ data: { a: 1 } }, { data_model: '{"a":1}' }, { dataModel: { jsonText: '{"a":1}' } }]) {
    const text = JSON.stringify({ ...data, surface_id: 's', components: [root] });
    const stream = new ArgumentStream('call');
    stream.read(text.slice(0, -1), true);
    const expected = { surfaceId: 's', components: [root], dataModel: { a: 1 }, mistakes: [] };
    assert.deepEqual([stream.value, readArguments(text, 'call')], [expected, expected]);
  }
  assert.match(mistakes([root], { jsonText: '{oops' })[0], /"dataModel" must be/);
});

test('slips in children and in what every component may have are forgiven', () => {
  const checks = [{ call: 'required', args: { value: { path: '/x' } }, message: 'Needed' }];
  const components = [
    { id: 'root', component: 'Card', children: ['row'], accessibility: null, title: null },
    { id: 'row', component: 'Row', child: 1 },
    { id: 1, component: 'TextField', label: 'X', weight: '2', checks: JSON.stringify(checks) },
  ];
  assert.deepEqual(mistakes(components), []);
  assert.deepEqual(repaired(components[2]).checks, [
    { condition: { '@call': 'required', args: { value: { '@path': '/x' } } }, message: 'Needed' },
  ]);
  assert.match(mistakes([{ id: 'root', component: 'Card', children: ['a', 'b'] }])[0], /"child" must be/);
});

test('components written inside their parent are taken out, whole or streaming', () => {
  const card = { id: 'card', component: 'Card', child: { component: 'Text', text: 'Hi' } };
  const text = JSON.stringify({ components: [{ id: 'root', component: 'Column', children: [card, 'other'] }] });
  const stream = new ArgumentStream('call');
  stream.read(text.slice(0, -2), true);
  const expected = [
    { id: 'root', component: 'Column', children: ['card', 'other'] },
    { id: 'card', component: 'Card', child: 'card.0' },
    { id: 'card.0', component: 'Text', text: 'Hi' },
  ];
  assert.deepEqual([stream.value.components, readArguments(text, 'call').components], [expected, expected]);
});

test('a v0.9 binding stands for an object that has no "path"', async () => {
  const properties = {
    who: { type: 'object', properties: { name: {} } },
    file: { type: 'object', properties: { path: {} } },
  };
  const catalogs = [{ id: 'own', components: [{ name: 'Own', props: { type: 'object', properties } }] }];
  const own = { id: 'a', component: 'Own', who: { path: '/x' }, file: { path: '/x' } };
  assert.deepEqual(repairComponent(own, await vocabularyOf(() => ({ catalogs, subset: true }))), {
    ...own,
    who: { '@path': '/x' },
  });
});

test('data that only looks like a slip is left alone', () => {
  assert.deepEqual(repaired({ component: 'Table', rows: [{ path: '/etc' }] }).rows, [{ path: '/etc' }]);
  assert.equal(repaired({ component: 'Text', text: '["a"]' }).text, '["a"]');
});

test('a mistake names its component and its cause', () => {
  const card = (id, child) => ({ id, component: 'Card', child });
  for (const [components, expected] of [
    [[{ ...root, text: undefined }], /"root" \(Text\): "text" is required/],
    [[{ ...root, variant: 'huge' }], /"variant" must be one of body/],
    [[{ ...root, colour: 'red' }], /"colour" is not a prop of Text/],
    [[{ ...root, text: { '@call': 'shout' } }], /no function "shout"/],
    [[card('root', 'gone')], /"root" \(Card\): its child "gone" does not exist/],
    [[{ id: 'root', component: 'Tabs', tabs: [{ title: 'A', child: 'gone' }] }], /"gone" does not exist/],
    [[card('root', 'b'), card('b', 'root')], /"b" \(Card\).*cycle/],
    [[{ ...root, id: 'top' }], /No component has the id "root"/],
    [[root, root], /"root" is used twice/],
    [[root, 5], /Component 1 must be an object/],
    ['[{', /must be a list/],
    [Array(MAX_UI_COMPONENTS + 1).fill(0), /over the limit/],
  ]) {
    assert.match(mistakes(JSON.parse(JSON.stringify(components))).join('\n'), expected);
  }
  assert.match(mistakes([root], '{oops')[0], /"dataModel" must be/);
});

test('a tree may repeat itself over its data', () => {
  assert.deepEqual(
    mistakes([{ id: 'root', component: 'Column', children: { componentId: 'root', path: 'kids' } }]),
    [],
  );
});

test('a component that runs script is offered only by name', async () => {
  assert.ok(!vocabulary.components.has('McpApp'));
  assert.ok((await vocabularyOf(() => ({ subset: 'McpApp' }))).components.has('McpApp'));
});
