import { getRequestListener } from '@hono/node-server';
import { convertToModelMessages, streamText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { text } from 'node:stream/consumers';
import { withPageTools } from '../../src/server/index.js';

/**
 * A model whose n-th turn is the n-th script. A script is the pieces of one `render_ui` call, where a promise is a
 * pause and an object is sent as JSON. `seen` holds what the model was shown: its tools and the last message.
 */
export class Model {
  seen = [];
  constructor(...scripts) {
    this.scripts = scripts;
  }

  async *turn(tools, last) {
    for (const piece of this.scripts[this.seen.push({ tools, last }) - 1] ?? []) {
      if (piece instanceof Promise) await piece;
      else yield typeof piece === 'string' ? piece : JSON.stringify(piece);
    }
  }
}

/** A plain AG-UI endpoint. `afterCall` gives the events of a server that answers the call itself. */
export const agUiRoute =
  (model, afterCall = (_id) => []) =>
  async (request, response) => {
    const { threadId, runId, tools, messages } = JSON.parse(await text(request));
    const send = (event) => response.write(`data: ${JSON.stringify(event)}\n\n`);
    const toolCallId = `call-${model.seen.length}`;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send({ type: 'RUN_STARTED', threadId, runId });
    let started = false;
    for await (const delta of model.turn(tools, messages.at(-1).content)) {
      if (!started) send({ type: 'TOOL_CALL_START', toolCallId, toolCallName: 'render_ui', parentMessageId: runId });
      started = true;
      send({ type: 'TOOL_CALL_ARGS', toolCallId, delta });
    }
    if (started) [{ type: 'TOOL_CALL_END', toolCallId }, ...afterCall(toolCallId)].forEach(send);
    send({ type: 'RUN_FINISHED', threadId, runId });
    response.end();
  };

/** A real `streamText` route with the helper. */
export function aiSdkRoute(model) {
  async function* parts({ tools, prompt }) {
    const id = `call-${model.seen.length}`;
    const [last] = prompt.at(-1).content;
    let input = '';
    for await (const delta of model.turn(tools, last.text ?? last.output.value)) {
      if (!input) yield { type: 'tool-input-start', id, toolName: 'render_ui' };
      input += delta;
      yield { type: 'tool-input-delta', id, delta };
    }
    if (input) yield { type: 'tool-call', toolCallId: id, toolName: 'render_ui', input };
    yield { type: 'finish', usage: { inputTokens: {}, outputTokens: {} }, finishReason: { unified: 'stop' } };
  }
  const mock = new MockLanguageModelV3({ doStream: async (call) => ({ stream: ReadableStream.from(parts(call)) }) });
  const route = async (request) => {
    const body = await request.json();
    const messages = await convertToModelMessages(body.messages);
    return streamText({ model: mock, messages, tools: withPageTools(body) }).toUIMessageStreamResponse();
  };
  return getRequestListener(route, { overrideGlobalObjects: false });
}
