// Property tests of the parsers: pointers, expressions, text and the three dialects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { basicCatalog } from '../../catalog/basic/index.js';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { KitError } from '../errors.js';
import { smallObject, smallValue } from '../json/json.harness.js';
import { plain } from '../json/values.js';
import { DataModel } from './data-model.js';
import { at, call, create, startEngine, v1 } from './engine.harness.js';
import { formatPointer, parsePointer } from './pointer.js';
import { JsonDocuments } from './read-text.js';
import { readRef } from './rows.js';
import { parseTemplate } from './template.js';

const joined = (pieces, options = {}) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12, ...options }).map((parts) => parts.join(''));
const key = joined(['a', '0', '1', '~', '~0', '~1', '/', ' ', '.', 'é', '😀'], { minLength: 1, maxLength: 3 });

/** Whether it ran. Any failure but a refusal in the kit's own words is a fault. */
function accepted(run) {
  try {
    run();
    return true;
  } catch (error) {
    if (error instanceof KitError) return false;
    throw error;
  }
}

test('any keys survive being written as a pointer', () => {
  const holds = (path) => assert.deepEqual(parsePointer(formatPointer(path)), path);
  fc.assert(fc.property(fc.array(key), holds), fuzzOptions(300));
});

test('a path with a null character is refused, since it would cut the reference to a row short', () => {
  assert.throws(() => parsePointer('/a\0b'), /U\+0000/);
});

test('a write is read back or changes nothing, and never reaches a prototype', () => {
  const segments = ['a', 'b', '0', '2', '01', '-', '-1', '1e3', '4294967295', 'c~1d', '~', 'length', 'toString'];
  const pointer = joined(
    [...segments, '__proto__', 'constructor', 'prototype'].map((segment) => `/${segment}`),
    { minLength: 1, maxLength: 4 },
  );
  const prototypes = () =>
    [Object, Array, Function].map(({ prototype }) => Object.getOwnPropertyDescriptors(prototype));
  const untouched = prototypes();
  const holds = (start, writes) => {
    const model = new DataModel();
    model.write([], start);
    for (const [path, value] of writes) {
      const before = JSON.stringify(model.value);
      if (accepted(() => model.write(parsePointer(path), value)))
        assert.deepEqual(model.read(parsePointer(path)), value);
      else assert.equal(JSON.stringify(model.value), before);
    }
    assert.deepEqual(prototypes(), untouched);
  };
  fc.assert(fc.property(smallObject, fc.array(fc.tuple(pointer, smallValue)), holds), fuzzOptions(200));
});

test('an expression that is written out parses to itself', () => {
  const name = fc.constantFrom('f', 'value', 'giá', '@index');
  const { term } = fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 3 },
      joined(['a', "'", '"', '\\', '${', '}', ')', ',', '\n', '😀']),
      fc.boolean(),
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
      fc.constantFrom('/a/0', 'a', '/km~1h', '名前').map((path) => ({ path })),
      fc.record({ call: name, args: fc.dictionary(name, tie('term'), { maxKeys: 3 }) }).map(plain),
    ),
  }));
  const holds = (parsed, space) => {
    const write = (part) => {
      if (typeof part === 'string') return `'${part.replace(/['\\]/g, '\\$&')}'`;
      if (typeof part !== 'object') return String(part);
      const args = Object.entries(part.args ?? {}).map(([arg, value]) => `${arg}${space}:${space}${write(value)}`);
      return part.path ?? `${part.call}(${space}${args.join(`,${space}`)}${space})`;
    };
    assert.deepEqual(parseTemplate(`a \\\${ \${${space}${write(parsed)}${space}} b`), ['a ${ ', parsed, ' b']);
  };
  fc.assert(fc.property(term, fc.constantFrom('', ' ', '\n '), holds), fuzzOptions(300));
});

test('any text is a template, or is refused with a reason', () => {
  const source = joined([
    '${',
    '${',
    '}',
    '(',
    ')',
    'f(',
    'a:',
    ',',
    "'",
    '"',
    '\\',
    '/a',
    '1e',
    '.',
    ' ',
    '$',
    '\ud83d',
  ]);
  const holds = (text) => {
    if (text.includes('${')) accepted(() => parseTemplate(text));
    else assert.equal(parseTemplate(text).join(''), text);
  };
  fc.assert(fc.property(source, holds), fuzzOptions(1000));
});

