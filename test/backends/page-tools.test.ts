import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MAX_PAGE_TOOL_CHARACTERS, MAX_PAGE_TOOLS } from '../../src/limits.js';
import { pageContext, withPageTools } from '../../src/server/page-tools.js';
import { aiSdkServer } from './ai-sdk-server.harness.js';
import { Page } from './page.harness.js';

const parameters = {
  type: 'object',
  properties: { target: { type: 'string' }, labels: { type: 'object', additionalProperties: { type: 'string' } } },
};

for (const packageName of ['ai', 'ai7']) {
  test(`${packageName}: the model is offered the page's tools, and its call is left to the page`, async (t) => {
    const server = await aiSdkServer(packageName, { adopt: true });
    t.after(server.close);
    const response = await fetch(server.endpoint, {
      method: 'POST',
      body: JSON.stringify({
        messages: [{ id: 'u', role: 'user', parts: [{ type: 'text', text: 'page' }] }],
        pageTools: [
          { name: 'highlight', description: 'Marks a place', parameters },
          { name: 'deleteFile', description: 'From the page' },
        ],
      }),
    });
    const stream = await response.text();
    assert.match(stream, /"tool-input-available".*"highlight"/);
    assert.doesNotMatch(stream, /tool-output|error/);
    const offered = Object.fromEntries(server.script.turns[0].tools.map((tool) => [tool.name, tool]));
    assert.equal(offered.highlight.description, 'Marks a place');
    assert.deepEqual(offered.highlight.inputSchema.properties, parameters.properties);
    assert.equal(offered.deleteFile.description, undefined);
  });
}

test('a body with no tools leaves the server tools as they are', () => {
  const weather = {};
  assert.deepEqual(withPageTools({}, { weather }), { weather });
});

test('only a description and a schema are taken from the page', () => {
  const tools = withPageTools({ pageTools: [{ name: 'search', type: 'provider', id: 'web.search', execute: 'x' }] });
  assert.deepEqual(Object.keys(tools.search), ['description', 'inputSchema']);
});

test('oversized or malformed definitions are refused with their cause', () => {
  const many = Array.from({ length: MAX_PAGE_TOOLS + 1 }, (_, index) => ({ name: `t${index}` }));
  assert.throws(() => withPageTools({ pageTools: many }), /more than 128 tools/);
  const long = [{ name: 'a', description: 'x'.repeat(MAX_PAGE_TOOL_CHARACTERS) }];
  assert.throws(() => withPageTools({ pageTools: long }), { code: 'LIMIT_EXCEEDED' });
  assert.throws(() => withPageTools({ pageTools: [{ name: 'two words' }] }), /pageTools\.0\.name/);
  assert.throws(() => withPageTools({ pageTools: 'all' }), /expected a list/);
});

test('page context becomes prompt text', () => {
  assert.equal(pageContext({}), '');
  assert.equal(pageContext({ pageContext: [{ description: 'Cart', value: '2 items' }] }), 'Cart:\n2 items');
  assert.throws(() => pageContext({ pageContext: [{ description: 'Cart' }] }), /pageContext\.0\.value/);
});

test("a page tool's result reaches the model and the view as the value that it was", async (t) => {
  const server = await aiSdkServer('ai');
  t.after(server.close);
  for (const value of [42, '42', false, 'true', null, { n: 1 }, '{"n":1}']) {
    const page = new Page(server);
    page.agent.addTool({ name: 'highlight', handler: () => value });
    await page.agent.send('page');
    assert.deepEqual(
      [server.script.turns.at(-1).prompt.at(-1).content[0].output.value, page.call.output],
      [value, value],
    );
  }
});
