import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

test("a zod schema types a tool's handler and view", () => {
  const options = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2024'.split(' ');
  const args = ['node_modules/typescript/bin/tsc', ...options, 'src/agent/inference.harness.ts'];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.deepEqual([stdout, status], ['', 0]);
});
