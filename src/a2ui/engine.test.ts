import assert from 'node:assert/strict';
import { test } from 'node:test';
import { basicCatalog } from '../../catalog/basic/index.js';
import { defineCatalog } from './catalog.js';
import { at, call, create, startEngine, v1 } from './engine.harness.js';

const text = (id, value) => ({ id, component: 'Text', text: value });
const write = (path, value) => v1('updateDataModel', { path, value });
const codes = (errors) => errors.map(({ code }) => code);

for (const [version, binding, checksKey] of [
  ['1.0', at, '@checks'],
  ['1.0', at, 'checks'],
  ['v1.0', at, 'checks'],
  ['v1.0', (path) => ({ path }), 'checks'],
  ['v0.9', (path) => ({ path }), 'checks'],
  ['v0.9.1', (path) => ({ path }), 'checks'],
]) {
  test(`${version} with ${Object.keys(binding(''))} and ${checksKey} is read, and answered in kind`, async () => {
    const { engine, bind, sent, errors } = await startEngine();
    const button = {
      id: 'root',
      component: 'Button',
      child: 'words',
      action: { event: { name: 'go', context: { rate: binding('/rates/km~1h'), absent: binding('/no') } } },
      [checksKey]: [{ condition: binding('/ok'), message: 'Not yet' }],
    };
    engine.process([
      { version, createSurface: { surfaceId: 's', catalogId: basicCatalog.id } },
      { version, updateComponents: { surfaceId: 's', components: [button] } },
    ]);
    const { props, checks } = bind('root').read();
    engine.process({ version, updateDataModel: { surfaceId: 's', value: { rates: { 'km/h': 5 } } } });
    props.action();
    assert.deepEqual(checks, [{ message: 'Not yet', severity: 'error' }]);
    assert.deepEqual([errors, sent[0].version, sent[0].action.context], [[], version, { rate: 5 }]);
  });
}

test('a write touches only the bindings whose value it changes', async () => {
  const { engine, bind } = await startEngine();
  const components = [text('a', at('/a/x')), text('b', at('/b')), text('whole', at('/a'))];
  engine.process(create({ components, dataModel: { a: { x: 1 }, b: 2 } }));
  const views = ['a', 'b', 'whole'].map((id) => bind(id));
  const touched = () => views.map((view) => view.touched);
  engine.process([write('/b', 2), write('/', { a: { x: 1 }, b: 2 })]);
  assert.deepEqual(touched(), [0, 0, 0]);
  engine.process(write('/', { a: { x: 1 }, b: 3 }));
  assert.deepEqual(touched(), [0, 1, 0]);
  engine.process(write('/a/x', 7));
  assert.deepEqual(touched(), [1, 1, 1]);
  assert.equal(views[2].read().props.text, '{"x":7}');
});

test('a template reads its item, the root and its index', async () => {
  const { engine, bind } = await startEngine();
  const line = call('formatString', { value: '${@index(offset: 1)}. ${total} of ${/total} \\${x}' });
  engine.process(create({ components: [text('t', line)], dataModel: { total: 9, orders: [{}, { total: 4 }] } }));
  assert.equal(bind('t', { path: ['orders', '1'], index: 1 }).read().props.text, '2. 4 of 9 ${x}');
});

test('refused writes change nothing, and later messages apply', async () => {
  const { engine, errors, model } = await startEngine();
  const deep = JSON.parse('['.repeat(5000) + ']'.repeat(5000));
  const paths = ['/__proto__/x', '/a/constructor/prototype/x', '/new/999999999', '/list/-', '/n/x'];
  engine.process([
    create({ dataModel: { list: [], n: 1 } }),
    ...paths.map((path) => write(path, 1)),
    write('/d', deep),
  ]);
  engine.process(write('/ok', JSON.parse('{"__proto__":{"x":1}}')));
  assert.deepEqual(codes(errors), [...paths.map(() => 'DATA_ERROR'), 'RECURSION_LIMIT_EXCEEDED']);
  assert.deepEqual(model(), { list: [], n: 1, ok: {} });
});

test('runaway expressions are reported', async () => {
  for (const value of ['${'.repeat(3000), 'x'.repeat(20_000), '${/big}'.repeat(99), '${a b}', at('/self')]) {
    const { engine, errors, bind } = await startEngine();
    const dataModel = { big: 'x'.repeat(99_000), self: '${formatString(value: /self)}'.repeat(9) };
    engine.process(create({ components: [text('t', call('formatString', { value }))], dataModel }));
    assert.equal(bind('t').read().props.text, undefined);
    assert.match(errors[0].message, /^Surface "s", component "t"/);
  }
});

test('a bad prop is located for the agent, and the rest of its component stays', async () => {
  const { engine, sent, bind } = await startEngine();
  engine.process(create({ components: [text('a', 'A'), { ...text('b', 'B'), variant: 'huge' }] }));
  assert.deepEqual(Object.keys(sent[0].error), ['code', 'surfaceId', 'path', 'message']);
  assert.equal(sent[0].error.path, '/components/1/variant');
  assert.deepEqual(bind('b').read().props, { text: 'B', variant: 'body' });
});

