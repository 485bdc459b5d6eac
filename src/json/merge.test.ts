import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { frozen, smallValue } from './json.harness.js';
import { merge } from './merge.js';

const cleanly = (base, mine, theirs) =>
  merge(frozen(base), frozen(mine), frozen(theirs), () => assert.fail('A conflict'));

test('a change on one side, or the same on both, is the result', () => {
  const holds = (base, changed) => {
    assert.deepEqual(cleanly(base, structuredClone(base), changed), changed);
    assert.deepEqual(cleanly(base, changed, structuredClone(base)), changed);
    assert.deepEqual(cleanly(base, changed, structuredClone(changed)), changed);
  };
  fc.assert(fc.property(smallValue, smallValue, holds), fuzzOptions(300));
});

test('changes under different keys both stay', () => {
  const holds = (a, b, mine, theirs) =>
    assert.deepEqual(cleanly({ a, b }, { a: mine, b }, { a, b: theirs }), { a: mine, b: theirs });
  fc.assert(fc.property(smallValue, smallValue, smallValue, smallValue, holds), fuzzOptions(300));
});

test('in a list with ids, what either side adds, removes or edits stays', () => {
  const fates = fc.array(fc.tuple(fc.constantFrom('keep', 'edit', 'remove', 'add'), fc.constantFrom('mine', 'theirs')));
  const holds = (items) => {
    const after = (...sides) =>
      items.flatMap(([fate, side], id) => {
        if (!sides.includes(side)) return fate === 'add' ? [] : { id };
        return fate === 'remove' ? [] : fate === 'edit' ? { id, edited: true } : { id };
      });
    const merged = cleanly(after(), after('mine'), after('theirs'));
    assert.deepEqual(
      merged.toSorted((a, b) => a.id - b.id),
      after('mine', 'theirs'),
    );
  };
  fc.assert(fc.property(fates, holds), fuzzOptions(500));
});

test('in a list of words, what either side adds stays and what it removes goes', () => {
  const fates = fc.array(fc.tuple(fc.constantFrom('keep', 'remove', 'add'), fc.constantFrom('mine', 'theirs')));
  const holds = (items) => {
    const after = (...sides) =>
      items.flatMap(([fate, side], at) => (fate === (sides.includes(side) ? 'remove' : 'add') ? [] : `word ${at}`));
    assert.deepEqual(cleanly(after(), after('mine'), after('theirs')).toSorted(), after('mine', 'theirs').toSorted());
  };
  fc.assert(fc.property(fates, holds), fuzzOptions(1000));
});

test('lists without ids take edits in place and additions from both sides', () => {
  const merged = cleanly([{ n: 1 }], [{ n: 1, done: true }, { n: 2 }], [{ n: 5 }, { n: 3 }]);
  assert.deepEqual(merged, [{ n: 5, done: true }, { n: 3 }, { n: 2 }]);
  assert.deepEqual(cleanly([0, 0, 0], [1, 0, 0], [0, 0, 1]), [1, 0, 1]);
  assert.deepEqual(cleanly(['', '', ''], ['X', '', ''], ['', 'O', '']), ['X', 'O', '']);
});

test("keeps the user's order of a list", () => {
  const [a, b] = [{ id: 'a' }, { id: 'b' }];
  assert.deepEqual(cleanly([a, b], [b, a], [{ ...a, done: true }, b]), [b, { ...a, done: true }]);
});
