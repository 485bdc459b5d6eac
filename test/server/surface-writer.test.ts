import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import * as z from 'zod';
import { basicCatalog } from '../../catalog/basic/index.js';
import { createAgentHandler, createSurfaceWriter } from '../../src/server/index.js';

const EXAMPLES = 'node_modules/@a2ui/web_core/src/v1_0/schemas/catalogs/basic/examples';
const rating = { name: 'Rating', props: z.object({ stars: z.number().max(5) }), roles: { onRate: 'action' } };
const shop = { id: 'shop', extends: basicCatalog, components: [rating] };
const writer = (catalog = shop) => createSurfaceWriter({ surfaceId: 's', catalog });

test('the official client folds a surface, and a later run extends it', async () => {
  const root = { id: 'root', component: 'Rating', stars: { '@path': '/stars' }, onRate: { event: { name: 'rate' } } };
  async function* draws({ forwardedProps }) {
    const surface = writer();
    if (forwardedProps.later) return yield surface.data('/stars', 4);
    yield surface.start({ stars: 3 });
    yield surface.components([root]);
    yield surface.finish();
  }
  const handler = createAgentHandler({ agents: { draws } });
  const agent = new HttpAgent({ url: 'http://localhost/', fetch: (url, init) => handler(new Request(url, init)) });
  await agent.runAgent();
  await agent.runAgent({ forwardedProps: { later: true } });
  const [{ id, activityType, content }] = agent.messages;
  assert.deepEqual([id, activityType, content.status], ['genui:s', 'generative-ui-surface', 'ready']);
  assert.deepEqual(content.operations, [
    { version: '1.0', createSurface: { surfaceId: 's', catalogId: 'shop', dataModel: { stars: 3 } } },
    { version: '1.0', updateComponents: { surfaceId: 's', components: [root] } },
    { version: '1.0', updateDataModel: { surfaceId: 's', path: '/stars', value: 4 } },
  ]);
});

test("the specification's examples all pass the check", async () => {
  const lists = readdirSync(EXAMPLES)
    .flatMap((file) => JSON.parse(readFileSync(`${EXAMPLES}/${file}`, 'utf8')).messages)
    .map((message) => (message.updateComponents ?? message.createSurface)?.components)
    .filter(Boolean);
  assert.ok(lists.length > 20);
  for (const list of lists) {
    const { patch } = await writer(basicCatalog).components(list);
    assert.deepEqual(patch[0].value.updateComponents.components, list);
  }
});

test('a mistake is refused with its component and its cause', async () => {
  for (const { fields, cause } of [
    { fields: { component: 'Txet' }, cause: /"Txet" is not in the catalog, which has Text/ },
    { fields: { component: 'Text' }, cause: /"text" is required/ },
    { fields: { component: 'Text', text: 'Hi', colour: 'red' }, cause: /"colour" is not a prop of Text/ },
    { fields: { component: 'Text', text: { path: '/old' } }, cause: /"text" .*string/ },
    { fields: { component: 'Rating', stars: 6 }, cause: /"stars" .*5/ },
    { fields: { component: 'Column', children: [{ id: 'nested' }] }, cause: /"children" .*ids/ },
    { fields: { component: 'Button', child: 'label', action: { name: 'go' } }, cause: /"action" .*event/ },
    { fields: { component: 'Tabs', tabs: [{ title: { '@path': '/title' } }] }, cause: /"tabs" .*child/ },
  ]) {
    const message = new RegExp(`^Surface "s": component "a": .*${cause.source}`);
    await assert.rejects(writer().components([{ id: 'a', ...fields }]), { code: 'VALIDATION_FAILED', message });
  }
  const surface = writer();
  const divider = { id: 'a', component: 'Divider' };
  await surface.start();
  await assert.rejects(surface.components([divider, divider]), /twice/);
  await assert.rejects(surface.components([null]), /no id/);
  await assert.rejects(surface.data('stars', 1), /start with/);
  await assert.rejects(surface.data('/stars'), /null to delete/);
  await assert.rejects(surface.finish(), /"root"/);
  await surface.components([{ id: 'root', component: 'Tabs', tabs: [{ title: 'A', child: 'a' }] }]);
  await assert.rejects(surface.finish(), /"root": its child "a" was never sent/);
  await surface.components([divider]);
  assert.equal((await surface.finish()).patch[0].value, 'ready');
});
