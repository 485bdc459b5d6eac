import type { RunAgentInput } from '@ag-ui/core';
import { type LanguageModel, stepCountIs, streamText, type ToolSet } from 'ai';
import { type AgentEvent, pageContext, withPageTools } from '../../src/server/index.js';
import { toModelMessages } from './model-messages.js';
import { INSTRUCTIONS } from './model.js';

/** Runs a model, with the server's tools and the request's, and tells what happens as AG-UI events. */
export async function* modelEvents(
  model: LanguageModel,
  input: RunAgentInput,
  tools: ToolSet,
  abortSignal: AbortSignal,
): AsyncGenerator<AgentEvent> {
  const { threadId, runId } = input;
  yield { type: 'RUN_STARTED', threadId, runId, protocolVersion: '1.0' };
  const { fullStream } = streamText({
    model,
    system: [
      INSTRUCTIONS,
      pageContext({ pageContext: input.context }),
      `The app's state:\n${JSON.stringify(input.state)}`,
    ].join('\n\n'),
    messages: toModelMessages(input.messages),
    tools: withPageTools({ pageTools: input.tools }, tools),
    stopWhen: stepCountIs(8),
    abortSignal,
    // Errors also arrive in the stream, and are thrown from there.
    onError() {},
  });

  let messageId = '';
  for await (const part of fullStream) {
    switch (part.type) {
      case 'start-step':
        messageId = crypto.randomUUID();
        break;
      case 'reasoning-delta':
        yield { type: 'REASONING_MESSAGE_CHUNK', messageId: `${messageId}-reasoning`, delta: part.text };
        break;
      case 'text-delta':
        yield { type: 'TEXT_MESSAGE_CHUNK', messageId, delta: part.text };
        break;
      case 'tool-input-start':
        yield { type: 'TOOL_CALL_START', toolCallId: part.id, toolCallName: part.toolName, parentMessageId: messageId };
        break;
      case 'tool-input-delta':
        yield { type: 'TOOL_CALL_ARGS', toolCallId: part.id, delta: part.delta };
        break;
      case 'tool-input-end':
        yield { type: 'TOOL_CALL_END', toolCallId: part.id };
        break;
      case 'tool-result':
      case 'tool-error': {
        const content = JSON.stringify(part.type === 'tool-result' ? part.output : { error: String(part.error) });
        yield { type: 'TOOL_CALL_RESULT', messageId: crypto.randomUUID(), toolCallId: part.toolCallId, content };
        break;
      }
      case 'error':
        throw part.error;
    }
  }
  yield { type: 'RUN_FINISHED', threadId, runId };
}