test('documents are found however they were saved and cut, and past a line that breaks off', () => {
  const document = fc.record({ version: joined(['"', '\\', '}', '{', '[', '\n', ',']), body: smallValue }).map(plain);
  const layout = fc.record({
    start: fc.constantFrom('', '\uFEFF', '\n '),
    between: fc.constantFrom('\n', '\n\n', ' \n\t', '\n\uFEFF'),
    newline: fc.constantFrom('\n', '\r\n'),
    indent: fc.constantFrom('', '  ', '\t'),
    brokenAt: fc.option(fc.nat()),
    size: fc.integer({ min: 1, max: 40 }),
  });
  const holds = (documents, { start, between, newline, indent, brokenAt, size }) => {
    const texts = documents.map((each) => JSON.stringify(each, null, indent));
    const isBroken = brokenAt !== null && between === '\n' && !indent;
    if (isBroken) texts.splice(1, 0, texts[0].slice(0, 1 + (brokenAt % (texts[0].length - 1))));
    const text = (start + texts.join(between)).replaceAll('\n', newline);
    const found = [];
    const reader = new JsonDocuments((each) => found.push(each));
    for (let from = 0; from < text.length; from += size) reader.push(text.slice(from, from + size));
    reader.end();
    assert.deepEqual(
      found.filter((each) => !(each instanceof KitError)),
      documents,
    );
    assert.equal(found.length, texts.length);
  };
  fc.assert(fc.property(fc.array(document, { minLength: 1, maxLength: 4 }), layout, holds), fuzzOptions(500));
});

/** One list of buttons, whose items are `names` under `list`, in each dialect. */
function inEachDialect(list, names) {
  const components = (bind) => [
    { id: 'root', component: 'List', children: { componentId: 'pick', path: `/${list}` } },
    { id: 'pick', component: 'Button', child: 'name', action: { event: { name: 'go', context: { n: bind('name') } } } },
    { id: 'name', component: 'Text', text: bind('name') },
  ];
  const items = names.map((name) => ({ name }));
  const newer = (version, bind) =>
    [
      create(),
      v1('updateComponents', { components: components(bind) }),
      v1('updateDataModel', { path: `/${list}`, value: items }),
    ].map((message) => ({ ...message, version }));
  const older = {
    root: { List: { children: { template: { componentId: 'pick', dataBinding: `/${list}` } } } },
    pick: { Button: { child: 'name', action: { name: 'go', context: [{ key: 'n', value: { path: 'name' } }] } } },
    name: { Text: { text: { path: '/name' } } },
  };
  const contents = names.map((name, index) => ({ key: `k${index}`, valueMap: [{ key: 'name', valueString: name }] }));
  return [
    newer('1.0', at),
    newer('v1.0', (path) => ({ path })),
    newer('v0.9', (path) => ({ path })),
    [
      {
        surfaceUpdate: {
          surfaceId: 's',
          components: Object.entries(older).map(([id, component]) => ({ id, component })),
        },
      },
      { dataModelUpdate: { surfaceId: 's', path: `/${list}`, contents } },
      { beginRendering: { surfaceId: 's', root: 'root', catalogId: basicCatalog.id } },
    ],
  ];
}

test('a surface reads the same in every dialect', () => {
  const holds = async (list, names) => {
    for (const messages of inEachDialect(list, names)) {
      const { engine, settled, bind, errors, sent } = await startEngine();
      engine.process(messages);
      await settled();
      const scopes = bind('root')
        .read()
        .props.children.map((ref) => readRef(ref, { path: [] }).scope);
      for (const scope of scopes) bind('pick', scope).read().props.action();
      assert.deepEqual(
        scopes.map((scope) => bind('name', scope).read().props.text),
        names,
      );
      assert.deepEqual(
        sent.map((message) => (message.action ?? message.userAction).context.n),
        names,
      );
      assert.deepEqual(errors, []);
    }
  };
  const list = joined(['a', 'é', '~0', '~1', ' ', '/b'], { minLength: 1, maxLength: 3 }).map((end) => `l${end}`);
  return fc.assert(
    fc.asyncProperty(list, fc.array(joined(['a', '${/a}', '1', '"']), { maxLength: 3 }), holds),
    fuzzOptions(60),
  );
});

test('a damaged message of any dialect is refused in our own words, and the next one applies', () => {
  const placesIn = (value) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((name) => [[value, name], ...placesIn(value[name])])
      : [];
  const junk = fc.oneof(
    smallValue,
    fc.constantFrom(
      '__proto__',
      'constructor',
      { toString: 1 },
      [{ toString: 1 }],
      at('/l'),
      at(1),
      { path: '' },
      call('not'),
      call('formatString', { value: at('/l') }),
    ),
  );
  const holds = async (dialect, damage) => {
    const messages = plain(inEachDialect('l', ['a'])[dialect]);
    for (const [place, value] of damage) {
      const places = placesIn(messages);
      const [owner, name] = places[place % places.length];
      owner[name] = plain(value);
    }
    const { engine, settled, bind, errors } = await startEngine();
    engine.process(messages);
    engine.process(create({ surfaceId: 'next', dataModel: { alive: true } }));
    await settled();
    for (const [id, { checked }] of engine.surfaces.get('s')?.components ?? []) if (checked) bind(id);
    assert.deepEqual(engine.surface('next').data.value, { alive: true });
    for (const { message } of errors)
      assert.doesNotMatch(message, /Cannot (read|convert|use)|not (a function|iterable)/);
  };
  const damage = fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 3 });
  return fc.assert(fc.asyncProperty(fc.nat(3), damage, holds), fuzzOptions(300));
});
