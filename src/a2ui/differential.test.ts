// Drives our engine and @a2ui/web_core with the same random input.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as reference from '@a2ui/web_core/v0_9';
import { BASIC_FUNCTIONS } from '@a2ui/web_core/v0_9/basic_catalog';
import fc from 'fast-check';
import { basicCatalog } from '../../catalog/basic/index.js';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { plain } from '../json/values.js';
import { startEngine } from './engine.harness.js';
import { Evaluation, ROOT_SCOPE } from './evaluation.js';
import { readValue } from './expression.js';

const options = fuzzOptions(300);
const catalogId = basicCatalog.aliases[0];
const message = (operation, body = {}) => ({ version: 'v0.9', [operation]: { surfaceId: 's', ...body } });
const createSurface = message('createSurface', { catalogId });

async function startBoth() {
  const ours = await startEngine();
  const catalog = new reference.Catalog(catalogId, 'v0.9', [], BASIC_FUNCTIONS);
  const theirs = new reference.MessageProcessor([catalog]);
  function apply(each) {
    const before = ours.errors.length;
    ours.engine.process(structuredClone(each));
    let refused = false;
    try {
      theirs.processMessages([structuredClone(each)]);
    } catch {
      refused = true;
    }
    assert.equal(ours.errors.length > before, refused, `refusal of ${JSON.stringify(each)}`);
  }
  apply(createSurface);
  return { ...ours, apply, theirSurface: () => theirs.model.getSurface('s') };
}

const pointer = fc
  .array(fc.constantFrom('a', 'b', '0', '2', '007', '-', 'x~1y', ''), { maxLength: 3 })
  .map((keys) => `/${keys.join('/')}`);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, 0, 1.5, '', 'word', '${/a}'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('a', 'b', 'x/y'), tie('value'), { noNullPrototype: true }),
  ),
}));
const model = fc.record({ a: value, b: value }, { noNullPrototype: true });
const update = fc
  .tuple(pointer, fc.option(value, { nil: undefined }), model)
  .map(([path, part, whole]) => message('updateDataModel', plain({ path, value: /[^/]/.test(path) ? part : whole })));

test('message sequences give the same models and the same refusals', () => {
  const any = fc.oneof({ arbitrary: update, weight: 12 }, fc.constantFrom(createSurface, message('deleteSurface')));
  return fc.assert(
    fc.asyncProperty(fc.array(any, { maxLength: 20 }), async (messages) => {
      const { apply, engine, theirSurface } = await startBoth();
      for (const each of messages) {
        apply(each);
        assert.deepEqual(plain(engine.surfaces.get('s')?.data.value), plain(theirSurface()?.dataModel.get('/')));
      }
    }),
    options,
  );
});

const { term } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('/a', '/b/0', 'a', '/a/b', '/none', '12', '-1.5', 'true', 'false', 'null', "'a}b'", '"q\\"r"'),
    tie('term').map((inner) => `\${${inner}}`),
    fc.constantFrom("''", "' '", '0', 'false', '${/none}').map((inner) => `not(value: required( value:${inner} ))`),
    tie('term').map((inner) => `required(value: ${inner})`),
    fc.nat(3).map((count) => `pluralize(value: ${count}, one: 'seat', other: 'seats')`),
  ),
}));
const piece = fc.oneof(
  term.map((inner) => `\${${inner}}`),
  fc.constantFrom(' and ', '$', '}', '\\${', 'é', '${', '${a b}'),
);

test('templates give the same text, or fail alike', () =>
  fc.assert(
    fc.asyncProperty(model, fc.array(piece, { maxLength: 4 }), async (data, pieces) => {
      const { apply, engine, theirSurface } = await startBoth();
      apply(message('updateDataModel', { value: data }));
      const expression = { call: 'formatString', args: { value: pieces.join('') }, returnType: 'string' };
      const surface = engine.surface('s');
      const outcome = (evaluate) => {
        try {
          return evaluate();
        } catch {
          return undefined;
        }
      };
      const evaluation = new Evaluation(surface, ROOT_SCOPE, 'binding');
      const ours = outcome(() => evaluation.evaluate(readValue(expression, surface.dialect)));
      const theirs = outcome(() => new reference.DataContext(theirSurface(), '/').resolveDynamicValue(expression));
      // A known difference: the reference refuses a call whose data has not arrived.
      fc.pre(!(evaluation.unresolved && expression.args.value.includes('required(')));
      assert.equal(ours, theirs);
    }),
    options,
  ));

test('no JSON makes the engine throw or stop', () => {
  const body = fc.dictionary(fc.constantFrom('surfaceId', 'components', 'path', 'value', 'catalogId'), fc.jsonValue());
  const operation = fc.constantFrom('createSurface', 'updateComponents', 'updateDataModel', 'surfaceUpdate');
  const shaped = fc
    .tuple(fc.constantFrom('1.0', 'v0.9', undefined), operation, body)
    .map(([version, name, fields]) => ({ version, [name]: { surfaceId: 's', ...fields } }));
  return fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(shaped, fc.jsonValue(), fc.string())), async (inputs) => {
      const { engine, settled, model: read } = await startEngine();
      engine.process(createSurface);
      inputs.forEach((input) => engine.process(input));
      engine.process(message('updateDataModel', { value: { alive: true } }));
      await settled();
      assert.deepEqual(read(), { alive: true });
    }),
    options,
  );
});

test('an empty model in answer to an action with no context empties the form in both', async () => {
  for (const empty of [{}, { name: '' }]) {
    const { engine, apply, bind, model: ourModel, theirSurface } = await startBoth();
    const action = { event: { name: 'clear' } };
    engine.process(message('updateComponents', { components: [{ id: 'b', component: 'Button', child: 't', action }] }));
    apply(message('updateDataModel', { value: empty }));
    engine.surface('s').edits.writeForUser(['name'], 'Ann');
    theirSurface().dataModel.set('/name', 'Ann');
    bind('b').read().props.action();
    await theirSurface().dispatchAction(action, 'b');
    apply(message('updateDataModel', { value: empty }));
    assert.deepEqual([ourModel(), plain(theirSurface().dataModel.get('/'))], [empty, empty]);
  }
});
