import type { JsonObject } from '../../json/values.js';
import type { Part, UIMessage } from './parts.js';

function toolChunks(part: Part): Part[] {
  const { type, state, toolCallId, output, errorText, preliminary, callProviderMetadata, approval, ...rest } = part;
  const dynamic = type === 'dynamic-tool' || undefined;
  const toolName = dynamic ? part.toolName : type.slice('tool-'.length);
  const {
    id: approvalId,
    descriptor: approvalDescriptor,
    signature,
    inputSchemaInput,
  } = (approval ?? {}) as JsonObject;
  const chunks = [
    { ...rest, type: 'tool-input-available', toolName, dynamic, providerMetadata: callProviderMetadata },
    approvalId && { type: 'tool-approval-request', approvalId, approvalDescriptor, signature, inputSchemaInput },
    String(state).startsWith('output-') && { type: `tool-${String(state)}`, output, errorText, preliminary },
  ];
  return chunks.flatMap((chunk) => (chunk ? { ...(chunk as Part), toolCallId } : []));
}

/** The stream that would have built a stored answer, so that one translation serves both. */
export function toChunks({ id, metadata, parts }: UIMessage): Part[] {
  const chunks = parts.flatMap((part, index): Part[] => {
    const { type, text, providerMetadata } = part;
    if (type === 'step-start') return [{ type: 'start-step' }];
    if (type === 'dynamic-tool' || type.startsWith('tool-')) return toolChunks(part);
    if (type !== 'text' && type !== 'reasoning') return [part];
    return [
      { type: `${type}-delta`, id: index, delta: text },
      { type: `${type}-end`, id: index, providerMetadata },
    ];
  });
  return [{ type: 'start', messageId: id, messageMetadata: metadata }, ...chunks, { type: 'finish' }];
}
