import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as limits from './limits.js';

test('the docs give every limit with its value', () => {
  const rows = readFileSync('docs/limits.md', 'utf8').matchAll(/\| +([\d,.]+)( s)? \| `(\w+)`/g);
  const documented = Array.from(rows, ([, value, seconds, name]) => [
    name,
    Number(value.replaceAll(',', '')) * (seconds ? 1000 : 1),
  ]);
  assert.deepEqual(Object.fromEntries(documented), { ...limits });
});
