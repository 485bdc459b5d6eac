import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HeightFollower } from './height.js';

function follow(t) {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const applied = [];
  const follower = new HeightFollower((height) => applied.push(height));
  const wait = (ms) => Array.from({ length: ms / 10 }, () => t.mock.timers.tick(10));
  return { applied, follower, wait };
}

for (const [name, wanted, final] of [
  ['is always taller than its frame is put back where it began', (frame) => frame + 40, 300],
  ['is always shorter than its frame is put back where it began', (frame) => frame - 16, 300],
  ['flips between two heights is left at the taller', (frame) => (frame > 400 ? 300 : 500), 500],
]) {
  test(`a widget that ${name}`, (t) => {
    const { applied, follower, wait } = follow(t);
    follower.report(300);
    for (let seen, turns = 0; turns < 100; turns++, wait(50)) {
      if (seen !== applied.at(-1)) follower.report(wanted((seen = applied.at(-1))));
    }
    assert.equal(applied.at(-1), final);
    assert.ok(applied.length < 12);
  });
}

test('a height that is held back is forgotten when the widget takes it back', (t) => {
  const { applied, follower, wait } = follow(t);
  for (let rows = 1; rows <= 7; rows++, wait(50)) follower.report(rows * 20);
  follower.report(120);
  wait(1000);
  assert.equal(applied.at(-1), 120);
});

test('a list that grows in equal steps reaches its full height', (t) => {
  const { applied, follower, wait } = follow(t);
  for (let rows = 1; rows <= 30; rows++, wait(50)) follower.report(rows * 20);
  wait(500);
  assert.equal(applied.at(-1), 600);
});

test('a burst of sizes costs one layout', (t) => {
  const { applied, follower, wait } = follow(t);
  for (let n = 0; n < 1000; n++) follower.report(n % 2 ? 1099 - n : 900);
  wait(100);
  assert.deepEqual(applied, [100]);
});
