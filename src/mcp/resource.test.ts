import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AppSource } from './app-source.js';
import { fileName } from './files.js';
import { proxiedServer } from './proxied-server.js';
import { readApp } from './resource.js';
import { ToolVisibility } from './server-lists.js';

const uri = 'ui://a/view.html';
const mimeType = 'text/html;profile=mcp-app';
const serverWith = (...contents) => ({ readResource: async () => ({ contents }) });

test('a blob is read as UTF-8, whatever the case and spacing of its type', async () => {
  const blob = Buffer.from('\uFEFF<p>Xin chào 你好').toString('base64');
  const { html } = await readApp(
    serverWith({ uri, blob, mimeType: 'Text/HTML; charset=utf-8; profile="mcp-app"' }),
    uri,
  );
  assert.equal(html, '<p>Xin chào 你好');
});

test("the content's settings outrank the listing's, which may be on a later page", async () => {
  const listResources = async (page) =>
    page ? { resources: [{ uri, _meta: { ui: { from: 'list' } } }] } : { resources: [], nextCursor: '2' };
  const metaOf = async (_meta) =>
    (await readApp({ ...serverWith({ mimeType, text: 'a', _meta }), listResources }, uri)).meta;
  assert.deepEqual(await metaOf({ ui: { from: 'content' } }), { from: 'content' });
  assert.deepEqual(await metaOf(), { from: 'list' });
});

test('each fault of a resource is named', async () => {
  await assert.rejects(readApp(serverWith(), uri), { code: 'RESOURCE_MISSING' });
  for (const [rpcCode, code] of [
    [-32_002, 'RESOURCE_MISSING'],
    [-32_602, 'RESOURCE_MISSING'],
    [-32_603, 'SERVER_ERROR'],
  ]) {
    const readResource = () => Promise.reject(Object.assign(new Error('No'), { code: rpcCode }));
    await assert.rejects(readApp({ readResource }, uri), { code });
  }
  await assert.rejects(readApp(serverWith({ mimeType: 'text/html', text: 'a' }), uri), /MIME type "text\/html"/);
  await assert.rejects(readApp(serverWith({ mimeType, blob: '!' }), uri), /base64/);
  await assert.rejects(readApp(serverWith({ mimeType }), uri), /no HTML/);
  await assert.rejects(readApp(serverWith(), 'https://a.test'), /ui:\/\//);
});

test('a widget moves only to a server that has the same widget, at the cost of few readings', async () => {
  let [reads, others] = [0, 0];
  const serving = (text) => ({ readResource: async () => (reads++, { contents: [{ mimeType, text }] }) });
  const source = new AppSource(serving('a'), uri, () => others++);
  await source.offer({ ...source.server });
  assert.equal(reads, 1);
  const fresh = Array.from({ length: 50 }, () => serving('a'));
  await Promise.all(fresh.map((server) => source.offer(server)));
  assert.deepEqual([reads, others], [3, 0]);
  await source.offer(serving('b'));
  assert.equal(others, 1);
  assert.equal(source.server, fresh.at(-1));
});

test("the middleware's failures are errors, and widgets that start together share a read", async () => {
  let runs = 0;
  const server = proxiedServer(async () => (runs++, { error: 'Unknown server' }), { serverId: 'a' });
  await Promise.all([1, 2].map(() => assert.rejects(readApp(server, uri), /Unknown server/)));
  assert.equal(runs, 1);
  await assert.rejects(proxiedServer(async () => undefined, {}).callTool({ name: 'a' }), /middleware/);
});

test('visibility is read once, again for a new name, and a failed reading allows nothing', async () => {
  const tools = [{ name: 'both' }, { name: 'model', _meta: { ui: { visibility: ['model'] } } }];
  let reads = 0;
  const server = { listTools: async () => (reads++ ? { tools } : Promise.reject(new Error('Down'))) };
  const visibility = new ToolVisibility();
  const allows = (name) => visibility.allows(server, name);
  await assert.rejects(allows('both'), /Down/);
  assert.deepEqual([await allows('both'), await allows('model'), reads], [true, false, 2]);
  assert.equal(await allows('new'), false);
  tools.push({ name: 'new' });
  assert.equal(await allows('new'), true);
});

test('a file name has no folder and hides nothing', () => {
  const named = (name) => fileName({ type: 'resource_link', uri: 'https://a.test/b%20c.txt?d', name });
  assert.deepEqual(['../../.bashrc', 'C:\\a\\b?.txt', 'a\u202Efdp.exe', '..', 'báo cáo.csv', ''].map(named), [
    'bashrc',
    'b_.txt',
    'a_fdp.exe',
    'download',
    'báo cáo.csv',
    'b c.txt',
  ]);
});