test('text reads alike with a BOM, CRLF, blank lines or pretty-printing, and survives a broken line', async () => {
  const messages = [create(), write('/a', '}\n"')];
  const lines = messages.map((message) => JSON.stringify(message));
  for (const [input, faults] of [
    [`\uFEFF${lines.join('\r\n\r\n')}\r\n`, 0],
    [messages.map((message) => JSON.stringify(message, null, 2)).join('\n'), 0],
    [JSON.stringify({ messages }, null, 2), 0],
    ...['oops', '{"version":"1', '{"a":1', '{"a":', '{"a":[1,'].map((broken) => [lines.join(`\n${broken}\n`), 1]),
  ]) {
    const { engine, errors, model } = await startEngine();
    engine.process(input);
    assert.deepEqual([model(), errors.length], [{ a: '}\n"' }, faults], input);
  }
});

test('typed text outlives a repeated model, but not a new value, a reset after an action or another item', async () => {
  const { engine, model, bind } = await startEngine();
  const start = { name: '', rows: [{ title: 'A', note: '' }] };
  engine.process(create({ dataModel: start, components: [text('t', '')] }));
  const type = (path) => engine.surface('s').edits.writeForUser(path.split('/'), 'typed');
  type('name');
  type('rows/0/note');
  engine.process(write('/', { ...start, extra: 1 }));
  assert.deepEqual(model(), { name: 'typed', rows: [{ title: 'A', note: 'typed' }], extra: 1 });
  engine.process([write('/rows', [{ title: 'B', note: '' }]), write('/name', '')]);
  assert.deepEqual([model().name, model().rows[0].note], ['', '']);
  type('name');
  bind('t').bound.dispatch('submit', {});
  engine.process(write('/', start));
  assert.deepEqual(model(), start);
});

test('after an action, a resent model resets all but the text typed since', async () => {
  const { engine, model, bind } = await startEngine();
  const start = { name: '', draft: '' };
  const action = { event: { name: 'save', context: { name: at('/name') } } };
  engine.process(create({ dataModel: start, components: [{ id: 'b', component: 'Button', child: 't', action }] }));
  const type = (name, value) => engine.surface('s').edits.writeForUser([name], value);
  const save = bind('b').read().props.action;
  type('name', 'Ann');
  type('draft', 'Not sent');
  save();
  type('name', 'Ann Lee');
  for (const name of ['', 'Ann']) {
    engine.process(write('/', { ...start, name }));
    assert.deepEqual(model(), { name: 'Ann Lee', draft: '' });
  }
  save();
  engine.process(write('/', start));
  assert.deepEqual(model(), start);
});

test('a replayed list clears what was typed before an action, and keeps what was typed since', async () => {
  const { engine, model, bind } = await startEngine();
  const snapshot = (n) => [create({ components: [text('t', '')] }), write('/', { before: '', since: '', n })];
  engine.sync(snapshot(1));
  engine.surface('s').edits.writeForUser(['before'], 'typed');
  bind('t').bound.dispatch('clear', {});
  engine.surface('s').edits.writeForUser(['since'], 'typed');
  engine.sync(snapshot(2));
  assert.deepEqual(model(), { before: '', since: 'typed', n: 2 });
});

test('a cumulative list goes on past a message that is too deep to compare', async () => {
  const { engine, model } = await startEngine();
  const start = () => [create(), write('/deep', JSON.parse('['.repeat(50_000) + ']'.repeat(50_000)))];
  engine.sync(start());
  engine.sync([...start(), write('/ok', 1)]);
  assert.deepEqual(model(), { ok: 1 });
});

test('a cumulative list is replayed past a call that is too deep to compare', async () => {
  const { engine, model } = await startEngine();
  const args = JSON.parse('['.repeat(50_000) + ']'.repeat(50_000));
  const deep = { version: '1.0', callRendererFunction: { functionCallId: 'c', callFunction: { args } } };
  engine.sync([create(), write('/n', 1), deep]);
  engine.sync([create(), write('/n', 2), deep]);
  assert.deepEqual(model(), { n: 2 });
});

test('a cumulative list is replayed without errors, and drops what it no longer names', async () => {
  const { engine, model, errors } = await startEngine();
  const snapshot = (ids, n) => [create({ components: ids.map((id) => text(id, id)) }), write('/', { name: '', n })];
  engine.sync(snapshot(['a', 'b'], 1));
  const surface = engine.surface('s');
  surface.edits.writeForUser(['name'], 'Ann');
  engine.sync(snapshot(['a'], 2));
  assert.equal(engine.surface('s'), surface);
  assert.deepEqual([model(), [...surface.components.keys()], errors], [{ name: 'Ann', n: 2 }, ['a'], []]);
  engine.sync([]);
  assert.equal(engine.surfaces.size, 0);
});

