import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { partialReader } from './partial.js';

test('every beginning of an object reads as an object, and the whole as itself', () => {
  const holds = (value) => {
    const text = JSON.stringify({ value });
    const read = partialReader();
    for (let end = 1; end < text.length; end++) assert.equal(typeof read(text.slice(0, end)), 'object');
    assert.deepEqual(read(text), JSON.parse(text));
  };
  fc.assert(fc.property(fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }), holds), fuzzOptions(100));
});

test('a long text is read a few times, not at every delta', () => {
  const text = JSON.stringify({ story: 'x'.repeat(200_000) });
  const read = partialReader();
  const values = new Set();
  for (let end = 5000; end < text.length; end += 10) values.add(read(text.slice(0, end)));
  assert.ok(values.size > 10 && values.size < 100, `${values.size} readings`);
});

test('reads on past a string that ends in a unicode escape', () => {
  assert.deepEqual(partialReader()(String.raw`{"city":"Hu\u1ebf","path":"\\u1234","note":"\u8c22\u8c`), {
    city: 'Huế',
    path: '\\u1234',
    note: '谢',
  });
});

test('keeps what came before a fault, and touches no prototype', () => {
  assert.deepEqual(partialReader()('{"days":[1,{"n":2},3'), { days: [1, { n: 2 }, 3] });
  assert.deepEqual(partialReader()('{"city":"Huế", oops'), { city: 'Huế' });
  for (const text of ['{"__proto__":nul', '{"__proto__":{"a":"b']) {
    assert.equal(Object.getPrototypeOf(partialReader()(text)), Object.prototype);
  }
});

test('a string only ever grows, wherever its text is cut', () => {
  const text = String.raw`{"note":"a\n\\\"\u8c22\ud83d\ude00😀\\u1z"}`;
  const whole = JSON.parse(text).note;
  for (let end = '{"note":"a'.length; end <= text.length; end++) {
    const { note } = partialReader()(text.slice(0, end));
    assert.ok(whole.startsWith(note), `${note} at ${end}`);
  }
});
