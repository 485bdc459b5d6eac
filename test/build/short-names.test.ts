import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shortenPrivateNames } from '../../scripts/short-names.js';

test('shortens a private name at each of its uses, and no other name', () => {
  assert.equal(
    shortenPrivateNames(
      '/* é 😀 */ class A { private count = 0; size = 1; private add() { const { count, size } = this; this.count = count + size; } }',
    ),
    '/* é 😀 */ class A { private $0 = 0; size = 1; private $1() { const { $0: count, size } = this; this.$0 = count + size; } }',
  );
});

test('leaves a name whose uses it cannot all be sure of', () => {
  for (const source of [
    'class A { private count = 0; equals(other: A) { return this.count === other.count; } }',
    'class A { private count = 0; equals({ count }: A) { return this.count === count; } }',
    "class A { private count = 0; read() { return this['count']; } }",
    'class A { private count = 0; read() { return { count: this.count }; } }',
    'class A extends LitElement { @state() private count = 0; }',
    'class A extends AgentHost { private count = 0; }',
    'class A { constructor(private count: number) {} }',
  ])
    assert.equal(shortenPrivateNames(source), source);
});
