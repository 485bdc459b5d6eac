import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run, text } from '../agent/agent.harness.js';
import { AgentClient } from '../agent/client.js';
import { replayTransport } from './index.js';
import { HEADER } from './recording.js';

const ANSWER = 'Xin chào {"[\\';
const lines = (role = 'user') => [
  HEADER,
  { added: [{ id: 'u', role, content: 'Huế' }] },
  { run: {} },
  ...run(text('a', ANSWER)).map((event) => ({ event })),
];
const file = (values, indent?) => values.map((value) => `${JSON.stringify(value, null, indent)}\n`).join('');

const FILES = {
  'a BOM, CRLF and blank lines': `\uFEFF\r\n${file(lines()).replaceAll('\n', '\r\n \r\n')}`,
  'tabs for indents': file(lines(), '\t'),
  'values wrapped after their first key': file(lines()).replaceAll('":{', '":\n{'),
  'its lines gathered into an array': JSON.stringify(lines(), null, 2),
  'a role in another letter case': file(lines('User')),
};

for (const [name, saved] of Object.entries(FILES)) {
  test(`a recording with ${name} plays like a clean one`, async () => {
    const agent = new AgentClient({ transport: await replayTransport(saved), threadId: 'replay' });
    await agent.ready;
    await agent.loop.turn?.done;
    assert.deepEqual(
      agent.messages.map(({ role, content }) => [role, content]),
      [
        ['user', 'Huế'],
        ['assistant', ANSWER],
      ],
    );
  });
}

test('a message with an unknown role is named by its line, not dropped', () =>
  assert.rejects(replayTransport(file(lines('guest'))), /Line 2 /));

test('a fault in an array of lines is named by its item', () =>
  assert.rejects(replayTransport(JSON.stringify(lines('guest'), null, 2)), /Item 2 of the array on line 1 /));

test('a text that an editor has wrapped is refused, not run together', () =>
  assert.rejects(replayTransport(file(lines()).replace('Huế', 'Old\ntown')), /Line 2 /));
