import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { examplesIn, LEAKED_VALUE, openStage } from './examples.harness.js';

const examples = [
  'v1_0/schemas/catalogs/basic',
  'v0_9/schemas/catalogs/basic',
  'v0_9/schemas/catalogs/minimal',
].flatMap((folder) => examplesIn(`${folder}/examples`));
const { page, draw, close } = await openStage();
await page.evaluate(axe.source);
after(close);

// One example leaves these two components to the page.
await page.evaluate(async (entry) => {
  const { registerComponent } = await import(entry);
  const [string, number] = [{ type: 'string' }, { type: 'number' }];
  const grid = { title: string, description: string, children: { a2ui: 'children' } };
  const slider = { label: string, value: number, min: number, max: number };
  registerComponent({ name: 'CustomGrid', props: { type: 'object', properties: grid }, view: 'section' });
  registerComponent({ name: 'CustomSlider', props: { type: 'object', properties: slider }, view: 'output' });
}, '/cdn/a2ui-surface.js');

async function findingsIn(scheme, options) {
  await page.evaluate((given) => (document.documentElement.style.colorScheme = given), scheme);
  return page.evaluate(async (given) => {
    const { violations } = await (globalThis as any).axe.run('main', {
      ...given,
      resultTypes: ['violations'],
      preload: false,
    });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }, options);
}

test('the reference package has all its examples', () => assert.equal(examples.length, 94));

for (const { name, messages } of examples) {
  test(`${name} draws with no error and no axe finding`, async () => {
    const { problems, text, height } = await draw(messages);
    assert.deepEqual(problems, []);
    assert.ok(height > 0);
    assert.doesNotMatch(text, LEAKED_VALUE);
    assert.deepEqual(await findingsIn('light', {}), []);
    // Only colours differ in the dark.
    assert.deepEqual(
      await findingsIn('dark', { runOnly: ['cat.color'], rules: { 'color-contrast-enhanced': { enabled: false } } }),
      [],
    );
  });
}
