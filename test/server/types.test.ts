import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

test('the documented uses compile, and mistakes in a surface do not', () => {
  const options =
    '--ignoreConfig --noEmit --strict --skipLibCheck --experimentalDecorators --module nodenext --target es2024';
  const { status, stdout } = spawnSync(`npx tsc ${options} test/server/typed-usage.ts`, {
    shell: true,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout);
});
