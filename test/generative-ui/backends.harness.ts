import { AbstractAgent } from '@ag-ui/client';
import { getRequestListener } from '@hono/node-server';
import { convertToModelMessages, streamText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { json } from 'node:stream/consumers';
import { from } from 'rxjs';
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

  async *turn(tools, last, context?) {
    for (const piece of this.scripts[this.seen.push({ tools, last, context }) - 1] ?? []) {
      if (piece instanceof Promise) await piece;
      else yield typeof piece === 'string' ? piece : JSON.stringify(piece);
    }
  }
}

async function* runOf(model, { threadId, runId, tools, messages, context }, afterCall = (_id) => []) {
  const toolCallId = `call-${model.seen.length}`;
  yield { type: 'RUN_STARTED', threadId, runId };
  let started = false;
  for await (const delta of model.turn(tools, messages.at(-1).content, context)) {
    if (!started) yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'render_ui', parentMessageId: runId };
    started = true;
    yield { type: 'TOOL_CALL_ARGS', toolCallId, delta };
  }
  if (started) yield* [{ type: 'TOOL_CALL_END', toolCallId }, ...afterCall(toolCallId)];
  yield { type: 'RUN_FINISHED', threadId, runId };
}

/** A plain AG-UI endpoint. `afterCall` gives the events of a server that answers the call itself. */
export const agUiRoute = (model, afterCall?) => async (request, response) => {
  const events = runOf(model, await json(request), afterCall);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for await (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.end();
};

/** The real CopilotKit runtime, at `/api`. */
export async function copilotKitRoute(model, options = {}) {
  process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true';
  const { CopilotRuntime, createCopilotRuntimeHandler } = await import('@copilotkit/runtime/v2');
  class Scripted extends AbstractAgent {
    run = (input) => from(runOf(model, input));
    clone = () => new Scripted();
  }
  const runtime = new CopilotRuntime({ agents: { default: new Scripted() }, threads: { access: 'open' }, ...options });
  const handler = createCopilotRuntimeHandler({ runtime, basePath: '/api' });
  return getRequestListener((request) => handler(request), { overrideGlobalObjects: false });
}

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
