import assert from 'node:assert/strict';
import { test } from 'node:test';
import { translate } from './v08.js';

const operations = (component): any[] =>
  translate({ surfaceUpdate: { surfaceId: 's', components: [{ id: 'c', component }] } });
const translated = (component) => operations(component).at(-1).updateComponents.components[0];
const data = (contents, path?) =>
  (translate({ dataModelUpdate: { surfaceId: 's', path, contents } })[0] as any).updateDataModel;

test('renames props and drops unknown ones', () => {
  assert.deepEqual(
    translated({ Image: { url: { path: '/a.b[0]' }, altText: { literalString: 'A' }, fit: 'scale-down', width: 3 } }),
    {
      id: 'c',
      component: 'Image',
      url: { path: 'a/b/0' },
      description: 'A',
      fit: 'scaleDown',
    },
  );
});

test('a literal beside a path seeds the model', () => {
  const [seed] = operations({ CheckBox: { value: { path: '/on', literalBoolean: false } } });
  assert.deepEqual(seed, { updateDataModel: { surfaceId: 's', path: '/on', value: false, seed: true } });
});

test('an action gets an object context', () => {
  const { action } = translated({
    Button: { action: { name: 'go', context: [{ key: 'n', value: { literalNumber: 0 } }] } },
  });
  assert.deepEqual(action, { event: { name: 'go', context: { n: 0 } } });
});

test('choices and dates become their newer components', () => {
  assert.equal(translated({ MultipleChoice: { maxAllowedSelections: 1 } }).variant, 'mutuallyExclusive');
  assert.equal(translated({ TextField: { textFieldType: 'date' } }).component, 'DateTimeInput');
});

test('reads maps, embedded JSON and the key "."', () => {
  assert.deepEqual(
    data([
      {
        key: 'a',
        valueMap: [
          { key: 'b', valueString: '[1]' },
          { key: 'c', valueString: '[x' },
        ],
      },
    ]).value,
    { a: { b: [1], c: '[x' } },
  );
  assert.deepEqual(data([{ key: '.', valueNumber: 0 }], 'n'), { surfaceId: 's', path: '/n', value: 0 });
});

test('names what a bad message lacks', () => {
  assert.throws(() => translate({ surfaceUpdate: {} }), /list of components/);
  assert.throws(() => translate({ beginRendering: {} }), /root/);
});

test('reads a key that is no string as text', () => {
  const [{ updateDataModel }] = translate({
    dataModelUpdate: { contents: [{ key: { toString: 1 }, valueNumber: 1 }] },
  });
  assert.deepEqual(updateDataModel.value, { '{"toString":1}': 1 });
});
