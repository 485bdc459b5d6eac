import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { LEAKED_VALUE, openStage } from '../catalog/examples.harness.js';

const folder = join(process.env.FIXTURES_DIR, 'a2ui/v0.8-examples');
const { draw, close } = await openStage();
after(close);

for (const name of readdirSync(folder)) {
  test(`v0.8 ${name} draws`, async () => {
    const { problems, text, height } = await draw(JSON.parse(readFileSync(join(folder, name), 'utf8')));
    assert.deepEqual(problems, []);
    assert.ok(height > 0 && text.trim());
    assert.doesNotMatch(text, LEAKED_VALUE);
  });
}
