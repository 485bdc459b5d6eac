import type { ContentPart, Message } from '@ag-ui/core';
import type { FilePart, ModelMessage, TextPart } from 'ai';
import { parseOr } from '../../src/json/values.js';

function toPart(part: ContentPart): TextPart | FilePart {
  if (part.type === 'text') return { type: 'text', text: part.text };
  // Only inline files go on: the SDK would download an address that the client chose.
  if (part.source.type !== 'data') return { type: 'text', text: `(An attached ${part.type} was left out.)` };
  return { type: 'file', data: Buffer.from(part.source.value, 'base64'), mediaType: part.source.mimeType };
}

/** An AG-UI history as the AI SDK wants it. */
export function toModelMessages(messages: Message[]): ModelMessage[] {
  const toolNames = new Map<string, string>();
  return messages.flatMap((message): ModelMessage[] => {
    if (message.role === 'user') {
      const { content } = message;
      return [{ role: 'user', content: typeof content === 'string' ? content : content.map(toPart) }];
    }
    if (message.role === 'assistant') {
      const calls = (message.toolCalls ?? []).map(({ id, function: { name, arguments: text } }) => {
        toolNames.set(id, name);
        // A call that was stopped halfway has unfinished arguments.
        return { type: 'tool-call' as const, toolCallId: id, toolName: name, input: parseOr(text, {}) };
      });
      const content = [...(message.content ? [{ type: 'text' as const, text: message.content }] : []), ...calls];
      return content.length ? [{ role: 'assistant', content }] : [];
    }
    if (message.role !== 'tool' || !toolNames.has(message.toolCallId)) return [];
    const { toolCallId, content, error } = message;
    const value = typeof content === 'string' ? content : JSON.stringify(content);
    const output = { type: error === undefined ? ('text' as const) : ('error-text' as const), value };
    return [
      { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName: toolNames.get(toolCallId)!, output }] },
    ];
  });
}
