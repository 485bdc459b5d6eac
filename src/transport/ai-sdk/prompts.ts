// The user's and the system's messages, between the AI SDK's form and AG-UI's.
import type { ContentPart, Message } from '@ag-ui/core';
import type { JsonObject } from '../../json/values.js';
import { cleanParts } from '../clean.js';
import { type Native, nativeOf, type Part, textOfParts, type UIMessage } from './parts.js';

type Content = string | ContentPart[];

const isContent = ({ type }: Part): boolean => type === 'text' || type === 'file';

/** A part's further fields stay on it, so that they go when it is edited or left out. */
function toContentPart({ type, text, mediaType, url, filename, ...fields }: Part): ContentPart[] {
  const parts = cleanParts([type === 'text' ? { type, text } : { type: 'binary', mimeType: mediaType, url, filename }]);
  if (!Object.keys(fields).length) return parts;
  return parts.map((part) => ({ ...part, metadata: { ...(part.metadata as JsonObject), aiSdk: { fields } } }));
}

function fromContentPart(part: ContentPart): Part {
  const { fields } = nativeOf(part);
  if (part.type === 'text') return { ...fields, type: 'text', text: part.text };
  const { source } = part;
  // The AI SDK has no part for a file that is known only by a provider's id.
  if (source.type === 'file') return { type: 'text', text: '[attachment left out]' };
  const mediaType = source.mimeType ?? (part.type === 'document' ? 'application/octet-stream' : `${part.type}/*`);
  const url = source.type === 'data' ? `data:${mediaType};base64,${source.value}` : source.value;
  return { ...fields, type: 'file', mediaType, url, filename: (part.metadata as JsonObject | undefined)?.filename };
}

const partsOf = (content: Content): Part[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content.map(fromContentPart);

/** The parts of a message that the transcript has as one text: as they came, unless that has been edited since. */
export const joinedParts = (received: JsonObject | undefined, content: Content): Part[] =>
  Array.isArray(received?.parts) && content === textOfParts(received) ? (received.parts as Part[]) : partsOf(content);

export function fromPrompt({ id, role, parts, metadata }: UIMessage): object {
  const others = [...parts.entries()].filter(([, part]) => !isContent(part));
  const aiSdk: Native = {
    ...(metadata != null && { messageMetadata: metadata }),
    ...(role === 'system' ? { fields: { parts } } : others.length && { otherParts: others }),
  };
  const content = parts.filter(isContent).flatMap(toContentPart);
  return { id, role, content, ...(Object.keys(aiSdk).length && { metadata: { aiSdk } }) };
}

export function toPrompt(message: Extract<Message, { role: 'user' | 'system' | 'developer' }>): UIMessage {
  const { id, role, content, metadata } = message;
  const { fields, otherParts, messageMetadata } = nativeOf(message);
  const parts = [...joinedParts(fields, content)];
  for (const [position, part] of otherParts ?? []) parts.splice(position, 0, part);
  return { id, role: role === 'user' ? role : 'system', parts, metadata: metadata?.aiSdk ? messageMetadata : metadata };
}
