// Gives our engine and @a2ui/web_core the same random v1.0 components and data, and compares the resolved trees.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as reference from '@a2ui/web_core/v1_0';
import fc from 'fast-check';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { plain } from '../json/values.js';
import { at, call, create, startEngine, v1 } from './engine.harness.js';
import { ROOT_SCOPE } from './evaluation.js';
import { readRef } from './rows.js';

const options = fuzzOptions(150);
const IDS = ['root', 'a', 'b', 'c', 'd'];

const words = fc.constantFrom('one', 'two', '${/title}');
const item = fc.record({ name: words, items: fc.array(fc.record({ name: words }), { maxLength: 2 }) });
const items = fc.array(item, { maxLength: 3 });
const text = fc.oneof(
  words,
  fc.constantFrom('/title', 'title', 'name', '/items/1/name', '/none').map(at),
  fc.constantFrom('${name} of ${/title}', '${items/0/name}!').map((value) => call('formatString', { value })),
);

/** A component names only later ids, so there is no cycle. */
function componentWith(id, index) {
  const leaf = fc.record({ id: fc.constant(id), component: fc.constant('Text'), text });
  const later = IDS.slice(index + 1);
  if (!later.length) return leaf;
  const child = fc.constantFrom(...later);
  const template = fc.record({ componentId: child, path: fc.constantFrom('/items', 'items', '/title') });
  const children = fc.oneof(fc.array(child, { maxLength: 3 }), template);
  return fc.oneof(
    { weight: index, arbitrary: leaf },
    fc.record({ id: fc.constant(id), component: fc.constant('Card'), child }),
    { weight: 3, arbitrary: fc.record({ id: fc.constant(id), component: fc.constantFrom('Row', 'List'), children }) },
  );
}

const components = fc.tuple(...IDS.map(componentWith)).chain((all) => fc.shuffledSubarray(all, { minLength: 1 }));
const write = (path, value) => value.map((each) => v1('updateDataModel', { path, value: each }));
const message = fc.oneof(
  { weight: 4, arbitrary: components.map((list) => v1('updateComponents', { components: list })) },
  write('/', fc.record({ title: words, items })),
  write('/items', fc.option(items)),
  write('/items/0', fc.option(item)),
  write('/title', fc.option(words)),
);

function ourTree(ours, id, scope) {
  const checked = ours.engine.surface('s').components.get(id)?.checked;
  if (!checked) return null;
  const { props } = ours.bind(id, scope).read();
  if (checked.definition.name === 'Text') return props.text ?? '';
  const refs = (props.children ?? [props.child]).map((ref) => readRef(ref, scope));
  return { [checked.definition.name]: refs.map((ref) => ourTree(ours, ref.id, ref.scope)) };
}

function theirTree(node) {
  if (!node || node.type === reference.PLACEHOLDER_TYPE) return null;
  const props: any = reference.peekValue(node.props);
  if (node.type === 'Text')
    return (props.text instanceof reference.ResolvedBinding ? props.text.value : props.text) ?? '';
  return { [node.type]: (node.type === 'Card' ? [props.child] : (props.children ?? [])).map(theirTree) };
}

test('v1.0 message sequences give the same trees', () =>
  fc.assert(
    fc.asyncProperty(items, fc.array(message, { minLength: 3, maxLength: 10 }), async (first, messages) => {
      const ours = await startEngine();
      const theirs = new reference.MessageProcessor([reference.basicCatalog]);
      const apply = (each) => {
        ours.engine.process(plain(each));
        theirs.processMessages([plain(each)]);
      };
      apply(create({ dataModel: { title: 'Title', items: first } }));
      const resolver = new reference.NodeResolver(theirs.model.getSurface('s'));
      for (const each of messages) {
        apply(each);
        assert.deepEqual(ourTree(ours, 'root', ROOT_SCOPE), theirTree(reference.peekValue(resolver.rootNode)));
      }
      assert.deepEqual(ours.errors, []);
    }),
    options,
  ));
