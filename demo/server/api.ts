import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import type { BaseEvent, RunAgentInput } from '@ag-ui/core';
import { EventEncoder } from '@ag-ui/encoder';
import type { MCPClientConfig } from '@ag-ui/mcp-apps-middleware';
import { convertToModelMessages, stepCountIs, streamText, type ToolSet } from 'ai';
import { Hono } from 'hono';
import { csrf } from 'hono/csrf';
import { stream } from 'hono/streaming';
import { messageOf } from '../../src/errors.js';
import { createAgentHandler, pageContext, withPageTools } from '../../src/server/index.js';
import { modelEvents } from './model-events.js';
import { INSTRUCTIONS } from './model.js';
import { type Parts, plannerAgent } from './planner-agent.js';

/** The demo's user also runs its server, so they may see why a model call failed. */
function onError(error: unknown): string {
  console.error(messageOf(error));
  return messageOf(error);
}

/** Three kinds of backend over one model. */
export function apiRoutes(parts: Parts, mcpServers: MCPClientConfig[]): Hono {
  const { model, scenes, pause } = parts;
  const api = new Hono().use(csrf());

  const agents = createAgentHandler({
    agents: { planner: plannerAgent(parts, mcpServers) },
    basePath: '/api/agents',
    onError,
  });
  api.all('/agents/*', ({ req }) => agents(req.raw));

  // AG-UI with none of this package's server code on the wire: the official encoder writes it.
  api.post('/encoder', async (context) => {
    const { data, error } = RunAgentInputSchema.safeParse(await context.req.json().catch(() => undefined));
    if (error) return context.json({ message: error.message }, 400);
    const encoder = new EventEncoder({ accept: context.req.header('accept') });
    context.header('content-type', encoder.getContentType());
    return stream(context, async (body) => {
      const send = (event: object): Promise<unknown> => body.write(encoder.encodeBinary(event as BaseEvent));
      try {
        for await (const event of modelEvents(model, data as RunAgentInput, {}, context.req.raw.signal))
          await send(event);
      } catch (failure) {
        await send({ type: 'RUN_ERROR', message: onError(failure) });
      }
    });
  });

  const routeTools: ToolSet = Object.assign({}, ...scenes.map((scene) => scene.routeTools?.(pause)));
  api.post('/chat', async ({ req }) => {
    const body = await req.json();
    return streamText({
      model,
      system: `${INSTRUCTIONS}\n\n${pageContext(body)}`,
      messages: await convertToModelMessages(body.messages),
      tools: withPageTools(body, routeTools),
      stopWhen: stepCountIs(8),
      abortSignal: req.raw.signal,
    }).toUIMessageStreamResponse({ onError: messageOf });
  });

  return api;
}
