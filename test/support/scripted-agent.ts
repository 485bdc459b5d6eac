import { AgentClient } from '../../src/agent/client.js';

export const say = (delta, messageId = crypto.randomUUID()) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta });
export const call = (toolCallName, input, toolCallId = crypto.randomUUID()) => ({
  type: 'TOOL_CALL_CHUNK',
  toolCallId,
  toolCallName,
  delta: JSON.stringify(input),
});

/** A transport whose n-th run sends the n-th list of events. `inputs` holds its requests. */
export function scripted(...runs) {
  const inputs = [];
  return {
    inputs,
    async *run(input) {
      const { threadId, runId } = input;
      const events = runs[inputs.push(input) - 1] ?? [say('Done.')];
      yield [{ type: 'RUN_STARTED', threadId, runId }, ...events, { type: 'RUN_FINISHED', threadId, runId }];
    },
  };
}

export function scriptedAgent(...runs) {
  const transport = scripted(...runs);
  return { agent: new AgentClient({ transport }), inputs: transport.inputs };
}
