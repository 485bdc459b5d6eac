import assert from 'node:assert/strict';
import { AgentClient } from './client.js';
import { toolPropsReader } from './tool-props.js';
import { callsOf, textOf } from './transcript.js';

export const STARTED = { type: 'RUN_STARTED', threadId: 't', runId: 'r' };
export const FINISHED = { type: 'RUN_FINISHED', threadId: 't', runId: 'r' };

export const text = (messageId, ...deltas) => [
  { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
  ...deltas.map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta })),
  { type: 'TEXT_MESSAGE_END', messageId },
];

export const call = (toolCallId, toolCallName, delta = '{}', parentMessageId?) => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName, parentMessageId },
  { type: 'TOOL_CALL_ARGS', toolCallId, delta },
  { type: 'TOOL_CALL_END', toolCallId },
];

export const result = (toolCallId, content, messageId = `result-${toolCallId}`) => ({
  type: 'TOOL_CALL_RESULT',
  messageId,
  toolCallId,
  content,
});

export const run = (...events) => [STARTED, ...events.flat(), FINISHED];

export const interrupted = (events, ...interrupts) => [
  STARTED,
  ...events,
  { ...FINISHED, outcome: { type: 'interrupt', interrupts } },
];

export const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

/** A response whose body arrives in pieces of these sizes, over and over. */
export function inPieces(body, sizes) {
  const bytes = Buffer.from(body);
  let at = 0;
  let count = 0;
  const pull = (controller) => {
    if (at >= bytes.length) return controller.close();
    controller.enqueue(new Uint8Array(bytes.subarray(at, (at += sizes[count++ % sizes.length]))));
  };
  return new Response(new ReadableStream({ pull }), { headers: { 'content-type': 'text/event-stream' } });
}

/** An answer that the test writes while the client reads. */
export function live(...first) {
  let body;
  const response = new Response(new ReadableStream({ start: (controller) => void (body = controller) }));
  const write = (...events) => body.enqueue(Buffer.from(sse(events.flat())));
  write(STARTED, ...first);
  return Object.assign(() => response, {
    write,
    finish(...events) {
      write(...events, FINISHED);
      body.close();
    },
  });
}

/**
 * A client whose server gives `answers` in turn: events, a `Response`, or a function of the request that gives
 * either. After the last, it says "ok".
 */
export function setUp(answers = [], options = {}) {
  const requests = [];
  const inits = [];
  const errors = [];
  const notices = [];
  async function fetch(url, init) {
    const next = answers[requests.length] ?? run(text(crypto.randomUUID(), 'ok'));
    inits.push({ url, ...init });
    requests.push(JSON.parse(init.body));
    const answer = typeof next === 'function' ? await next(requests.at(-1)) : next;
    return answer instanceof Response ? answer : new Response(sse(answer));
  }
  const agent = new AgentClient({ endpoint: '/agent', fetch, ...options });
  agent.observe((notice) => (notice.type === 'error' ? errors.push(notice.error) : notices.push(notice)));
  const until = (condition) =>
    new Promise((resolve) => {
      const check = () => condition() && (stop(), resolve());
      const stop = agent.observe(check);
      check();
    });
  return {
    agent,
    requests,
    inits,
    errors,
    notices,
    until,
    settled: () => until(() => agent.status !== 'running'),
    codes: () => errors.map(({ code }) => code),
    view: (toolCallId) => toolPropsReader(agent, toolCallId)(),
    lines: () => linesOf(agent.messages),
  };
}

export const linesOf = (messages) =>
  messages.map((message) => {
    const calls = callsOf(message).map(({ id }) => `[${id}]`);
    return `${message.role}: ${textOf(message.content)}${calls.join('')}`;
  });

/** Every call has whole arguments and exactly one result, directly after it. */
export function assertValidHistory(messages, checkArguments = JSON.parse) {
  const waiting = new Set();
  for (const message of messages) {
    if (message.role === 'tool') assert.ok(waiting.delete(message.toolCallId), 'a result follows its call');
    else assert.deepEqual([...waiting], [], 'every call is answered');
    for (const { id, function: called } of callsOf(message)) {
      checkArguments(called.arguments);
      waiting.add(id);
    }
  }
  assert.deepEqual([...waiting], [], 'every call is answered');
}

export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}
