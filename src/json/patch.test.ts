import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import library from 'fast-json-patch';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { frozen, smallObject, smallValue } from './json.harness.js';
import { applyPatch } from './patch.js';

test('the difference of two documents turns one into the other, and changes neither', () => {
  const turns = (from, to) => assert.deepEqual(applyPatch(frozen(from), frozen(library.compare(from, to))), to);
  fc.assert(fc.property(smallObject, smallObject, turns), fuzzOptions(500));
});

const pointer = fc.array(fc.constantFrom('/a', '/b', '/0', '/1', '/-'), { maxLength: 2 }).map((keys) => keys.join(''));
const operation = fc.record({
  op: fc.constantFrom('add', 'add', 'copy', 'remove', 'replace', 'move', 'test'),
  path: pointer,
  from: pointer,
  value: smallValue,
});

test('a patch gives what its operations give one by one on separate copies', () => {
  const agrees = (start, operations) => {
    let expected = start;
    const applying = operations.filter((each) => {
      try {
        expected = JSON.parse(JSON.stringify(applyPatch(frozen(expected), [each])));
        return true;
      } catch (error) {
        assert.doesNotMatch(error.message, /read only|not extensible|Cannot delete/);
        return false;
      }
    });
    assert.deepEqual(applyPatch(frozen(start), frozen(applying)), expected);
  };
  fc.assert(fc.property(smallObject, fc.array(operation, { maxLength: 30, size: 'max' }), agrees), fuzzOptions(300));
});

test('shares all that the patch does not reach', () => {
  const before = { rows: [{ n: 1 }, { n: 2 }], other: {} };
  const after = applyPatch(before, [{ op: 'replace', path: '/rows/0/n', value: 5 }]);
  assert.ok(after.other === before.other && after.rows[1] === before.rows[1]);
});

test('refuses prototypes, wrong indexes and moves into the moved value', () => {
  const paths = [
    '/__proto__/x',
    '/__proto__',
    '/constructor/prototype/x',
    '/list/01',
    '/list/',
    '/list/length',
    '/list/4294967296',
    '/list/3',
    'list',
  ];
  for (const path of paths)
    assert.throws(() => applyPatch({ list: [{}, {}] }, [{ op: 'add', path, value: 1 }]), /failed/, path);
  assert.throws(() => applyPatch({}, [{ op: 'copy', from: '/constructor', path: '/a' }]), /does not exist/);
  assert.throws(() => applyPatch([{}, {}], [{ op: 'move', from: '/0', path: '/0/a' }]), /into itself/);
  assert.equal({}.x, undefined);
});

test('refuses copies that multiply', () => {
  const doubling = Array.from({ length: 60 }, () => ({ op: 'copy', from: '', path: '/-' }));
  assert.throws(() => applyPatch([1], doubling), /copies over/);
});
