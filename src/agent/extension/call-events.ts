import type { Message, ToolCall, ToolMessage } from '@ag-ui/core';
import { asText, isObject, newId } from '../../json/values.js';
import { cleanParts, malformed, requireStrings } from '../../transport/clean.js';
import type { AgentEvent, EventOf } from '../../transport/transport.js';
import type { Fold } from '../fold.js';
import { attributed, callsOf, withMetadata } from '../transcript.js';
import { updateCall } from './update-call.js';

export type Handlers = { [Type in AgentEvent['type']]?: (fold: Fold, event: EventOf<Type>) => void };

/** Some models reuse call ids. An answered id is a new call under another parent or, with none, in a later turn. */
function isReusedId({ thread: { transcript } }: Fold, owner: Message, event: EventOf<'TOOL_CALL_START'>): boolean {
  if (!transcript.resultOf(event.toolCallId)) return false;
  if (event.parentMessageId) return event.parentMessageId !== owner.id;
  return transcript.messages.findLast((message) => message === owner || message.role === 'user') !== owner;
}

export const callHandlers: Handlers = {
  TOOL_CALL_START(fold, event) {
    const { transcript } = fold.thread;
    const { toolCallId: id, toolCallName: name, parentMessageId } = event;
    requireStrings(event, 'toolCallId', 'toolCallName');
    const owner = transcript.ownerOf(id);
    fold.calls.add(id);
    fold.openCalls.add(id);
    if (owner && !isReusedId(fold, owner, event)) {
      fold.restartedCalls.add(id);
      return updateCall(transcript, id, (call) =>
        withMetadata({ ...call, function: { ...call.function, name } }, event),
      );
    }
    let parent = transcript.get(parentMessageId);
    if (parent?.role !== 'assistant') {
      const parentId = (!parent && asText(parentMessageId)) || (transcript.get(id) ? newId() : id);
      parent = attributed({ id: parentId, role: 'assistant' }, event);
    }
    const call = withMetadata<ToolCall>({ id, type: 'function', function: { name, arguments: '' } }, event);
    transcript.put({ ...parent, toolCalls: [...callsOf(parent), call] } as Message);
  },

  TOOL_CALL_ARGS({ thread, openCalls, restartedCalls }, event) {
    const { toolCallId, delta } = event;
    requireStrings(event, 'delta');
    if (!openCalls.has(toolCallId)) throw malformed(`arguments came before the start of call "${asText(toolCallId)}"`);
    updateCall(thread.transcript, toolCallId, (call) => {
      const text = restartedCalls.delete(toolCallId) ? delta : call.function.arguments + delta;
      return withMetadata({ ...call, function: { ...call.function, arguments: text } }, event);
    });
  },

  TOOL_CALL_END({ thread, openCalls }, event) {
    openCalls.delete(event.toolCallId);
    updateCall(thread.transcript, event.toolCallId, (call) => withMetadata(call, event));
  },

  TOOL_CALL_RESULT({ thread }, event) {
    const { messageId: id, toolCallId, metadata } = event;
    requireStrings(event, 'messageId', 'toolCallId');
    // The event has no field for a failure, so servers mark one in its metadata.
    const marked: unknown = metadata?.['ag-ui:tool-result'];
    const failure: unknown = (isObject(marked) ? marked : metadata?.aiSdk ? metadata : {}).error;
    const content = Array.isArray(event.content) ? cleanParts(event.content) : asText(event.content);
    const fields = { id, role: 'tool', toolCallId, content, ...(failure !== undefined && { error: asText(failure) }) };
    thread.transcript.putResult(withMetadata(attributed(fields, event), event) as ToolMessage);
  },
};
