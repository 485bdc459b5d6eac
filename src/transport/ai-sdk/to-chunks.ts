import type { JsonObject } from '../../json/values.js';
import type { Part, UIMessage } from './parts.js';

function toolChunks(part: Part): Part[] {
  const { type, state, toolCallId, output, errorText, preliminary } = part;
  const dynamic = type === 'dynamic-tool' || undefined;
  // The SDK's mark for a tool that has gone, whose raw output it keeps from the model.
  const unavailable = part.dynamic === false || undefined;
  const toolName = dynamic ? part.toolName : type.slice('tool-'.length);
  const input = part.input ?? part.rawInput;
  const { id: approvalId, descriptor, requestReason, ...approval } = (part.approval ?? {}) as JsonObject;
  const asked = { ...approval, approvalId, approvalDescriptor: descriptor, reason: requestReason };
  const hasResult = String(state).startsWith('output-');
  const result = { output, errorText, preliminary, providerMetadata: part.resultProviderMetadata };
  const chunks = [
    {
      ...part,
      type: 'tool-input-available',
      toolName,
      dynamic,
      unavailable,
      input,
      providerMetadata: part.callProviderMetadata,
    },
    approvalId && { ...asked, type: 'tool-approval-request' },
    // A decision that the server never acted on is asked for again.
    approvalId && hasResult && { ...approval, type: 'tool-approval-response', approvalId },
    hasResult && { ...result, type: `tool-${String(state)}` },
  ];
  return chunks.flatMap((chunk) => (chunk ? { ...(chunk as Part), toolCallId } : []));
}

/** The stream that would have built a stored answer, so that one translation serves both. */
export function toChunks({ id, metadata, parts }: UIMessage): Part[] {
  let stepEnd: Part[] = [];
  const chunks = parts.flatMap((part): Part[] => {
    const { type, text, providerMetadata, citations, id: partId } = part;
    if (type === 'step-start') {
      const previousEnd = stepEnd;
      stepEnd = [{ ...part, type: 'finish-step' }];
      return [...previousEnd, { type: 'start-step' }];
    }
    if (type === 'dynamic-tool' || type.startsWith('tool-')) return toolChunks(part);
    if (type !== 'text' && type !== 'reasoning') return [part];
    return [
      { type: `${type}-delta`, id: partId, delta: text },
      { type: `${type}-end`, id: partId, providerMetadata, citations },
    ];
  });
  return [{ type: 'start', messageId: id, messageMetadata: metadata }, ...chunks, ...stepEnd];
}
