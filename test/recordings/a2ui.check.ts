import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { basicCatalog } from '../../catalog/basic/index.js';
import { startEngine } from '../../src/a2ui/engine.harness.js';
import { plain } from '../../src/json/values.js';

const read = (name) => JSON.parse(readFileSync(join(process.env.FIXTURES_DIR, 'a2ui', name), 'utf8'));
const CODES = { IntegrityError: 'INTEGRITY_ERROR', ValidationError: 'VALIDATION_FAILED' };

for (const { name, messages, expect, expectError } of read('state.json')) {
  test(name, async () => {
    const { engine, errors, settled } = await startEngine();
    engine.process(messages);
    await settled();
    assert.equal(errors.length > 0, Boolean(expectError), errors[0]?.message);
    if (CODES[expectError?.category]) assert.equal(errors[0].code, CODES[expectError.category]);
    for (const [id, wanted] of Object.entries(expect?.surfaces ?? {})) {
      const surface = engine.surfaces.get(id);
      const actual = {
        theme: surface?.theme,
        sendDataModel: surface?.sendDataModel,
        exists: Boolean(surface),
        dataModel: plain(surface?.data.value),
      };
      for (const key of Object.keys(wanted)) assert.deepEqual(actual[key] ?? null, wanted[key], key);
    }
  });
}

for (const { description, schema, valid, data } of read('v0.9-validity.json')) {
  test(description, async () => {
    const { engine, errors, settled } = await startEngine();
    const open = (surfaceId) => ({ version: 'v0.9', createSurface: { surfaceId, catalogId: basicCatalog.id } });
    const { surfaceId } = data.updateComponents ?? data.updateDataModel ?? {};
    engine.process([...(surfaceId ? [open(surfaceId)] : []), data, open('later')]);
    await settled();
    if (valid && schema === 'server_to_client.json') assert.deepEqual(errors, []);
    assert.ok(engine.surfaces.has('later'));
  });
}
