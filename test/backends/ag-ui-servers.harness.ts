import { AbstractAgent } from '@ag-ui/client';
import { EventEncoder } from '@ag-ui/encoder';
import { getRequestListener } from '@hono/node-server';
import { json } from 'node:stream/consumers';
import { from, Subject, takeUntil } from 'rxjs';
import { listen } from '../support/serve.js';
import { Script, textOf } from './script.harness.js';

process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true';

async function* say(script, { text, pause }) {
  const messageId = script.id('answer');
  yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' };
  for (const delta of text) {
    yield { type: 'TEXT_MESSAGE_CONTENT', messageId, delta };
    await pause;
  }
  yield { type: 'TEXT_MESSAGE_END', messageId };
}

async function* finishCall(script, toolCallId, content) {
  yield { type: 'TOOL_CALL_RESULT', messageId: script.id('result'), toolCallId, content };
  yield* say(script, script.next('', content));
}

async function* run(script, input) {
  const { threadId, messages, resume } = input;
  const runId = script.runId ?? input.runId;
  script.requests.push(input);
  script.turns.push(input);
  const finished = { type: 'RUN_FINISHED', threadId, runId };
  yield { type: 'RUN_STARTED', threadId, runId, protocolVersion: '1.0' };

  const last = messages.at(-1);
  const decision = last.role !== 'user' && resume?.[0];
  if (decision) {
    const approved = decision.status === 'resolved' && decision.payload?.approved;
    if (approved) script.deletions++;
    yield* finishCall(script, decision.interruptId.replace('ask-', ''), approved ? 'deleted' : 'denied');
    return yield finished;
  }

  const prompt = textOf(messages.findLast(({ role }) => role === 'user').content);
  const step = script.next(prompt, last.role === 'tool' ? textOf(last.content) : undefined);
  if (step.error) return yield { type: 'RUN_ERROR', message: step.error };
  if (step.text) yield* say(script, step);
  if (step.call) {
    const { id: toolCallId, name, args } = step.call;
    yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: name, parentMessageId: script.id('answer') };
    for (const delta of args) yield { type: 'TOOL_CALL_ARGS', toolCallId, delta };
    yield { type: 'TOOL_CALL_END', toolCallId };
    if (name === 'weather') yield* finishCall(script, toolCallId, 'sunny');
    if (name === 'deleteFile') {
      const interrupts = [{ id: `ask-${toolCallId}`, reason: 'tool_call', toolCallId }];
      return yield { ...finished, outcome: { type: 'interrupt', interrupts } };
    }
  }
  yield finished;
}

/** A plain AG-UI endpoint, framed by the official encoder. */
export async function agUiServer() {
  const script = new Script();
  const server = await listen(async (request, response) => {
    const input = request.method === 'POST' ? await json(request) : {};
    if (!input.runId) return response.writeHead(400).end('threadId and runId are required');
    const encoder = new EventEncoder({ accept: request.headers.accept });
    response.writeHead(200, { 'content-type': encoder.getContentType() });
    for await (const event of run(script, input)) response.write(encoder.encodeBinary(event));
    response.end();
  });
  return { ...server, script, protocol: 'ag-ui', endpoint: `${server.url}/api` };
}

/** The CopilotKit runtime with its in-memory runner, in `multi-route` or `single-route` mode. */
export async function copilotKitServer(mode, agentId = 'default') {
  const { CopilotRuntime, createCopilotRuntimeHandler } = await import('@copilotkit/runtime/v2');
  const script = new Script();
  class ScriptedAgent extends AbstractAgent {
    aborted = new Subject();
    run(input) {
      return from(run(script, input)).pipe(takeUntil(this.aborted));
    }
    abortRun() {
      this.aborted.next(true);
    }
    clone() {
      return new ScriptedAgent();
    }
  }
  const runtime = new CopilotRuntime({ agents: { [agentId]: new ScriptedAgent() }, threads: { access: 'open' } });
  const handler = createCopilotRuntimeHandler({ runtime, basePath: '/api', mode });
  const server = await listen(getRequestListener((request) => handler(request), { overrideGlobalObjects: false }));
  return { ...server, script, protocol: 'copilotkit', endpoint: `${server.url}/api` };
}