test('the agent may call only what allows it, and always gets an answer', async () => {
  const ran = [];
  const functions = [
    { name: 'double', allowedCallers: 'rendererOrAgent', handler: async ({ n }) => n * 2 },
    { name: 'note', allowedCallers: 'agentOnly', handler: () => void ran.push('note') },
    { name: 'fail', allowedCallers: 'agentOnly', handler: () => Promise.reject(new Error('no')) },
    { name: 'secret', handler: () => ran.push('secret') },
  ];
  const { engine, sent, settled } = await startEngine([defineCatalog({ id: 'c', functions })]);
  engine.process(create({ catalogId: 'c', dataModel: { n: 4 } }));
  const answers = [];
  for (const [name, args] of [
    ['double', { n: at('/n') }],
    ['note'],
    ['fail'],
    ['secret'],
    ['unknown'],
    ['double', { a: call('note'), n: call('secret') }],
    ['double', { n: call('formatString', { value: '${secret()}' }) }],
  ]) {
    engine.process(v1('callRendererFunction', { functionCallId: 'f', callFunction: call(name, args, 'c') }));
    await settled();
    const { value, error } = sent.pop().rendererFunctionResponse;
    answers.push(error?.code ?? value);
  }
  assert.deepEqual(answers, [8, null, 'EXECUTION_ERROR', ...Array(4).fill('INVALID_FUNCTION_CALL')]);
  assert.deepEqual(ran, ['note']);
});

test('bindings share a call to the agent, and ignore a stale answer', async () => {
  const { engine, sent, bind } = await startEngine();
  const price = call('price', { item: at('/item') });
  engine.process(create({ components: [text('a', price), text('b', price)], dataModel: { item: 1 } }));
  const [a] = [bind('a'), bind('b')];
  assert.equal(sent.length, 1);
  engine.process(write('/item', 2));
  assert.equal(a.read().props.text, undefined);
  for (const { callAgentFunction } of sent.toReversed()) {
    const { functionCallId, callFunction } = callAgentFunction;
    engine.process(v1('agentFunctionResponse', { functionCallId, value: `for ${callFunction.args.item}` }));
  }
  await new Promise(setImmediate);
  assert.equal(a.read().props.text, 'for 2');
});

test('one surface mixes catalogs, and a binding cannot open an address', async () => {
  const other = defineCatalog({ id: 'o', load: async () => ({ components: [{ name: 'Dial', view: 'x-dial' }] }) });
  const { engine, errors, settled, bind } = await startEngine([basicCatalog, other]);
  const opens = text('c', call('openUrl', { url: 'https://example.org' }));
  const dial = (id, more?) => ({ id, component: 'Dial', ...more });
  engine.process(create({ components: [dial('a', { '@catalogId': 'o' }), dial('b'), opens] }));
  await settled();
  bind('c');
  assert.deepEqual(
    errors.map(({ code, componentId }) => `${componentId} ${code}`),
    ['b UNKNOWN_COMPONENT_TYPE', 'c EXPRESSION_ERROR'],
  );
});

test('a call that the agent never answers fails after 30 s', async (t) => {
  const { engine, errors, bind } = await startEngine();
  t.mock.timers.enable({ apis: ['setTimeout'] });
  engine.process(create({ components: [{ id: 'root', component: 'Text', text: call('lookUp') }] }));
  const view = bind('root');
  t.mock.timers.tick(30_000);
  await new Promise(setImmediate);
  assert.deepEqual([view.touched, view.read().props.text], [1, undefined]);
  assert.match(errors[0].message, /"root".*"lookUp".*no answer/);
});

test('a call has no deadline while its surface is out of the page, and a fresh one after', async (t) => {
  const { engine, errors, bind } = await startEngine();
  t.mock.timers.enable({ apis: ['setTimeout'] });
  engine.process(create({ components: [{ id: 'root', component: 'Text', text: call('lookUp') }] }));
  const view = bind('root');
  for (const isAway of [true, false]) {
    engine.calls.pause(isAway);
    t.mock.timers.tick(30_000);
    await new Promise(setImmediate);
    view.read();
    assert.equal(errors.length, isAway ? 0 : 1);
  }
});

test('one path cannot open many huge arrays', async () => {
  const { engine, errors, model } = await startEngine();
  engine.process([create(), v1('updateDataModel', { path: `/a${'/999'.repeat(60)}`, value: 1 })]);
  assert.match(errors[0].message, /limit of 1000 empty places/);
  assert.deepEqual(model(), {});
});

test('the core entry has an engine that needs no DOM and no host', async () => {
  const { Engine } = await import('../index.js');
  const { basicCatalog } = await import('../../catalog/basic/index.js');
  const engine = new Engine();
  engine.setCatalogs([basicCatalog]);
  engine.process({ dataModelUpdate: { surfaceId: 's', contents: [{ key: 'a', valueNumber: 1 }] } });
  await engine.settled;
  assert.deepEqual(engine.surface('s').data.value, { a: 1 });
});
