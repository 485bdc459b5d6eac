import { getRequestListener } from '@hono/node-server';
import { z } from 'zod';
import { withPageTools } from '../../src/server/page-tools.js';
import { listen } from '../support/serve.js';
import { Script, textOf } from './script.harness.js';

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

async function* modelStream(script, prompt) {
  const last = prompt.at(-1);
  const output = last.role === 'tool' ? last.content.findLast((part) => part.output).output : undefined;
  const result = output && (output.type === 'execution-denied' ? 'denied' : String(output.value));
  const step = script.next(textOf(prompt.findLast(({ role }) => role === 'user').content), result);
  if (step.error) return yield { type: 'error', error: new Error(step.error) };
  if (step.text) {
    yield { type: 'text-start', id: '0' };
    for (const delta of step.text) {
      yield { type: 'text-delta', id: '0', delta };
      await step.pause;
    }
    yield { type: 'text-end', id: '0' };
  } else {
    const { id, name: toolName, args } = step.call;
    yield { type: 'tool-input-start', id, toolName };
    for (const delta of args) yield { type: 'tool-input-delta', id, delta };
    yield { type: 'tool-input-end', id };
    yield { type: 'tool-call', toolCallId: id, toolName, input: args.join('') };
  }
  yield { type: 'finish', usage, finishReason: { unified: step.call ? 'tool-calls' : 'stop' } };
}

/**
 * A `streamText` route on the package `ai` or `ai7`, with a mock model and the SDK's resume route.
 * It is a stock route unless `adopt` is set; then the page's tools come from the request.
 */
export async function aiSdkServer(packageName, { adopt = false } = {}) {
  const ai = await import(packageName);
  const { MockLanguageModelV3 } = await import(`${packageName}/test`);
  const script = new Script();
  const model = new MockLanguageModelV3({
    async doStream(options) {
      script.turns.push(options);
      return { stream: ReadableStream.from(modelStream(script, options.prompt)) };
    },
  });
  const inputSchema = z.object({ target: z.string() });
  const serverTools = {
    weather: ai.tool({ inputSchema, execute: () => 'sunny' }),
    deleteFile: ai.tool({
      inputSchema,
      needsApproval: true,
      execute() {
        script.deletions++;
        return 'deleted';
      },
    }),
  };
  const live = new Map();

  function resume(chatId) {
    if (!live.has(chatId)) return new Response(null, { status: 204 });
    const [replay, kept] = live.get(chatId).tee();
    live.set(chatId, kept);
    return new Response(replay.pipeThrough(new TextEncoderStream()), { headers: ai.UI_MESSAGE_STREAM_HEADERS });
  }

  async function route(request) {
    if (request.url.endsWith('/stream')) return resume(request.url.split('/').at(-2));
    if (request.method === 'GET') return new Response(null, { status: 404 });
    const body = await request.json();
    script.requests.push(body);
    const messages = await ai.validateUIMessages({ messages: body.messages });
    const result = ai.streamText({
      model,
      messages: await ai.convertToModelMessages(messages),
      tools: adopt ? withPageTools(body, serverTools) : { ...serverTools, highlight: ai.tool({ inputSchema }) },
      stopWhen: ai.stepCountIs(5),
      onError() {},
    });
    return result.toUIMessageStreamResponse({
      onError: (error) => error.message,
      async consumeSseStream({ stream }) {
        if (textOf(messages.at(-1).parts) !== 'slow') return stream.pipeTo(new WritableStream());
        const [kept, drained] = stream.tee();
        live.set(body.id, kept);
        await drained.pipeTo(new WritableStream());
        live.delete(body.id);
      },
    });
  }

  const server = await listen(getRequestListener(route, { overrideGlobalObjects: false }));
  return { ...server, script, protocol: 'ai-sdk', endpoint: `${server.url}/api` };
}
