import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { AgentClient } from '../../src/agent/client.js';
import { Fold } from '../../src/agent/fold.js';
import { readStream } from '../../src/agent/read-stream.js';
import { Thread } from '../../src/agent/thread.js';
import { toUIMessages } from '../../src/transport/ai-sdk/to-ui-messages.js';
import { copilotKitTransport } from '../../src/transport/copilotkit.js';

const STREAMS = join(process.env.FIXTURES_DIR, 'streams');
const readJson = (path) => JSON.parse(readFileSync(join(STREAMS, path), 'utf8'));
const asJson = (value) => JSON.parse(JSON.stringify(value));
const namesIn = (folder, ending) =>
  readdirSync(join(STREAMS, folder)).flatMap((file) => (file.endsWith(ending) ? file.slice(0, -ending.length) : []));

/** The recorded body, seven bytes at a time. */
function replay(path) {
  const bytes = readFileSync(join(STREAMS, path));
  const pieces = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, at) => bytes.subarray(at * 7, at * 7 + 7));
  return new Response(ReadableStream.from(pieces));
}

/** A request leaves out the activities of the run before it, which the client still holds. */
function withEarlierActivities(name, sent) {
  const messages = [...sent];
  const earlier = name.endsWith('.2') ? readJson(`copilotkit/${name.slice(0, -2)}.1.expected.json`).messages : [];
  for (const [at, message] of earlier.entries()) if (message.role === 'activity') messages.splice(at, 0, message);
  return messages;
}

for (const name of namesIn('copilotkit', '.sse')) {
  test(`copilotkit/${name}`, async () => {
    const { body, path } = readJson(`copilotkit/${name}.request.json`);
    const input = body.method ? body.body : body;
    const info = { agents: { default: {} } };
    const fetch = async (url, init) => {
      if (!init.body) return body.method ? new Response(null, { status: 405 }) : Response.json(info);
      if (JSON.parse(init.body).method === 'info') return Response.json(info);
      assert.deepEqual([url, JSON.parse(init.body)], [path, body]);
      return replay(`copilotkit/${name}.sse`);
    };
    const transport = copilotKitTransport({ endpoint: path.replace(/\/agent\/.*/, ''), fetch });
    const thread = new Thread(input.threadId, { state: input.state });
    thread.transcript.set(withEarlierActivities(name, input.messages));
    thread.remoteState = thread.state;
    const { signal } = new AbortController();
    const stream = transport[name.includes('connect') ? 'connect' : 'run'](input, { signal });
    const fold = new Fold(thread);
    const reading = readStream(fold, stream, { input, signal, onFirst() {} });
    const ending = await reading.then(() => fold).catch((error) => error);

    if (name.endsWith('thread-busy')) return assert.equal(ending.code, 'THREAD_ALREADY_RUNNING');
    if (name.endsWith('unknown-thread')) return assert.equal(ending.started, false);
    const expected = readJson(`copilotkit/${name}.expected.json`);
    assert.equal(ending instanceof Fold ? undefined : ending.message, expected.runError);
    if (expected.outcome) assert.deepEqual(ending.finished.outcome ?? { type: 'success' }, expected.outcome);
    assert.deepEqual(thread.state, expected.state);
    assert.deepEqual(asJson(thread.transcript.messages), expected.messages);
  });
}

/**
 * Deliberate differences from the SDK's own client:
 * - Message ids are left out, since each client makes its own.
 * - Text that an error cut short is `done`, not `streaming`: nothing more will be added to it.
 */
const comparable = (messages) =>
  asJson(messages).map(({ parts, ...message }) => ({
    ...message,
    id: undefined,
    parts: parts.map((part) => (part.state === 'streaming' ? { ...part, state: 'done' } : part)),
  }));

const toContent = ({ type, text, url, mediaType, filename }) =>
  type === 'text'
    ? { type, text }
    : { type: 'image', source: { type: 'url', value: url, mimeType: mediaType }, metadata: { filename } };

for (const name of namesIn('ai-sdk', '.expected.json')) {
  test(`ai-sdk/${name}`, async () => {
    const recorded = (number) => readJson(`ai-sdk/${name}.${number}.request.json`).body;
    const sent = [];
    const fetch = async (_, { body }) => replay(`ai-sdk/${name}.${sent.push(JSON.parse(body))}.sse`);
    const agent = new AgentClient({ endpoint: '/api/chat', protocol: 'ai-sdk', threadId: recorded(1).id, fetch });
    const continues = existsSync(join(STREAMS, `ai-sdk/${name}.2.sse`));
    const answered = continues && recorded(2).messages.at(-1).parts.at(-1);
    if (answered.output) agent.addTool({ name: answered.type.slice('tool-'.length), handler: () => answered.output });
    await agent.send(recorded(1).messages[0].parts.map(toContent));
    if (answered.approval) await agent.resume(answered.approval.id, answered.approval);

    assert.equal(sent.length, continues ? 2 : 1);
    sent.forEach(({ id, trigger, messages, messageId }, at) => {
      const request = recorded(at + 1);
      assert.deepEqual(
        [id, trigger, comparable(messages)],
        [request.id, request.trigger, comparable(request.messages)],
      );
      assert.equal(messageId, request.messageId && messages.at(-1).id);
    });
    const expected = readJson(`ai-sdk/${name}.expected.json`);
    assert.equal(agent.error?.message, expected.error);
    assert.deepEqual(comparable(toUIMessages(agent.messages)), comparable(expected.messages));
  });
}
